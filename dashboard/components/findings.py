"""A concern, an event or a case as one line of a list: its sentence, how it stands, and what to do next."""

from collections.abc import Sequence

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.calls import call_button
from dashboard.components.controls import badge
from dashboard.components.reviews import review_button
from dashboard.links import case_link, finding_link
from dashboard.reports.case_wording import describe_plan, describe_standing, remarks_on
from pipeline.concerns.continuity import Change
from pipeline.concerns.model import EventKind
from pipeline.core import formats
from pipeline.views.cases import Case
from pipeline.views.findings import Finding, Standing
from pipeline.views.run_view import RunView


def finding_line(
    view: RunView,
    finding: Finding,
    *more: Component | None,
    within: Case | None = None,
    noted: Sequence[str] = (),
) -> list:
    """`more` goes before its buttons, and `noted` after its remarks.

    `within` is the case whose page it is on, which need not be described again.
    """
    case = None if within and finding.case and finding.case.id == within.id else finding.case
    can_open = view.is_latest and finding.needs_a_case and (finding.is_live or not finding.is_concern)
    is_a_call = not within and finding.now.kind in (EventKind.FOLLOW_UP, EventKind.NO_CONTACT)
    sentence = finding.sentence()
    remarks = [*remarks_on(view, finding), *noted, *([describe_plan(case)] if case and case.is_open else [])]
    return [
        _words(dcc.Link(sentence, href=finding_link(view, finding)) if within else sentence, remarks),
        html.Span([_standing_badge(finding), *case_badges(case)], className="badges"),
        *more,
        _case_button(view, case) if case else None,
        call_button(finding.client, "button small") if can_open and is_a_call else None,
        review_button(finding) if can_open and finding.now.kind != EventKind.FOLLOW_UP else None,
    ]


def case_line(view: RunView, case: Case) -> list:
    """For an open case with nothing else on the list to stand for it."""
    remarks = ["No longer among the open concerns or events"] if case.seen else []
    return [
        _words(
            f"Open case: {case.title}", [*remarks, f"Opened {formats.day(case.opened)}", describe_plan(case)]
        ),
        html.Span(case_badges(case), className="badges"),
        _case_button(view, case),
    ]


def case_badges(case: Case | None) -> list[Component]:
    marks = {"Escalated": case and case.escalation, "Overdue": case and case.is_overdue}
    return [badge(word) for word, holds in marks.items() if holds]


def _standing_badge(finding: Finding) -> Component | None:
    if finding.standing == Standing.IN_HAND and finding.is_live and case_badges(finding.case):
        return None
    # Most are new, and their button already says that nobody has dealt with them.
    if (words := describe_standing(finding)) in (None, Standing.NEW):
        return None
    return badge(words) if words in (*Standing, *Change) else html.Span(words, className="badge settled")


def _words(sentence: str | Component, remarks: list[str]) -> Component:
    return html.Span([sentence, html.Small(" · ".join(remarks))], className="sentence two-lines")


def _case_button(view: RunView, case: Case) -> Component:
    return dcc.Link("Case", href=case_link(view, case.id), className="button small")
