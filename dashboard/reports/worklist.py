"""The worklist as a sheet: a row for each line of the page, under the same filters."""

import pandas as pd

from dashboard.reports.case_wording import remarks_on
from dashboard.reports.spreadsheets import Sheet
from pipeline.views.results import NOTICE
from pipeline.views.run_view import RunView
from pipeline.views.worklist import LISTS, Item, WorkFilter, by_client, work_items

COLUMNS = """rank client_id name manager urgency kind reason amount start end standing escalated overdue owner due
    case_id remarks when first_listed vulnerability"""


def worklist_sheet(view: RunView, chosen: WorkFilter) -> Sheet:
    clients = by_client(work_items(view, chosen), chosen.list, chosen.show)
    rows = [_row(view, item) | {"rank": rank} for rank, items in enumerate(clients, 1) for item in items]
    about = {"Book": view.book.name, "Run": str(view.run.number), "Showing": chosen.show.capitalize()}
    return Sheet(LISTS[chosen.list], [pd.DataFrame(rows, columns=COLUMNS.split())], NOTICE, about)


def _row(view: RunView, item: Item) -> dict[str, object]:
    who, case, finding = item.identity, item.case, item.finding
    row = {
        "client_id": who.client_id,
        "name": who.name,
        "manager": who.manager,
        "urgency": item.urgency,
        "when": item.band and str(item.band),
        "first_listed": item.first_listed,
        "vulnerability": item.vulnerability,
        "standing": str(item.standing),
        "escalated": item.is_escalated,
        "overdue": item.is_overdue,
    }
    if case:
        row |= {"case_id": case.id, "reason": f"Open case: {case.title}"}
    if case and case.is_open:
        row |= {"owner": case.plan.owner, "due": case.plan.due}
    if finding:
        row |= {
            "kind": finding.now.kind,
            "reason": finding.sentence(),
            "amount": round(item.amount, 2),
            "start": finding.now.start,
            "end": finding.now.end,
            "remarks": ". ".join(remarks_on(view, finding)[2:]),
        }
    return row
