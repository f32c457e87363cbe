from datetime import date, timedelta

import pandas as pd
import pytest
from sqlalchemy import delete, update

from dashboard.settings import Settings
from pipeline.concerns.products import Choice, Product
from pipeline.core.category_names import Category
from pipeline.core.errors import InputError
from pipeline.services.admin.audit_trail import verify
from pipeline.services.admin.backups import back_up, restore
from pipeline.services.admin.books import delete_book
from pipeline.services.admin.catalogue import change_catalogue
from pipeline.services.admin.erasure import erase_client
from pipeline.services.admin.policy import change_policy
from pipeline.services.casework.cases import Entry
from pipeline.services.casework.notes import add_note
from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.services.uploads.undoing import set_undone
from pipeline.store import audit
from pipeline.store.catalogue import catalogue
from pipeline.store.checksums import rewriting
from pipeline.store.home import Store
from pipeline.store.kinds import Action, NoteKind, Step
from pipeline.store.records import AuditRow, Decision
from pipeline.store.roster import load_roster
from pipeline.store.uploads import book_uploads
from pipeline.views.client import ClientView
from pipeline.views.decisions import decisions
from pipeline.views.products import answers
from tests.books import (
    casino_nights,
    day,
    decide,
    everything_in,
    key_of,
    scores_of,
    weekly_shop,
    write_statement,
)
from tests.casework import review
from tests.copies import filled_once

TRACES = ["zq-7741", "quillon", "zarathand", "99887766"]


@pytest.fixture
@filled_once
def book(desk, tmp_path):
    """ZQ-7741 appears in a shared extract, a repeat of it, a statement of their own and the client table."""
    shared = [
        row
        for client in ("ZQ-7741", "Other")
        for row in weekly_shop(client) + casino_nights(client, [250, 252, 255])
    ]
    desk.add(
        [
            *shared,
            ("ZQ-7741", "never", -5, "X"),
            ("Other", "never", -5, "X"),
            ("ZQ-7741", day(9), -5, "TFR Q ZARATHAND"),
        ]
    )
    desk.add(shared[20:60])
    own = [(day(n), -4, "QUILLON SAVINGS POT", "99887766") for n in range(20, 30)]
    desk.add_file(
        write_statement(tmp_path / "Zarathand Q.csv", own, "date,amount,merchant,account number"),
        owner="ZQ-7741",
    )
    desk.add([("ZQ-7741", "Quillon Zarathand", 5), ("Other", "Someone Else", 6)], "client_id,name,aum")
    return desk.run()


def test_the_four_answers(desk):
    daily = [("Habit", day(n), -30, "DELIVEROO") for n in range(280)]
    desk.add(
        daily
        + casino_nights("Concern", [250, 252, 255])
        + weekly_shop("Short", days=[270])
        + [row for client in ("Habit", "Concern", "Fine") for row in weekly_shop(client)]
    )
    desk.add([("Absent", 5)], "client_id,aum")
    product = Product(name="Both", categories=(Category.TAKEAWAY, Category.GAMBLING))
    view = desk.run()
    assert list(answers(view, product).set_index("client_id").answer.items()) == [
        ("Concern", "Do not promote"),
        ("Habit", "Discuss first"),
        ("Absent", "Not enough information"),
        ("Short", "Not enough information"),
        ("Fine", "No concern found"),
    ]
    by_kind = answers(view, Product(name="Kind", kinds=("Heavy gambling",)), [key_of(view, "Concern")])
    assert by_kind.reasons.item()[0].startswith("Gambling: £1,200")


def test_going_against_the_answer_needs_a_reason_and_an_amendment_adds(book):
    with pytest.raises(InputError, match="going against “Do not promote”"):
        decide(book, "Other", choice=Choice.OFFERED)
    first = decide(book, "Other", choice=Choice.WITHHELD)
    with pytest.raises(InputError, match="amendment"):
        decide(book, "Other", amends=first.id)
    decide(book, "Other", reason="Recorded by mistake.", amends=first.id)
    assert [(each.choice, each.amends_id) for each in decisions(book)] == [
        ("Deferred", first.id),
        ("Withheld", None),
    ]


