"""See that queued jobs get started, and show the current book's latest on every page."""

import time

import dash_mantine_components as dmc
from dash import Input, Output, State, dcc, html, set_props
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, current_viewer, may, require
from dashboard.components.actions import action_store, attributes
from dashboard.components.effects import notify, redraw_unless_typing
from dashboard.context import open_book
from dashboard.jobs.launching import is_unattended, launch
from pipeline.services.admin.readmission import is_erased
from pipeline.services.jobs import active_jobs, cancel_job, dismiss_job, enqueue_once, find_job, recent_jobs
from pipeline.services.opening import get_store
from pipeline.store.kinds import ACTIVE, JobStatus, Task
from pipeline.store.records import Job, new_id

RETRY_START_SECONDS = 30
POLL_MS = 500
# At first it polls faster: most jobs are soon over, and whoever started one is waiting for it.
EAGER_POLL_MS, EAGER_SECONDS = 100, 3
# The tasks that change what every page shows: what each is called, and where its failure leaves things.
SHOWN: dict[str, tuple[str, str]] = {
    Task.ANALYSE: ("analysis", "Earlier results are unchanged."),
    Task.ERASE: ("erasure", "The erasure is not complete."),
    Task.DEMO: ("demo’s set-up", "Reset the demo to try again."),
}
NO_WORKER = "No worker is running, so this work is waiting. It starts by itself once an admin starts one."


def job_bar() -> Component:
    return html.Div(
        [
            dcc.Interval(id="job-poll", interval=POLL_MS, max_intervals=0),
            dcc.Interval(id="job-retry", interval=10_000, disabled=True),  # In case a poll fails.
            action_store("analyse-book"),
            dcc.Store(id="jobs-changed"),
            dcc.Store(id="job-ended"),
            dcc.Store(id="files-changed"),
            dcc.Store(id="jobs-watched", data={}),
            dcc.Store(id="worker-start"),
            dcc.Store(id="worker-end"),
            html.Div(
                [
                    html.Span(id="job-text", role="status"),
                    dmc.Progress(id="job-progress", value=0, **attributes(aria_label="Analysis")),
                    html.Button(id="job-button", className="button small"),
                ],
                id="job-bar",
                hidden=True,
            ),
        ]
    )


def refresh_jobs() -> None:
    """Have the page check its jobs now, and start any that is queued."""
    set_props("jobs-changed", {"data": new_id()})


@callback(
    May.READ,
    Output("jobs-watched", "data"),
    Output("job-poll", "max_intervals"),
    Output("job-retry", "disabled"),
    Input("job-poll", "n_intervals"),
    Input("job-retry", "n_intervals"),
    Input("jobs-changed", "data"),
    Input("place", "data"),
    State("jobs-watched", "data"),
    prevent_initial_call=True,
)
def watch_jobs(
    polls: int | None, _: int, __: str, place: dict | None, watched: dict[str, float]
) -> tuple[dict, int, bool]:
    """`watched` holds the jobs last seen active, each with when this page last started a worker for it."""
    store = get_store()
    active = active_jobs(store)
    now_watched = {job.id: watched.get(job.id, 0) for job in active}
    first_of_task = {job.task: job for job in reversed(active)}
    for job in first_of_task.values():
        if job.status == JobStatus.QUEUED and time.time() - now_watched[job.id] > RETRY_START_SECONDS:
            now_watched[job.id] = time.time()
            launch()

    jobs = recent_jobs(store, list(map(Task, SHOWN)), place["book"]) if place and place["book"] else []
    _show(_most_pressing(jobs), is_unattended(active))
    ended = (find_job(store, job_id) for job_id in watched.keys() - now_watched.keys())
    if (shown := next(iter(jobs), None)) and shown.id in watched and shown.id not in now_watched:
        if shown.status == JobStatus.DONE and shown.task != Task.DEMO:
            notify(f"{SHOWN[shown.task][0].capitalize()} finished. {_message(shown)}")
        redraw_unless_typing()
    elif any(job and job.actor == current_viewer().name for job in ended):
        set_props("job-ended", {"data": new_id()})
    is_eager = any(time.time() - started < EAGER_SECONDS for started in now_watched.values())
    set_props("job-poll", {"interval": EAGER_POLL_MS if is_eager else POLL_MS})
    # One poll at a time: Dash drops a slow answer when it is asked again.
    return now_watched, (polls or 0) + bool(active), not active


def _most_pressing(jobs: list[Job]) -> Job | None:
    """The latest. But a client left half erased stays in sight until it is dismissed, or put right."""
    unfinished = [
        job for job in jobs if job.task == Task.ERASE and job.status == JobStatus.FAILED and _message(job)
    ]
    return next(iter(jobs if jobs and jobs[0].status in ACTIVE else unfinished + jobs), None)


def _is_own(job: Job) -> bool:
    return may(May.ADMINISTER) or job.actor == current_viewer().name


def _message(job: Job) -> str:
    """It can quote a file, so only the job's owner and admins see it."""
    return job.message if job.message and _is_own(job) and not current_viewer().presenting else ""


def _show(job: Job | None, unattended: bool) -> None:
    is_active = job is not None and job.status in ACTIVE
    if unattended:
        text, state = NO_WORKER, JobStatus.FAILED.value
    elif job and is_active:
        text, state = f"{job.stage}…", job.status
    elif job and job.status != JobStatus.DONE and job.message and (_is_own(job) or job.task == Task.DEMO):
        name, outlook = SHOWN[job.task]
        ending = f"The {name} failed. " if job.status == JobStatus.FAILED else ""
        text, state = f"{ending}{_message(job)} {outlook}", job.status
    else:
        set_props("job-bar", {"hidden": True})
        return
    set_props("job-bar", {"hidden": False, "className": state})
    set_props("job-text", {"children": text})
    set_props("job-progress", {"value": 100 * job.done if job else 0})
    can_press = job and _is_own(job) and (job.task == Task.ANALYSE if is_active else not unattended)
    label = "Cancel" if is_active else "Finish" if job and _is_half_erased(job) else "Dismiss"
    set_props("job-button", {"children": label, "hidden": not can_press})


def _is_half_erased(job: Job) -> bool:
    """Copies remain, but the client has no page from which to be erased again."""
    return job.task == Task.ERASE and is_erased(get_store(), job.arguments["client"])


@callback(
    May.UPLOAD,
    Input("job-button", "n_clicks"),
    State("job-button", "children"),
    State("place", "data"),
    prevent_initial_call=True,
)
def cancel_or_dismiss(_: int, label: str, place: dict) -> None:
    store, book = get_store(), open_book(place["book"])
    if label == "Cancel":
        for job in active_jobs(store):
            if (job.task, job.book_id) == (Task.ANALYSE, book.id) and _is_own(job):
                cancel_job(store, job.id, "The analysis was cancelled.")
    elif (latest := _most_pressing(recent_jobs(store, list(map(Task, SHOWN)), book.id))) and _is_own(latest):
        if latest.message and _is_half_erased(latest):
            require(May.ADMINISTER)
            enqueue_once(store, Task.ERASE, book.id, current_viewer().name, **latest.arguments)
        dismiss_job(store, latest.id)
    refresh_jobs()
