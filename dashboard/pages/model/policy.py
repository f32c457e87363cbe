"""The policy: edit it, preview who would change status, and save a new version."""

from collections.abc import Iterable
from itertools import pairwise

import dash_mantine_components as dmc
from dash import ALL, Input, Output, State, dcc, html, set_props
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, may
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.analysis import start_analysis
from dashboard.components.controls import badge
from dashboard.components.effects import errors_beside, notify, redraw
from dashboard.components.job_bar import refresh_jobs
from dashboard.components.layout import card, note
from dashboard.components.tables import Page, pager, table
from dashboard.context import Scope, view_of
from dashboard.links import client_link
from dashboard.pages.model.policy_form import (
    CONCERNS,
    PORTFOLIOS,
    SCORE,
    SETTINGS,
    differences,
    field,
    proposed,
)
from pipeline.core import formats
from pipeline.core.errors import InputError, NotFound
from pipeline.run.policy import THRESHOLDS, Policy
from pipeline.services.admin.policy import book_state, change_policy
from pipeline.services.casework.notes import checked_text
from pipeline.services.jobs import enqueue_once, find_job
from pipeline.store.kinds import ACTIVE, Task
from pipeline.store.records import Job
from pipeline.views.client_search import client_labels
from pipeline.views.risk import thresholds_in_use
from pipeline.views.run_view import RunView

AFRESH = "afresh"
FIELDS = {path: {"setting": path} for path in SETTINGS}
FORM = State({"setting": ALL}, "value"), State({"setting": ALL}, "id")


def policy_tab(view: RunView) -> list[Component | None]:
    versions = view.of_book.policy_versions
    policies = [Policy.model_validate(version.settings) for version in versions]
    can_edit = may(May.ADMINISTER) and view.is_latest and view.summary.spending is not None

    def fields(paths: Iterable[str]) -> Component:
        return html.Div([field(policies[0], path, not can_edit) for path in paths], className="fields roomy")

    unused = set(THRESHOLDS) - set(thresholds_in_use(view))
    changes = [differences(before, after) for after, before in pairwise(policies)] + [[]]
    rows = [
        [
            version.version,
            f"{formats.moment(version.created_at)}, by {version.actor}",
            version.reason,
            "; ".join(changed),
        ]
        for version, changed in zip(versions, changes, strict=True)
    ]
    editing = [
        html.Div(
            [
                action("Preview who would change", "policy-preview", kind="button primary"),
                action("Preview with the threshold set afresh", "policy-preview", AFRESH),
            ],
            className="toolbar",
        ),
        html.Div(id="policy-effect"),
        # Outside the preview, which is drawn again for each of its pages.
        html.Div(
            [
                dmc.TextInput(id="policy-reason", label="Reason for the change", flex="1"),
                action("Save as a new version", "policy-save", kind="button primary"),
            ],
            id="policy-saving",
            className="filters",
            hidden=True,
        ),
        action_store("policy-save"),
        action_store("policy-preview"),
        dcc.Store(id="policy-job", data=None),
        dcc.Store(id="policy-page", data=1),
    ]
    return [
        card(
            "The score",
            fields([path for path in SCORE if path not in unused]),
            subtitle="Rank 1 matters most. New ranks set a threshold afresh, unless you give one.",
        ),
        card("Concerns", fields(CONCERNS)),
        card("Portfolios", fields(PORTFOLIOS)),
        *(editing if can_edit else []),
        card(
            "Versions",
            html.Div(
                table(["Version", "Saved", "Reason", "What changed"], rows, "Versions"), className="scrolling"
            ),
        ),
    ]


@on_action(May.ADMINISTER, "policy-preview", *FORM, State("scope", "data"))
@errors_beside(**FIELDS)
def start_preview(pressed: object, values: list, ids: list[dict], scope: Scope) -> None:
    view = view_of(scope)
    _enqueue(view, _asked_for(view, values, ids, pressed == AFRESH))