def test_an_old_decision_is_unchanged_by_all_that_follows_and_replays(book, desk, store):
    def picture(view):
        client = ClientView.open(view, key_of(view, "Other"))
        return client.scores, client.days("Gambling").image.tobytes(), client.contours("Gambling").to_dict()

    decision, before = decide(book, "Other"), picture(book)
    desk.add(weekly_shop("Other", 900, range(280, 330)))
    change_policy(store, desk.id, {"ranks": {"a": 3}, "concerns": {"marker_weeks": 50}}, "Test", "tester")
    desk.correct("GROSVENOR CASINO", "Travel")
    with store.transaction() as session:
        entry, first_upload = next(iter(catalogue(session, desk.id))), book_uploads(session, desk.id)[0]
    change_catalogue(store, desk.id, entry, None, "tester")
    set_undone(store, desk.id, first_upload.id, True, "tester")
    assert picture(desk.run()) != before

    desk.store = restarted = Store(store.home, Settings().database_url)
    assert picture(desk.view(book.run)) == before
    assert replay_decision(restarted, decision.book_id, decision.id, "tester") == MATCHES


def test_a_replay_notices_a_changed_result(book, store):
    decision, path = decide(book, "Other"), store.folder(book.run) / "scores.parquet"
    scores = pd.read_parquet(path)
    with rewriting(store, book.run, path) as unfinished:
        scores.assign(score=scores.score + 0.01).to_parquet(unfinished)
    assert replay_decision(store, decision.book_id, decision.id, "tester").startswith(
        "Does not match: these differ when recomputed: scores."
    )


def test_erasure_leaves_no_trace_and_spares_everyone_else(book, desk, store):
    key, kept = key_of(book, "ZQ-7741"), decide(book, "Other")
    decide(book, "ZQ-7741", reason="Quillon asked.")
    review(book, "ZQ-7741", Entry(Step.NOTE, "Spoke to Quillon."))
    add_note(store, desk.id, key, NoteKind.HOLD_PLACED, "Zarathand case", "tester")
    for refused in (
        lambda: erase_client(store, desk.id, key, "tester"),
        lambda: delete_book(store, desk.id, "tester"),
    ):
        with pytest.raises(InputError, match="legal hold"):
            refused()
    add_note(store, desk.id, key, NoteKind.HOLD_LIFTED, "Closed", "tester")
    before = scores_of(desk.run()).loc["Other"]
    held = everything_in(store.home)
    assert all(trace in held for trace in TRACES)

    erase_client(store, desk.id, key, "tester")
    remaining = everything_in(store.home)
    assert not [trace for trace in TRACES if trace in remaining]
    assert "never" in remaining  # The other client's left-out row.
    assert replay_decision(store, kept.book_id, kept.id, "tester") == MATCHES
    assert verify(store).fault is None
    pd.testing.assert_frame_equal(scores_of(desk.run()).loc["Other"], before)


def test_a_backup_restores_whole_but_never_brings_an_erased_client_back(book, desk, store, tmp_path):
    decision, backup = decide(book, "Other"), tmp_path / "backup.zip"
    back_up(store, backup, "tester")
    elsewhere = Store(tmp_path / "elsewhere")
    restore(elsewhere, backup, "tester")
    assert set(load_roster(elsewhere, desk.id).client_id) == {"ZQ-7741", "Other"}
    assert replay_decision(elsewhere, decision.book_id, decision.id, "tester") == MATCHES

    erase_client(store, desk.id, key_of(book, "ZQ-7741"), "tester")
    head = verify(store).head
    (tmp_path / "damaged.zip").write_bytes(backup.read_bytes()[:-200])
    with pytest.raises(InputError, match="damaged"):
        restore(store, tmp_path / "damaged.zip", "tester")
    assert [restore(store, backup, "tester").erased_again for _ in range(2)] == [1, 1]
    remaining = everything_in(store.home)
    assert not [trace for trace in TRACES if trace in remaining]
    assert verify(store, known_head=head).fault is None
    assert replay_decision(store, decision.book_id, decision.id, "tester") == MATCHES


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        (update(AuditRow).filter_by(number=2).values(actor="someone"), "Row 2 has been changed"),
        (delete(AuditRow).filter_by(number=2), "Row 2 has been removed"),
        (delete(AuditRow).filter_by(number=3), "has been cut"),
    ],
)
def test_an_edited_or_removed_audit_row_is_detected(store, tampering, fault):
    for _ in range(3):
        audit.record_alone(store, "tester", Action.EXPORTED)
    assert verify(store).fault is None and verify(store, known_head="another").fault
    with store.transaction() as session:
        session.execute(tampering)
    assert fault in verify(store).fault


