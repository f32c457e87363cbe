"""No damaged file is used, and a record is committed only once its files are on disk."""

import os
import random
from contextlib import contextmanager
from functools import partialmethod

import pytest
from pyarrow.parquet import ParquetWriter
from sqlalchemy import event

from dashboard.components.states import _drawn
from pipeline.core.errors import Damaged
from pipeline.services.admin import backups
from pipeline.services.admin.erasure import erase_client
from pipeline.services.admin.upkeep import find_damage
from pipeline.services.runs.making import make_run
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.services.runs.replays import replay_decision
from pipeline.services.uploads.undoing import set_undone
from pipeline.store import checksums
from pipeline.views.books import left_out_rows
from pipeline.views.results import RESULTS, transaction_parts
from tests.books import casino_nights, decide, key_of, result_table, weekly_shop, write_statement

ROWS = weekly_shop("A") + weekly_shop("B") + casino_nights("A", [250, 252, 255])


def flip_a_bit(path, seed=0):
    content, dice = bytearray(path.read_bytes()), random.Random(seed)
    content[dice.randrange(len(content))] ^= 1 << dice.randrange(8)
    path.write_bytes(content)


@contextmanager
def flipped(path, seed=0):
    content = path.read_bytes()
    flip_a_bit(path, seed)
    yield
    path.write_bytes(content)


def test_any_flipped_bit_or_lost_file_is_found(desk, store, clientlens):
    desk.add(ROWS + weekly_shop("C"))
    desk.add(ROWS[30:] + weekly_shop("D"))
    desk.add([("A", 40), ("B", 50)], "client_id,age")
    desk.run()
    view = desk.run()
    erase_client(store, desk.id, key_of(view, "C"), "tester")
    for seed, path in enumerate(path for path in sorted(store.home.glob("books/**/*")) if path.is_file()):
        with flipped(path, seed):
            assert [each.files for each in find_damage(store, view.book)] == [[path]]
            path.unlink()
            assert [each.files for each in find_damage(store, view.book)] == [[path]]
    assert seed > 20
    for path in (*store.home.glob("models/*"), *store.home.glob("erasure-keys/*")):
        with flipped(path):
            result = clientlens("check")
            assert (result.exit_code, path.name in result.stdout) == (1, True)
    with flipped(path), pytest.raises(Damaged, match="kept out"):
        desk.add(weekly_shop("C"))
    assert clientlens("check").exit_code == 0


def test_nothing_uses_a_damaged_upload(desk, store, clientlens, tmp_path):
    upload = desk.add(ROWS)
    with flipped(path := store.folder(upload) / "rows.parquet"), pytest.raises(Damaged, match="Upload 1"):
        desk.run()
    decision, night = decide(desk.run(), "A"), desk.add(ROWS[30:])
    flip_a_bit(path)
    for use in (
        lambda: replay_decision(store, desk.id, decision.id, "tester"),
        lambda: desk.add(ROWS[20:]),
        lambda: left_out_rows(store, night),
    ):
        with pytest.raises(Damaged, match="Upload 1"):
            use()
    for arguments, code in (
        (["erase", "B", "--yes"], 2),
        (["backup", tmp_path / "b.zip"], 1),
        (["restore", tmp_path / "b.zip", "--replace"], 0),
    ):
        result = clientlens(*arguments)
        assert (result.exit_code, "Upload 1" in result.stderr) == (code, True), arguments


@pytest.mark.parametrize("name", ["rows.parquet", "members.parquet", "overlap.json"])
def test_undoing_a_damaged_upload_and_adding_it_again_mends_the_book(desk, store, name):
    first, night = desk.add(ROWS), desk.add(ROWS[30:] + weekly_shop("C"))
    before = result_table(desk.run(), "scores")
    flip_a_bit(store.folder(first) / name)
    for upload in (night, first):
        set_undone(store, desk.id, upload.id, True, "tester")
    desk.add(ROWS), desk.add(ROWS[30:] + weekly_shop("C"))
    assert result_table(desk.run(), "scores").equals(before)


def test_a_view_refuses_only_what_it_would_read_from_a_damaged_file(desk, store):
    desk.add(ROWS)
    view = desk.run()

    def refused():
        for name in (*RESULTS, "transactions"):
            try:
                list(transaction_parts(view)) if name == "transactions" else result_table(view, name)
            except Damaged:
                yield name

    with flipped(store.folder(view.run) / "scores.parquet"):
        assert list(refused()) == ["scores"]
    with flipped(part := min(store.folder(view.run).glob("ledger/**/*.parquet"))):
        assert "scores" not in list(refused())
        part.unlink()
        assert "scores" not in list(refused())
    for part in store.folder(view.run).glob("ledger/**/*.parquet"):
        flip_a_bit(part)
    assert "transactions" in list(refused())


