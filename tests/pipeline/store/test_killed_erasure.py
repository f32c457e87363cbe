"""An erasure that is killed at any point leaves a sign, hides the client, and is finished by the next change."""

from contextlib import suppress
from pathlib import Path

import pytest
from sqlalchemy import event

from dashboard.components.states import run_note
from pipeline.core.errors import InputError
from pipeline.services.admin.erasure import erase_client
from pipeline.services.admin.upkeep import find_damage
from pipeline.services.casework.notes import add_note
from pipeline.services.uploads.moving import merge_clients
from pipeline.store.kinds import Action, NoteKind
from pipeline.views.audit_trail import TrailFilter, count_rows
from pipeline.views.books import left_out_rows
from tests.books import casino_nights, decide, everything_in, key_of, result_table, weekly_shop

ROWS = [
    *weekly_shop("Zarathand"),
    *casino_nights("Zarathand", [250, 252, 255]),
    *weekly_shop("B"),
    *weekly_shop("C"),
]


def kill_at(store, monkeypatch, erase, step):
    """A step is a rename or a change to a record. Nothing is cleared up. False if it got to the end."""
    steps, replace = [], Path.replace

    def take(*_):
        steps.append(None)
        if len(steps) > step:
            patch.setattr(Path, "unlink", lambda *_, **__: None)
            raise KeyboardInterrupt

    def on_statement(_, __, statement, *___):
        if statement.startswith(("UPDATE", "DELETE")):
            take()

    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(Path, "replace", lambda *paths: take() or replace(*paths))
        event.listen(store.engine, "before_cursor_execute", on_statement)
        try:
            erase()
        finally:
            event.remove(store.engine, "before_cursor_execute", on_statement)
    return len(steps) > step


def test_it_can_be_killed_again_and_again(desk, store, monkeypatch):
    desk.add(ROWS)
    key = key_of(view := desk.run(), "Zarathand")
    kills = 0
    # Each attempt gets one step further than the one before.
    while kill_at(store, monkeypatch, lambda: erase_client(store, desk.id, key, "tester"), kills):
        kills += 1
        assert not list(find_damage(store, view.book))
        now = desk.view(view.run)
        shown = {"B", "C"} if now.of_book.being_erased else {"B", "C", "Zarathand"}
        assert set(result_table(now, "months").client_id) == shown
    assert kills > 8 and not desk.view(view.run).of_book.being_erased
    assert "zarathand" not in everything_in(store.home) and not list(store.home.glob("books/**/*.unfinished"))
    assert not any(" " in hashes for hashes in desk.view(view.run).run.files.values())


@pytest.mark.parametrize("then", ["erase", "analyse", "import", "merge", "restore"])
def test_it_leaves_a_sign_and_the_next_change_finishes_it(
    desk, store, clientlens, tmp_path, monkeypatch, then
):
    upload = desk.add(ROWS)
    key = key_of(view := desk.run(), "Zarathand")
    decide(view, "Zarathand")
    assert kill_at(store, monkeypatch, lambda: erase_client(store, desk.id, key, "tester"), 7)

    assert [count_rows(store, TrailFilter(each)) for each in (Action.ERASURE_BEGUN, Action.ERASED)] == [1, 0]
    checked, view = clientlens("check"), desk.view(view.run)
    assert (checked.exit_code, "did not finish" in checked.stdout) == (1, True)
    assert "An erasure has not finished" in str(run_note(view))
    assert view.query("FROM concerns").empty and key not in set(view.query("FROM transactions").client)
    assert clientlens("export", "--out", tmp_path / "out").exit_code == 0
    assert "zarathand" not in everything_in(tmp_path / "out")
    with pytest.raises(InputError, match="erasure has not finished"):
        left_out_rows(store, upload)
    with pytest.raises(InputError, match="being erased"):
        add_note(store, desk.id, key, NoteKind.HOLD_PLACED, "Too late", "tester")

    if then == "erase":
        assert clientlens("erase", "Zarathand").exit_code == 0
    elif then == "analyse":
        desk.run()
    elif then == "import":
        desk.add(weekly_shop("Zarathand", 50) + weekly_shop("D"))
    elif then == "merge":
        merge_clients(store, desk.id, "B", "C", "tester")
    else:
        clientlens("backup", tmp_path / "b.zip"), clientlens("restore", tmp_path / "b.zip", "--replace")
    assert clientlens("check").exit_code == 0 and count_rows(store, TrailFilter(Action.ERASED)) == 1
    assert "zarathand" not in everything_in(store.home)
