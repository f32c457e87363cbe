"""The evidence pack: one client's concerns and their payments, then cases, decisions, scores and versions."""

from collections.abc import Iterable

from clientlens.figures.heatmap import month_ticks
from dashboard.reports.case_wording import describe_outcome, describe_plan
from dashboard.reports.concern_evidence import concerns_with_evidence
from dashboard.reports.pdf import typeset
from dashboard.reports.portfolio_page import portfolio_page
from dashboard.reports.portfolio_wording import caveats
from dashboard.reports.then_and_now import NOT_IN_RUN, then_and_now, thresholds
from dashboard.reports.timeline import TimelineEntry, describe_decision, signature, timeline
from pipeline.core import formats
from pipeline.core.category_names import TRADING
from pipeline.store.records import Decision, now
from pipeline.views.cases import Case, cases
from pipeline.views.client import ClientView
from pipeline.views.decisions import NOT_REVIEWED, decisions, outcomes
from pipeline.views.portfolio import Portfolio
from pipeline.views.results import NOTICE


def evidence_pack(client: ClientView, decision: Decision | None = None) -> bytes:
    """For a decision, `client` is as they stood when it was made, and whatever came later is set apart."""
    view, identity = client.view, client.identity
    entries, until = timeline(client), decision.created_at if decision else now()
    earlier = [each for each in decisions(view, client.key) if each.created_at < until]
    spending = view.summary.spending if client.history else None
    versions = {
        "Manager": identity["manager"] or "None",
        "Run": f"{view.run.number}, made {formats.moment(view.run.created_at)}",
        "Period": formats.period(spending.window.start, spending.as_of) if spending else "No transactions",
        "Policy version": str(view.run.policy_version),
        **thresholds(client),
        "Model": view.summary.model,
    }
    if client.has_statements:
        versions["Category tables"] = view.summary.category_tables
    pack: dict[str, object] = {
        "title": identity["label"] + (" (simulated)" if view.book.simulated else ""),
        "printed": f"Printed {formats.moment(now())} by {view.mask.staff(view.viewer.name)}",
        "client_id": identity["client_id"],
        "notice": NOTICE,
        "versions": list(versions.items()),
        "caveat": _caveat(client),
        "portfolio": _portfolio(Portfolio(client)) if client.portfolio else None,
        "decisions": [_decision(client, each) for each in earlier],
        "subject": decision and _subject(client, decision, entries),
        "concerns": concerns_with_evidence(client) if spending else [],
        "cases": [_case(case) for case in cases(view, client.key)],
        "unused": ", ".join(client.unused_categories) if client.has_statements else "",
        "categories": [_category(client, row) for row in client.shown_scores] if spending else [],
        "months": month_ticks(spending.window) if spending else None,
        "timeline": _rows(entry for entry in entries if entry.when <= until),
    }
    return typeset("evidence", pack, "portfolio")


def _caveat(client: ClientView) -> str | None:
    shortfall = client.history and client.history["shortfall"]
    if not shortfall:
        return None
    return f"{shortfall}, so no category can be called Clear." if client.has_statements else f"{shortfall}."


def _portfolio(portfolio: Portfolio) -> dict[str, object]:
    return portfolio_page(portfolio, "The") | {"caveats": caveats(portfolio)}


def _subject(then: ClientView, decision: Decision, entries: list[TimelineEntry]) -> dict[str, object]:
    made = decisions(then.view, then.key)
    links = [f"Amends decision {decision.amends_id}."] if decision.amends_id else []
    links += [
        f"Amended on {formats.moment(each.created_at)} by decision {each.id}: {each.choice.lower()}."
        for each in reversed(made)
        if each.amends_id == decision.id
    ]
    return _decision(then, decision) | {
        "id": decision.id,
        "when": formats.moment(decision.created_at),
        "links": links,
        "outcome": outcomes(then.view).get(decision.id, NOT_REVIEWED),
        "compared": then_and_now(then, decision) or NOT_IN_RUN,
        "latest": f"run {then.view.of_book.run().number}",
        "since": _rows(entry for entry in entries if entry.when > decision.created_at),
    }


def _rows(entries: Iterable[TimelineEntry]) -> list[list[str]]:
    return [[formats.moment(each.when), each.kind, each.actor, each.text, each.note] for each in entries]


def _decision(client: ClientView, decision: Decision) -> dict[str, object]:
    return {
        "title": ("Amendment. " if decision.amends_id else "") + describe_decision(decision),
        "signed": f"{signature(client.view, decision)} Model {decision.model}.",
        "reasons": decision.reasons,
        "reason": decision.reason,
    }


def _case(case: Case) -> list[str]:
    marks = {"Open": True, "escalated": case.escalation, "overdue": case.is_overdue}
    return [
        case.about,
        formats.day(case.opened),
        describe_plan(case),
        case.plan.driver or "None",
        formats.day(case.first_contact) if case.first_contact else "None",
        describe_outcome(case.closing) if case.closing else ", ".join(word for word in marks if marks[word]),
    ]


def _category(client: ClientView, row: dict) -> list[str]:
    thing = "trade" if row["category"] == TRADING else "payment"
    is_scored = row["score"] is not None
    return [
        row["category"],
        row["status"] or "Not scored",
        formats.count(row["payments"], thing),
        formats.money(row["spend"], client.view.book.currency),
        formats.score(row["score"]) if is_scored else formats.BLANK,
        formats.digits(row["tetris_probability"], ".1%") if is_scored else formats.BLANK,
    ]
