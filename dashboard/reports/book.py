"""The book at a glance: its words, which the Book page shares, and its one-page PDF."""

from datetime import date
from typing import Any, NamedTuple

from dashboard.figures.book_circle import book_layout
from dashboard.figures.circle_svg import circle_labels, circle_svg
from dashboard.figures.outlined import outlined_svg
from dashboard.reports.pdf import typeset
from dashboard.reports.scores import describe_row
from pipeline.core import formats
from pipeline.views.book_summary import BookSummary, Pressing
from pipeline.views.results import NOTICE
from pipeline.views.small_heatmaps import ITS_PAYMENTS, SmallHeatmap
from pipeline.views.worklist import LISTS, PROTECT

POORLY_CHECKED = 0.05  # Of the clients.
NOT_CHECKED = "With only a client table, nobody has been checked for concerns."


class Figure(NamedTuple):
    name: str
    value: str
    remark: str
    page: str
    needs_action: bool = False


def book_scope(book: BookSummary) -> str:
    view, clients = book.view, book.totals["clients"]
    parts = [formats.count(clients, "client")]
    if view.summary.spending:
        parts.append(f"to {formats.day(view.spending.as_of)}")
        # Beside no concerns, even one such client must be mentioned.
        if book.unchecked > POORLY_CHECKED * clients * bool(book.to_protect):
            parts.append(f"{formats.digits(book.unchecked)} not fully checked")
    return " · ".join(parts)


def book_figures(book: BookSummary) -> list[Figure]:
    totals, has_files = book.totals, book.view.summary.spending is not None

    def money(amount: float) -> str:
        return formats.compact_money(amount, book.view.book.currency)

    def net(name: str, paid_in: float, taken_out: float) -> Figure:
        remark = f"{money(paid_in)} in, {money(taken_out)} out in a year"
        return Figure(name, "+" * (paid_in > taken_out) + money(paid_in - taken_out), remark, "/segments")

    figures = []
    if totals["assets"] is not None:
        typical = f"Typical client {money(totals['median_assets'])}"
        figures.append(Figure("Assets", money(totals["assets"]), typical, "/segments"))
    elif totals["cash"] is not None:
        figures.append(Figure("Cash", money(totals["cash"]), "In their bank accounts", "/segments"))
    if totals["deposits"] is not None:
        figures.append(net("Net new money", totals["deposits"], totals["withdrawals"] or 0))
    elif totals["invested"] or totals["drawn"]:
        figures.append(net("Net into investments", totals["invested"], totals["drawn"]))
    protect, contact = len(book.to_protect), len(book.to_contact)
    if protect or (has_files and book.unchecked < totals["clients"]):
        remarks = [f"{formats.digits(book.today)} today"] * bool(book.today)
        remarks += [f"{formats.digits(contact)} more to get in touch with"] * bool(contact)
        figures.append(
            Figure(
                "Clients to call", formats.digits(protect), " · ".join(remarks), "/worklist", bool(protect)
            )
        )
    elif contact:
        figures.append(Figure("To get in touch with", formats.digits(contact), "", "/worklist?list=contact"))
    if book.at_stake:
        figures.append(Figure("Money at stake", money(book.at_stake), "For those clients", "/worklist", True))
    return figures


def nobody_waiting(book: BookSummary) -> str:
    if book.unchecked == book.totals["clients"]:
        return "There is not yet enough data to check anyone."
    return "Nobody is waiting for a call" + ", among those who could be checked" * bool(book.unchecked) + "."


def describe_pressing(each: Pressing) -> str:
    item = each.item
    return item.finding.sentence() if item.finding else f"Open case: {item.case.title}" if item.case else ""


def describe_urgency(each: Pressing) -> str:
    return each.item.band if each.item.band and each.item.list == PROTECT else LISTS[each.item.list]


def describe_heatmap(each: Pressing) -> str:
    finding = each.item.finding
    return finding.now.kind if finding and each.subject == ITS_PAYMENTS else each.subject or ""


def book_pdf(book: BookSummary) -> bytes:
    view, money = book.view, formats.in_currency(book.view.book.currency)
    values = {
        "title": view.book.name,
        "scope": "Simulated · " * view.book.simulated + book_scope(book),
        "figures": [each._asdict() for each in book_figures(book)],
        "circle": _circle(book) if view.summary.segments.features else None,
        "pressing": [_pressing(each) for each in book.pressing],
        "nobody": nobody_waiting(book) if view.summary.spending else NOT_CHECKED,
        "risk": [_risk_row(row, heatmap, money(row.spend)) for row, heatmap in book.risk_rows],
        "largest": [
            [
                each["label"],
                view.segment_names.get(each["segment"], ""),
                formats.money(each["assets"], view.book.currency),
            ]
            for each in ([] if book.risk_rows else book.largest)
        ],
        "footer": f"Printed {formats.day(date.today())}. {NOTICE}",
    }
    return typeset("book", values)


def _circle(book: BookSummary) -> dict[str, object]:
    circle = book_layout(book.view)
    return {
        "svg": circle_svg(circle, book.calls),
        "labels": circle_labels(circle),
        "shape": circle.size.real / circle.size.imag,
    }


def _svg(heatmap: SmallHeatmap | None) -> str | None:
    return outlined_svg(heatmap.days, heatmap.in_concern) if heatmap and heatmap.days.payments.any() else None


def _pressing(each: Pressing) -> dict[str, object]:
    return {
        "name": each.item.identity.label,
        "band": describe_urgency(each),
        "why": describe_pressing(each),
        "svg": _svg(each.heatmap),
        "caption": describe_heatmap(each),
    }


def _risk_row(row: Any, heatmap: SmallHeatmap, amount: str) -> dict[str, object]:
    return {
        "name": row.label,
        "what": describe_row(row)[0],
        "svg": _svg(heatmap),
        "amount": amount,
        "score": formats.score(heatmap.score_in(row)),
        "status": row.status,
    }