def test_a_file_is_hashed_once_however_often_it_is_read(desk, monkeypatch):
    desk.add(ROWS)
    view, hashed, file_hash = desk.run(), [], checksums.file_hash
    monkeypatch.setattr(checksums, "file_hash", lambda path: hashed.append(path.name) or file_hash(path))
    result_table(view, "scores"), result_table(view, "scores")
    assert hashed == ["scores.parquet"]


def test_a_linked_file_keeps_its_known_hash_and_a_dropped_one_is_not_missed(desk, store):
    desk.add(ROWS)
    run = desk.run().run
    (folder := store.folder(run) / "more/nested").mkdir(parents=True)
    (folder / "linked").hardlink_to(store.folder(run) / "scores.parquet")
    checksums.seal(store, run, {"more/nested/linked": "as given"})
    assert checksums.recorded_files(run, "more") == {"more/nested/linked": "as given"}
    checksums.drop_files(store, run, ["more", "scores.parquet"])
    assert not folder.exists() and not list(find_damage(store, desk.view(run).book))


def test_the_network_that_ships_is_kept_afresh_if_its_copy_is_damaged(desk, store, clientlens):
    desk.add(ROWS)
    desk.run()
    flip_a_bit(*store.home.glob("models/*"))
    desk.run()
    assert clientlens("check").exit_code == 0


@pytest.fixture
def synced(monkeypatch):
    """The inode of each file and folder that has been synced."""
    inodes = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: inodes.add(os.fstat(descriptor).st_ino))
    return inodes


def test_files_are_on_disk_before_their_records(desk, store, synced, tmp_path):
    at_last_commit = set()
    event.listen(store.engine, "commit", lambda _: at_last_commit.update(synced))

    def assert_on_disk(folder):
        above = [each for each in folder.parents if each.is_relative_to(store.home)]
        assert {path.stat().st_ino for path in (*above, folder, *folder.rglob("*"))} <= at_last_commit

    assert_on_disk(store.folder(desk.add(ROWS)))
    assert_on_disk(store.folder(run := make_run(store, desk.id, "tester")))
    erase_client(store, desk.id, key_of(desk.view(run), "B"), "tester")
    for folder in (store.folder(run), store.home / "models", store.home / "erasure-keys"):
        assert_on_disk(folder)

    synced.clear()
    backups.back_up(store, backup := tmp_path / "backup.zip", "tester")
    assert {backup.stat().st_ino, tmp_path.stat().st_ino} <= synced
    synced.clear(), at_last_commit.clear()
    backups.restore(store, backup, "tester")
    assert_on_disk(store.folder(run))


def test_an_analysis_that_keeps_nothing_syncs_and_hashes_nothing(synced, tmp_path, monkeypatch):
    monkeypatch.setattr(checksums, "hashlib", None)
    with throwaway_book([write_statement(tmp_path / "a.csv", ROWS)]) as book:
        assert len(result_table(analyse_book(book), "months"))
    assert not synced


def test_a_killed_restore_leaves_no_file_looking_damaged(desk, store, clientlens, tmp_path, monkeypatch):
    desk.add(ROWS + weekly_shop("C"))
    view = desk.run()
    backups.back_up(store, backup := tmp_path / "backup.zip", "tester")
    erase_client(store, desk.id, key_of(view, "B"), "tester")
    before = {path: path.read_bytes() for path in store.home.glob("books/**/*.parquet")}

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        # It writes other bytes, as it might after an upgrade.
        patch.setattr(ParquetWriter, "__init__", partialmethod(ParquetWriter.__init__, compression_level=19))
        patch.setattr(backups, "_copy_records", interrupt)
        backups.restore(store, backup, "tester")
    assert before != {path: path.read_bytes() for path in before}
    assert clientlens("check").exit_code == 0


def test_a_page_says_that_its_file_is_damaged(desk, store):
    desk.add(ROWS)
    view = desk.run()
    flip_a_bit(store.folder(view.run) / "scores.parquet")
    page = str(_drawn(lambda _: view.query("FROM scores"), {}))
    assert "A stored file is damaged" in page and "Analyse the book again" in page
