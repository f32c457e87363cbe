import pytest
from sqlalchemy import text

from pipeline.core.errors import InputError
from pipeline.services.admin.erasure import erase_client
from pipeline.services.admin.policy import change_policy
from pipeline.services.casework.notes import add_note
from pipeline.store import databases
from pipeline.store.client_mentions import Mentions
from pipeline.store.home import Store
from pipeline.store.kinds import NoteKind
from pipeline.store.roster import load_roster
from tests.books import everything_in

TRACES = ["zq-7741", "quillon", "zarathand"]


@pytest.fixture
def database_url(either_database, monkeypatch):
    monkeypatch.setattr(databases, "PATIENCE_SECONDS", 0.5)
    return either_database


@pytest.fixture
def key(desk, store):
    """The book's only client, so that their tables end up empty, which leaves old statistics as they were."""
    desk.add([("ZQ-7741", "Quillon Zarathand", 5)], "client_id,name,aum")
    key = load_roster(store, desk.id).index.item()
    for _ in range(3):
        add_note(store, desk.id, key, NoteKind.NOTE, "Spoke to Quillon", "tester")
    change_policy(store, desk.id, {"worse_by": 0.5}, "After the Zarathand complaint", "tester")
    return key


def traces(store):
    """In the folder, and in PostgreSQL's statistics and its tables' own files."""
    found = everything_in(store.home)
    if isinstance(store.database, databases.PostgreSQL):
        with store.engine.connect() as connection:
            connection.exec_driver_sql("CHECKPOINT")
            found += str(connection.exec_driver_sql("SELECT pg_stats::text FROM pg_stats").all())
            files = connection.exec_driver_sql(
                "SELECT pg_read_binary_file(pg_relation_filepath(oid)) FROM pg_class "
                "WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'i')"
            )
            found += b"".join(files.scalars()).decode("latin-1")
    return [trace for trace in TRACES if trace in found.lower()]


def test_no_statistic_or_policy_reason_keeps_a_name(key, desk, store, database_url):
    if database_url:  # As the first release left it.
        with store.transaction() as session:
            session.execute(text("ALTER TABLE client_notes ALTER text SET STATISTICS -1; ANALYZE"))
            assert "Quillon" in str(session.execute(text("SELECT pg_stats::text FROM pg_stats")).all())
        Store(store.home, database_url).close()
        with store.transaction() as session:
            session.execute(text("ANALYZE"))
    assert traces(store) == TRACES
    erase_client(store, desk.id, key, "tester")
    assert traces(store) == []


def test_erasure_claims_no_success_while_a_reader_keeps_the_rows_alive(key, store, clientlens):
    with store.database.snapshot() as reader:
        reader.exec_driver_sql("SELECT count(*) FROM audit").all()
        refused = clientlens("erase", "ZQ-7741", "--yes")
    assert (refused.exit_code, refused.stdout) == (2, "") and "still on disk" in refused.stderr
    assert clientlens("erase", "ZQ-7741", "--yes").stdout == "Erased.\n"
    assert traces(store) == []


@pytest.mark.parametrize(
    ("name", "typed", "left"),
    [
        ("Anna Müller", "MULLER's case, and Mu\u0308ller", "#'s case, and #"),
        ("Seán O’Donnell", "For ODonnell and sean", "For # and #"),
        ("Mr Minh To", "Mr To asked to raise it", "Mr # asked to raise it"),
        ("The Isa Family Trust", "It is a trust for the Isa family", "It is a trust for the # family"),
        ("王小明", "为王小明调整", "为#调整"),
        ("Ann Lee", "Annual fleet review of C7, not C71", "Annual fleet review of #, not C71"),
    ],
)
def test_any_word_of_a_name_goes_and_other_words_stay(name, typed, left):
    assert Mentions("C7", [name]).replace(typed, "#") == left


def test_a_lock_outlasts_an_idle_timeout_and_its_loss_stops_a_commit(store, database_url):
    if not database_url:
        pytest.skip("only PostgreSQL's locks need a connection")
    with store.transaction() as session:
        session.execute(
            text(f"ALTER DATABASE {store.engine.url.database} SET idle_session_timeout = '200ms'")
        )
    with store.lock("work"):
        with store.transaction() as session:
            session.execute(text("SELECT pg_sleep(0.6)"))
        assert store.is_locked("work")
        holders = "FROM pg_locks JOIN pg_database ON oid = database WHERE datname = current_database()"
        with pytest.raises(InputError, match="held a lock"), store.transaction() as session:
            session.execute(
                text(f"SELECT pg_terminate_backend(pid, 5000) {holders} AND locktype = 'advisory'")
            )
