"""An upgrade can be killed at any point, and blesses no damage."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import Engine, create_engine, event

from pipeline.ledger import files
from pipeline.services.admin.upkeep import find_damage
from pipeline.services.runs.making import make_run
from pipeline.store.home import Store
from pipeline.store.upgrade import files as upgrade
from pipeline.store.upgrade import runs, sealing
from pipeline.views.books import list_books
from pipeline.views.run_view import RunView
from tests.stored.released import assert_decisions_replay, assert_shows, book_of

FILES = Path(__file__).parent / "format-1"
CHANGES = ("CREATE", "ALTER", "DROP", "INSERT", "UPDATE", "DELETE")


class Killed(BaseException):
    pass


def kill_after(count):
    """A listener that lets so many changes through."""
    changes = []

    def listen(_, __, statement, *___):
        if statement.lstrip().startswith(CHANGES):
            changes.append(statement)
            if len(changes) > count:
                raise Killed

    return listen


def contents(home):
    """Each table's columns and count of rows, and the indexes."""
    with closing(sqlite3.connect(home / "records.db")) as database:
        return {
            name: (sql, kind == "table" and database.execute(f"SELECT count(*) FROM {name}").fetchone())
            for kind, name, sql in database.execute("SELECT type, name, sql FROM sqlite_schema").fetchall()
        }


def migrate_as_released(home, count):
    """The driver commits each change of tables alone. False if it was killed."""
    config, engine = Config(), create_engine(f"sqlite:///{home / 'records.db'}")
    config.set_main_option("script_location", "pipeline.store:migrations")
    event.listen(engine, "before_cursor_execute", kill_after(count))
    with suppress(Killed), engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0005")
        return True
    return False


@pytest.mark.parametrize("is_first_start", [True, False])
def test_records_that_a_release_left_half_migrated_open_whole(
    unpacked, tmp_path, monkeypatch, is_first_start
):
    monkeypatch.setattr(upgrade, "upgrade_files", lambda _: None)
    if is_first_start:
        shutil.rmtree(unpacked / "home")
        (unpacked / "home").mkdir()
    Store(whole := shutil.copytree(unpacked / "home", tmp_path / "whole")).close()
    for count in range(100):
        home = shutil.copytree(unpacked / "home", tmp_path / str(count))
        is_finished = migrate_as_released(home, count)
        Store(home).close()
        assert contents(home) == contents(whole), count
        if is_finished:
            break
    assert is_finished and count > 20


def test_a_backup_restores_over_half_migrated_records(unpacked, run_command, monkeypatch):
    assert not migrate_as_released(unpacked / "home", 1)
    monkeypatch.setenv("CLIENTLENS_HOME", str(unpacked / "home"))
    assert run_command("restore", FILES / "backup.zip", "--replace").exit_code == 0
    assert run_command("check").exit_code == 0


@pytest.mark.parametrize("count", [1, 9, 20])
def test_a_killed_migration_changes_nothing(unpacked, tmp_path, count):
    for home, before in ((unpacked / "home", contents(unpacked / "home")), (tmp_path / "new", {})):
        event.listen(Engine, "before_cursor_execute", listener := kill_after(count))
        try:
            with pytest.raises(Killed):
                Store(home)
        finally:
            event.remove(Engine, "before_cursor_execute", listener)
        assert contents(home) == before


def damage_in(store):
    return sorted(
        path for book in list_books(store) for each in find_damage(store, book) for path in each.files
    )


def test_an_upgrade_of_files_that_is_killed_again_and_again_gets_there(unpacked, monkeypatch):
    seal, sealed = sealing.seal, []

    def dying_every_other_time(store, record):
        sealed.append(record)
        if len(sealed) % 2:
            raise Killed
        seal(store, record)

    monkeypatch.setattr(sealing, "seal", dying_every_other_time)
    for _ in range(6):  # Four uploads and two runs.
        with pytest.raises(Killed):
            Store(unpacked / "home")
    with closing(Store(unpacked / "home")) as store:
        assert not damage_in(store)
        assert_shows(
            RunView(book := book_of(store, "Simulated clients")), unpacked / "shown/run-2", ["scores"]
        )
        assert_decisions_replay(book)


@pytest.mark.parametrize("release", ["format-1", "format-2"])
@pytest.mark.parametrize(
    "name", ["uploads/*/rows.parquet", "uploads/*/members.parquet", "runs/*/scores.parquet"]
)
@pytest.mark.parametrize("is_lost", [True, False])
def test_damage_from_before_the_upgrade_is_still_damage(tmp_path, release, name, is_lost):
    ZipFile(FILES.with_name(release) / "folder.zip").extractall(tmp_path)
    path = max(tmp_path.glob(f"home/books/*/{name}"), key=lambda path: path.stat().st_size)
    path.write_bytes(path.read_bytes()[:4] + bytes(400) + path.read_bytes()[404:])
    if is_lost:
        path.unlink()
    with closing(Store(tmp_path / "home")) as store:
        assert path in (found := damage_in(store))
        assert {each.parent for each in found} == {path.parent}


def test_a_run_whose_transactions_were_damaged_keeps_its_scores_and_concerns(unpacked):
    def rows(folder):
        return [len(pd.read_parquet(folder / f"{name}.parquet")) for name in ("scores", "concerns")]

    before = {path.parent: rows(path.parent) for path in unpacked.glob("home/books/*/runs/*/texts.parquet")}
    for folder in before:
        (folder / "texts.parquet").write_bytes(b"")
    with closing(Store(unpacked / "home")) as store:
        assert before and {folder / "clients.parquet" for folder in before} <= set(damage_in(store))
        assert {folder: rows(folder) for folder in before} == before
        book = book_of(store, "Simulated clients")
        make_run(store, book.book.id, "test")
        assert len(RunView(book_of(store, "Simulated clients")).query("FROM scores"))


def test_a_ledger_in_several_buckets_is_converted_whole_after_a_kill(unpacked, monkeypatch):
    def die(*_):
        raise Killed

    monkeypatch.setattr(files, "ROWS_PER_BUCKET", 500)
    with monkeypatch.context() as dying, pytest.raises(Killed):
        dying.setattr(runs, "sync_tree", die)
        Store(unpacked / "home")
    with closing(Store(unpacked / "home")) as store:
        view = RunView(book := book_of(store, "Simulated clients"))
        assert view.spending.buckets > 1 and not damage_in(store)
        assert_shows(view, unpacked / "shown/run-2", ["scores"])
        assert_decisions_replay(book)