def _asked_for(view: RunView, values: list, ids: list[dict], afresh: bool) -> dict:
    """Everything that a preview depends on."""
    current = Policy.model_validate(view.of_book.policy_versions[0].settings)
    policy = proposed(
        current, {each["setting"]: value for each, value in zip(ids, values, strict=True)}, afresh
    )
    if policy == current:
        raise InputError("Change a setting first.")
    return {
        "policy": policy.model_dump(mode="json"),
        "afresh": afresh,
        "book_state": book_state(view.store, view.book.id),
    }


def _enqueue(view: RunView, arguments: dict) -> None:
    job = enqueue_once(view.store, Task.PREVIEW, view.book.id, view.viewer.name, **arguments)
    set_props("policy-job", {"data": job.id})
    set_props("policy-page", {"data": 1})
    refresh_jobs()


@callback(
    May.ADMINISTER,
    Output("policy-effect", "children"),
    Input("policy-job", "data"),
    Input("job-ended", "data"),
    Input("policy-page", "data"),
    State("scope", "data"),
)
def show_preview(job_id: str | None, _: object, number: int, scope: Scope) -> Component | None:
    if job_id is None:
        return None
    view = view_of(scope)
    job = _preview(view, job_id)
    set_props("policy-saving", {"hidden": job.result is None})
    if job.status in ACTIVE:
        return note(dmc.Loader(size="xs"), " Scoring every client under these settings…")
    if job.result is None:
        return note(f"There is no preview. {job.message or 'Try again.'}", kind="error")

    result, policy = job.result, Policy.model_validate(job.arguments["policy"])
    page = Page(number, len(result["changes"]), size=10)
    shown = result["changes"][page.slice]
    labels = client_labels(view, [key for key, *_ in shown])
    rows = [
        [
            dcc.Link(labels.get(key, "Erased"), href=client_link(view, key, category=category)),
            category,
            badge(before),
            badge(after),
        ]
        for key, category, before, after in shown
    ]
    changed = differences(Policy.model_validate(view.of_book.policy_versions[0].settings), policy)
    waiting = view.of_book.unanalysed
    return card(
        f"{formats.count(result['clients'], 'client')} would change status"
        if rows
        else "No status would change",
        html.P(
            " · ".join(
                f"{before} to {after}: {formats.digits(count)}" for before, after, count in result["counts"]
            )
        ),
        table(["Client", "Category", "Now", "Would be"], rows, "Changes of status") if rows else None,
        pager("policy-page", page),
        note(f"This counts the latest {formats.listing(waiting)} too, which saving will analyse.")
        if waiting
        else None,
        subtitle=f"{'; '.join(changed)}. {_would_be(view, result)}",
    )


def _would_be(view: RunView, result: dict) -> str:
    return " ".join(
        f"The {words} would be {formats.score(result[name])}."
        for name, words in thresholds_in_use(view).items()
    )


@on_action(
    May.ADMINISTER,
    "policy-save",
    State("policy-job", "data"),
    State("policy-reason", "value"),
    *FORM,
    State("scope", "data"),
)
@errors_beside(text="policy-reason", **FIELDS)
def save_policy(
    _: bool, job_id: str, reason: str | None, values: list, ids: list[dict], scope: Scope
) -> None:
    """Only what the form says is saved, and only once that has been previewed on the book as it now stands."""
    view = view_of(scope)
    previewed = _preview(view, job_id).arguments
    if previewed["book_state"]["version"] != view.of_book.policy_versions[0].version:
        raise InputError("The policy has changed since this preview. Reload the page, and preview again.")
    asked = _asked_for(view, values, ids, previewed["afresh"])
    if not asked.items() <= previewed.items():
        _enqueue(view, asked)
        changed = "book has" if asked["policy"] == previewed["policy"] else "settings have"
        notify(f"Not saved yet: the {changed} changed since that preview. Check the new one, then save.")
        return
    change_policy(
        view.store, view.book.id, asked["policy"], checked_text(reason, "the reason"), view.viewer.name
    )
    start_analysis(view.book.id)
    notify("Saved. The book is being analysed under the new version.")
    redraw()


def _preview(view: RunView, job_id: str) -> Job:
    job = find_job(view.store, job_id)
    if job is None or (job.task, job.book_id) != (Task.PREVIEW, view.book.id):
        raise NotFound("That preview is no longer held. Preview again.")
    return job
