"""The risk table as an export."""

from dashboard import formats
from dashboard.reports.spreadsheets import Sheet
from pipeline.store.queries.risk import RiskFilter, risk_rows
from pipeline.store.veil import HIDDEN
from pipeline.store.view import RunView

NOTICE = (
    "For safeguarding only, with a person deciding. The score is a proof of concept that has not been validated "
    "on real clients, and it could reveal a health condition. Never use it for targeting, pricing or inferring health."
)


def risk_table(view: RunView, chosen: RiskFilter) -> Sheet:
    parts = (
        rows.drop(columns=["client", "label"]).assign(segment=rows.segment.map(view.segment_names))
        for rows in risk_rows(view, chosen)
    )
    spending = view.spending
    filters = {
        "Search": chosen.search,
        "Category": chosen.category,
        "Status": chosen.status,
        "Manager": chosen.manager,
        "Clients": chosen.selection and "Picked on the segments plot",
        "Segment": None if chosen.segment is None else view.segment_names.get(chosen.segment),
    }
    about = {
        "Book": view.book.name,
        "Run": f"{view.run.number}, made {formats.moment(view.run.created_at)}",
        "Period": formats.period(spending.window.start, spending.as_of),
        "Currency": view.book.currency or "Not stated",
        "Threshold": formats.score(spending.threshold) + (" (provisional)" if spending.provisional else ""),
        "Policy version": str(view.run.policy_version),
        "Model": view.summary.model,
    }
    # A link saved before presenting can still hold a name.
    about |= {
        name: HIDDEN if view.is_veiled and name in ("Search", "Manager") else value
        for name, value in filters.items()
        if value
    }
    return Sheet("Risk", parts, NOTICE, about)
