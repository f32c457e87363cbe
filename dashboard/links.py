"""Addresses of pages and downloads. They carry random keys, never a client's id or name."""

import hmac
from collections.abc import Iterable, Mapping
from dataclasses import fields
from datetime import date
from typing import Any, TypeVar
from urllib.parse import urlencode

from pipeline.services.opening import get_store
from pipeline.store.records import Decision
from pipeline.views.audit_trail import TrailFilter
from pipeline.views.decisions import DecisionFilter
from pipeline.views.findings import Finding
from pipeline.views.risk import RiskFilter
from pipeline.views.run_view import RunView
from pipeline.views.worklist import LISTS, SHOWN, WorkFilter

Value = TypeVar("Value")

NEW_BOOK = "new"  # In place of a book's id.
NAMING = ("search", "manager", "actor", "detail")  # The only parameters that can hold a name.


def link(path: str, **parameters: object) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value not in (None, "")})
    return f"{path}?{query}" if query else path


def sealed(value: object) -> int:
    """Stands in a link for a payee or a finding. Without the data folder's secret, no guess can be checked."""
    return _seal(get_store().secret, value)


def seals(values: Iterable[object]) -> list[int]:
    secret = get_store().secret
    return [_seal(secret, each) for each in values]


def unsealed(seal: int, candidates: Iterable[Value]) -> Value | None:
    secret = get_store().secret
    return next((each for each in candidates if _seal(secret, each) == seal), None)


def _seal(secret: str, value: object) -> int:
    return int.from_bytes(hmac.digest(secret.encode(), f"link {value}".encode(), "sha256")[:6])


def run_link(view: RunView, path: str, **parameters: object) -> str:
    """A page of the same book. It follows the latest run, unless an earlier one is being looked at."""
    return link(path, book=view.book.id, run=None if view.is_latest else view.run.id, **parameters)


def export_link(view: RunView, file: str, /, **parameters: object) -> str:
    """A download from the very run that the page shows."""
    return link(f"/export/{file}", book=view.book.id, run=view.run.id, **parameters)


def client_link(view: RunView, key: int, **parameters: object) -> str:
    return run_link(view, f"/clients/{key}", **parameters)


def payee_link(view: RunView, subject: object) -> str:
    """`subject` is a party's id, or a security's instrument."""
    return run_link(view, f"/payees/{sealed(subject)}")


def finding_link(view: RunView, finding: Finding) -> str:
    """The client's page, open on a concern's or an event's payments."""
    when = {"concern" if finding.is_concern else "event": finding.now.start}
    has_payments = finding.is_concern or len(finding.row.rows)
    return client_link(
        view, finding.client, **({"about": sealed(finding.now.subject)} | when if has_payments else {})
    )


def case_link(view: RunView, case_id: str) -> str:
    return link(f"/cases/{case_id}", book=view.book.id)


def without_names(parameters: dict[str, str]) -> dict[str, str]:
    """For presenter mode."""
    return {name: value for name, value in parameters.items() if name not in NAMING}


def whole_number(text: object) -> int | None:
    """A number from a link, or None if someone has mangled it."""
    digits = str(text)
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= 16 else None


def risk_filter(values: Mapping[str, Any]) -> RiskFilter:
    """From a link's parameters, or the Risk page's controls."""
    given = {field.name: values[field.name] for field in fields(RiskFilter) if values.get(field.name)}
    given |= {"segment": whole_number(given.get("segment")), "standing_out": False}
    return RiskFilter(**given)


def work_filter(values: Mapping[str, Any]) -> WorkFilter:
    """From a link's parameters, or the worklist's controls."""
    given: dict[str, Any] = {name: values.get(name) or None for name in ("about", "manager", "detail")}
    given |= {
        name: values[name] for name, known in (("list", LISTS), ("show", SHOWN)) if values.get(name) in known
    }
    return WorkFilter(segment=whole_number(values.get("segment")), **given)


def trail_filter(values: Mapping[str, Any]) -> TrailFilter:
    """From a link's parameters, or the audit page's controls."""
    days = iso_date(values.get("from")), iso_date(values.get("to"))
    return TrailFilter(values.get("event"), values.get("actor"), whole_number(values.get("client")), *days)


def decision_filter(values: Mapping[str, Any]) -> DecisionFilter:
    """From a link's parameters, or the Decisions page's controls."""
    against = {"against": True, "with": False}.get(values.get("answer") or "")
    days = iso_date(values.get("from")), iso_date(values.get("to"))
    return DecisionFilter(values.get("search") or "", against, values.get("review") or None, *days)


def iso_date(text: str | None) -> date | None:
    """A date from a link or a date field, or None if there is none."""
    try:
        return date.fromisoformat(text or "")
    except ValueError:
        return None


def decision_link(decision: Decision) -> str:
    return link(f"/clients/{decision.client_key}", book=decision.book_id, decision=decision.id)
