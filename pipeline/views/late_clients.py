"""Clients whom a run could not score, because their files begin after the book's date."""

from pipeline.concerns.status import Shortfall
from pipeline.core import formats
from pipeline.views.run_view import RunView

NAMED = 3


def late_clients_warning(view: RunView) -> str | None:
    """None if there are none, or if the date was asked for."""
    if not view.summary.spending or view.run.as_of:
        return None
    late = view.query(
        """
        SELECT coalesce(roster.name, client_id) AS name FROM clients JOIN roster USING (client)
        WHERE shortfall = $later ORDER BY name
        """,
        later=Shortfall.BEGINS_LATER.value,
    ).name.tolist()
    if not late:
        return None
    names = (
        late
        if len(late) <= NAMED
        else [*late[: NAMED - 1], f"{formats.digits(len(late) - NAMED + 1)} other clients"]
    )
    return (
        f"The results are as of {formats.day(view.spending.as_of)}. The files of {formats.listing(names)} begin "
        "after that, so they are not assessed. They will be once more clients’ files reach their dates, "
        "or if an admin analyses the book as of a later day."
    )