def test_a_manager_uploads_only_for_their_own_or_new_clients(desk, store):
    desk.add([("Mine", "North", 1), ("Theirs", "South", 2), ("Nobody's", "", 3)], "client_id,manager,aum")
    desk.add([("Theirs", day(1), -1, "X", "11223344")], "client_id,date,amount,merchant,account number")
    refused = [
        (weekly_shop("Mine") + weekly_shop("Theirs"), "client_id,date,amount,merchant"),
        (weekly_shop("Nobody's"), "client_id,date,amount,merchant"),
        ([(day(2), -1, "X", "11223344")], "date,amount,merchant,account number"),
        ([("Mine", day(2), -1, "X", "11223344")], "client_id,date,amount,merchant,account number"),
        ([("Theirs", "North", 2)], "client_id,manager,aum"),
        ([("Mine", "South", 2)], "client_id,manager,aum"),
    ]
    for rows, header in refused:
        with pytest.raises(InputError, match="admin"):
            desk.add(rows, header, manager="North")
    desk.add(weekly_shop("Mine") + weekly_shop("New"), manager="North")
    managers = load_roster(store, desk.id).set_index("client_id").manager.dropna()
    assert managers.to_dict() == {"Mine": "North", "New": "North", "Theirs": "South"}


def test_erasure_goes_by_who_a_thing_belongs_to_and_not_by_what_it_says(desk, store, tmp_path):
    rows = (
        weekly_shop("12")
        + weekly_shop("13")
        + [("13", day(n), -400, "ZARATHAND XQZV") for n in (250, 252, 255)]
    )
    rows += [
        ("12", day(3), -9, "OWN VZQX CLINIC"),
        ("12.0", "never", -1, "OWN PAYEE"),
        ("13", "never", "12", "THEIR PAYEE"),
    ]
    desk.add_file(write_statement(tmp_path / "12 and 13.csv", rows))
    desk.add([("12", "Zarathand", 7391842), ("13", "Other", 5)], "client_id,name,aum")
    desk.add([("14", "Third", 7654321)], "client_id,name,aum")
    desk.correct("ZARATHAND XQZV", "Gambling")
    desk.correct("OWN VZQX CLINIC", "Gambling")
    view = desk.run()
    decision = decide(view, "13")
    assert decision.answer == "Do not promote"

    erase_client(store, desk.id, key_of(view, "12"), "tester")
    remaining = everything_in(store.home)
    assert not [trace for trace in ("vzqx", "own payee", "12 and 13", "7391842") if trace in remaining]
    assert "their payee" in remaining
    assert replay_decision(store, decision.book_id, decision.id, "tester") == MATCHES
    assert decide(desk.run(), "13").answer == "Do not promote"


def test_one_managers_small_upload_does_not_upend_the_book(desk, town_files):
    desk.add_file(town_files[0])
    before = desk.run().summary.segments
    desk.add([("New", 5)], "client_id,aum", manager="North")
    assert [feature.name for feature in desk.run().summary.segments.features] == [
        feature.name for feature in before.features
    ]
    with pytest.raises(InputError, match="future"):
        desk.add([("New", date.today() + timedelta(days=90), -5, "TESCO")], manager="North")


def test_erasure_spares_everyday_words_and_records_on_hold(desk, store):
    desk.add([row for client in "GAB" for row in weekly_shop(client)])
    desk.add([("G", "Grace Bond-Quillon", 5)], "client_id,name,aum")
    view = desk.run()
    names = {
        "Corporate bond portfolio": "Corporate bond portfolio",
        "Loan for Mrs Bond": "Loan for [erased]",
        "Quillon loan": "[erased] loan",
    }
    for name in names:
        change_catalogue(store, desk.id, None, Product(name=name, categories=("Cafe",)), "tester")
    made = {client: [decide(view, client, name, reason="Agreed.").id for name in names] for client in "AB"}
    add_note(store, desk.id, key_of(view, "B"), NoteKind.HOLD_PLACED, "A complaint", "tester")
    erase_client(store, desk.id, key_of(view, "G"), "tester")
    with store.transaction() as session:
        left = {
            c: [session.get_one(Decision, each).product["name"] for each in ids] for c, ids in made.items()
        }
    assert left == {"A": list(names.values()), "B": list(names)}
