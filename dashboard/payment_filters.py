"""Read the Transactions tab's filters, from its controls or its export form."""

from collections.abc import Iterable, Mapping
from typing import Any

from dashboard.links import iso_date, unsealed, whole_number
from pipeline.core.errors import InputError, NotFound
from pipeline.views.payments import PaymentFilter, Payments


def payment_filter(payments: Payments, values: Mapping[str, Any]) -> PaymentFilter:
    choices = payments.choices
    return PaymentFilter(
        values.get("words") or "",
        _chosen(values.get("party"), choices.subjects, "party"),
        _chosen(values.get("account"), choices.accounts, "account"),
        values.get("flow") or None,
        _amount(values.get("least")),
        _amount(values.get("most")),
        iso_date(values.get("from")),
        iso_date(values.get("to")),
    )


def _chosen(seal: str | None, candidates: Iterable[str], what: str) -> str | None:
    """One that is not found must not widen a total to everything."""
    found = unsealed(whole_number(seal) or 0, candidates) if seal else None
    if seal and found is None:
        raise NotFound(f"This client has no such {what}. Reload the page.")
    return found


def _amount(text: str | None) -> float | None:
    try:
        return abs(float(text)) if text else None
    except ValueError:
        raise InputError("An amount must be a number, such as 250.") from None
