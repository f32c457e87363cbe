"""A correction from its preview to its erasure."""

import pytest

from pipeline.core.errors import InputError, NotFound
from pipeline.services.admin.erasure import erase_client
from pipeline.services.casework.cases import Entry
from pipeline.services.casework.corrections import (
    Change,
    make_correction,
    of_bank_category,
    of_party,
    preview_correction,
    undo_correction,
)
from pipeline.services.runs import correction_trials, making
from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.services.uploads.moving import merge_clients, move_account
from pipeline.store.kinds import Role, Step
from pipeline.views.case_queues import queues
from pipeline.views.cases import cases
from pipeline.views.client import ClientView
from pipeline.views.parties import find_parties, unknown_parties
from pipeline.views.viewer import Viewer
from tests.books import casino_nights, day, decide, everything_in, key_of, weekly_shop
from tests.casework import review
from tests.copies import filled_once
from tests.pipeline.store.test_small_changes import assert_same, everything

FIRM, CASINO = "FPO QUORVEX HOLDINGS", "GROSVENOR CASINO"
NORTH = Viewer("north", "North", Role.MANAGER)


@pytest.fixture
@filled_once
def view(desk):
    rows = [*weekly_shop("A"), *weekly_shop("B"), *casino_nights("A", [250, 252, 255])]
    rows += [
        ("A", day(100), -20_000, FIRM),
        ("A", day(120), 500, f"REFUND {FIRM[4:]}"),
        ("B", day(9), -70, FIRM),
    ]
    desk.add(rows)
    desk.add([("A", "Ann Lister", "North", 5), ("B", "Bo Haddad", "South", 7)], "client_id,name,manager,aum")
    return desk.run()


def row_of(view, client_id, text):
    found = "SELECT row FROM transactions WHERE client = $key AND text = $text ORDER BY row"
    return view.records(found, key=key_of(view, client_id), text=text)[0]["row"]


def asked(view, client_id, text, **change):
    return of_party(
        ClientView.open(view, key_of(view, client_id)), row_of(view, client_id, text), Change(**change)
    )


def spending(view, client_id):
    total = "SELECT sum(spending) AS total FROM months WHERE client = $key"
    return view.records(total, key=key_of(view, client_id))[0]["total"]


def open_concerns(view):
    return view.query("FROM concerns WHERE state = 'open'").kind.tolist()


def test_the_preview_says_what_the_run_then_does_and_an_undo_restores_it(desk, view):
    north = desk.view(view.run, NORTH)
    effect = preview_correction(north, correction := asked(north, "A", FIRM, label="Own account"))
    assert (effect.clients, effect.paid, effect.received) == (1, (1, 20_000), (1, 500))
    assert not desk.view(view.run).of_book.corrections
    make_correction(north, correction)
    assert desk.view(view.run).of_book.unanalysed == ["corrections"]
    after = desk.run()
    assert effect.figures == {"spending": ((spending(view, "A"), spending(after, "A")),) * 2}
    assert (spending(after, "A"), spending(after, "B")) == (5200, spending(view, "B"))
    undo_correction(north, correction.id)
    assert spending(desk.run(), "A") == spending(view, "A")
    with pytest.raises(NotFound, match="undone already"):
        undo_correction(north, correction.id)


def test_refunds_are_counted_apart_and_a_large_reach_is_said(view, monkeypatch):
    correction = asked(view, "A", FIRM, label="Travel", is_for_book=True)
    effect = preview_correction(view, correction)
    assert (effect.clients, effect.paid, effect.refunded, effect.figures) == (2, (2, 20_070), (1, 500), {})
    monkeypatch.setattr(correction_trials, "MOST_TRIED", 1)
    assert vars(preview_correction(view, correction)).items() >= {"reached": 2, "tried": 1}.items()


def test_next_months_file_is_corrected_and_small_runs_end_as_a_whole_one_does(desk, view, monkeypatch):
    make_correction(view, asked(view, "A", FIRM, label="Investments", name="Her portfolio"))
    desk.run()
    desk.add([("A", day(279), -9000, "BILL PAYMENT TO QUORVEX HOLDINGS LTD REF 88213")])
    view = desk.run()
    (new,) = view.records("SELECT party, flow FROM transactions WHERE amount = 9000")
    assert new == {"party": "Her portfolio", "flow": "To investments"}
    make_correction(
        view, merge := asked(view, "B", FIRM, into=row_of(view, "B", "TESCO STORES"), is_for_book=True)
    )
    view = desk.run()
    # Only B's payment joins the 80 at Tesco, since A's own correction outranks the book's.
    assert find_parties(view, "tesco")["transactions"].to_pylist() == [81]
    make_correction(view, asked(view, "B", FIRM, name="A kiosk", splits=True))
    desk.run()
    undo_correction(view, merge.id)
    in_steps = everything(desk.run())
    monkeypatch.setattr(making, "earlier_run", lambda *_: None)
    assert_same(in_steps, everything(desk.run()))


@pytest.mark.parametrize("has_case", [False, True])
def test_compliance_is_told_of_a_concern_that_a_correction_takes_away(desk, view, has_case):
    if has_case:
        review(view, "A", Entry(Step.NOTE, "Looking into it"))
    north = desk.view(view.run, NORTH)
    assert make_correction(north, asked(north, "A", CASINO, name="The club")) == 0
    correction = asked(north, "A", CASINO, label="Own account")
    assert preview_correction(north, correction).lost.kind.tolist() == ["Heavy gambling"]
    assert make_correction(north, correction) == 1
    after = desk.run()
    (case,) = queues(after, cases(after))["escalated"]
    assert "Heavy gambling" not in open_concerns(after) and len(cases(after)) == 1
    assert case.escalation.actor == "north" and "Their own account" in case.escalation.note


def test_a_concern_that_a_label_brings_is_previewed_and_undoing_it_goes_to_compliance(desk):
    desk.add([*weekly_shop("A"), *[("A", day(n), -400, "CARD PAYMENT TO XQZV") for n in (250, 252, 255)]])
    view = desk.run()
    correction = asked(view, "A", "CARD PAYMENT TO XQZV", label="Gambling")
    assert preview_correction(view, correction).gained.kind.tolist() == ["Heavy gambling"]
    make_correction(view, correction)
    assert "Heavy gambling" in open_concerns(desk.run())
    assert undo_correction(view, correction.id) == 1


def test_a_manager_corrects_and_sees_only_their_own_clients(desk, view):
    make_correction(view, theirs := asked(view, "B", FIRM, label="Tax"))
    make_correction(view, for_all := asked(view, "B", "TESCO STORES", label="Cafe", is_for_book=True))
    north = desk.view(view.run, NORTH)
    assert [each.id for each in north.of_book.corrections] == [for_all.id]
    for correction in (theirs, for_all):
        with pytest.raises(NotFound):
            undo_correction(north, correction.id)
    with pytest.raises(InputError, match="Only an admin"):
        make_correction(north, asked(north, "A", FIRM, label="Tax", is_for_book=True))
    with pytest.raises(NotFound):
        asked(north, "A", FIRM, into=row_of(view, "B", "TESCO STORES"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "  "}, "Choose what it is"),
        ({"label": "Pay"}, "from the list"),
        ({"label": "Nonsense"}, "from the list"),
        ({"name": "x" * 81}, "up to 80"),
        ({"label": "Tax", "splits": True}, "name of its own"),
    ],
)
def test_what_makes_no_sense_is_refused(view, change, message):
    with pytest.raises(InputError, match=message):
        asked(view, "A", FIRM, **change)


def test_a_decision_is_replayed_under_the_corrections_of_its_run_even_after_a_merge(desk, store, view):
    make_correction(view, correction := asked(view, "A", CASINO, label="Restaurant"))
    decision = decide(desk.run(), "A")
    merge_clients(store, desk.id, "A", "B", "tester")
    view = desk.run()
    assert "Heavy gambling" not in open_concerns(view)
    undo_correction(view, correction.id)
    desk.run()
    assert replay_decision(store, desk.id, decision.id, "tester") == MATCHES


def test_erasure_takes_their_corrections_and_their_words_in_the_books(desk, store, view):
    desk.add([("A", day(7), -5, f"{FIRM} FOR WILHELMINA")])
    view = desk.run()
    make_correction(view, asked(view, "A", "TESCO STORES", name="Aunt Philippa"))
    make_correction(view, asked(view, "A", CASINO, label="Restaurant", is_for_book=True))
    make_correction(view, asked(view, "A", f"{FIRM} FOR WILHELMINA", label="Tax", is_for_book=True))
    make_correction(view, asked(view, "B", "TESCO STORES", name="Shop of Ann Lister"))
    erase_client(store, desk.id, key_of(view, "A"), "tester")
    left = everything_in(store.home)
    assert not [word for word in ("philippa", "grosvenor", "wilhelmina", "ann lister") if word in left]
    assert desk.run().records("SELECT kind FROM transactions WHERE amount = 70") == [{"kind": "Tax"}]


def test_erasure_reaches_a_correction_made_on_an_account_before_it_was_moved(desk, store):
    rows = [(*row, "33334444") for row in weekly_shop("A")] + [("B", day(9), -5, "BOOTS", "55556666")]
    desk.add([*rows, ("A", day(9), -90, FIRM, "11112222")], "client_id,date,amount,merchant,account")
    make_correction(view := desk.run(), asked(view, "A", FIRM, label="Tax"))
    move_account(store, desk.id, "11112222", "B", "tester")
    erase_client(store, desk.id, key_of(view, "B"), "tester")
    assert "quorvex" not in everything_in(store.home)


def test_the_queue_holds_unknown_parties_by_money_until_they_are_labelled(desk, view):
    desk.add(
        [("B", day(n), -900 - n, f"CHEQUE 00104{n}") for n in (1, 2)]
        + [("B", day(5), 3000, "FPI ZEBRIL LTD")]
    )
    queue = unknown_parties(view := desk.run()).to_pandas()
    assert queue.text.tolist() == [FIRM, "FPI ZEBRIL LTD", "CHEQUE 001042"]
    assert (queue.clients[0], queue.client[0]) == (2, key_of(view, "A"))
    assert unknown_parties(desk.view(view.run, NORTH))["clients"].to_pylist() == [1]
    make_correction(view, asked(view, "A", FIRM, label="Tax", is_for_book=True))
    assert FIRM not in unknown_parties(desk.run())["text"].to_pylist()


def test_a_banks_category_is_mapped_and_a_row_with_no_text_is_corrected(desk):
    rows = [("A", day(n), -50, name) for n in range(0, 280, 7) for name in ("Qzx", "Vzq")]
    desk.add(rows, "client_id,date,amount,category", columns={"category": "category"})
    view = desk.run()
    mapping = of_bank_category(view, "Qzx", "Cafe")
    assert preview_correction(view, mapping).paid == (40, 2000)
    make_correction(view, mapping)
    (payment, *_) = view.records("SELECT client, row FROM transactions WHERE file_category = 'Vzq'")
    make_correction(
        view, of_party(ClientView.open(view, payment["client"]), payment["row"], Change("Own account"))
    )
    found = desk.run().query("SELECT DISTINCT file_category, category, flow FROM transactions ORDER BY ALL")
    assert found.to_numpy().tolist() == [["Qzx", "Cafe", "Spending"], ["Vzq", "Transfer", "Own transfer"]]
    make_correction(view, of_bank_category(view, "Qzx", "Transfer"))
    assert spending(desk.run(), "A") == 0


def test_a_case_opened_by_a_correction_for_the_book_quotes_no_other_client(desk, view):
    desk.add([("B", day(9), -5, f"{CASINO} FOR WILHELMINA")])
    view = desk.run()
    change = {"label": "Restaurant", "name": "Club of Bo", "is_for_book": True}
    assert make_correction(view, asked(view, "B", f"{CASINO} FOR WILHELMINA", **change)) == 1
    (case,) = cases(desk.run())
    assert case.escalation.note == "A correction takes this concern away. For the whole book: Restaurant."


def test_a_cheque_that_its_bank_has_given_a_category_is_corrected(desk):
    desk.add([("A", day(9), -900, "CHEQUE 001041", "Qzx")], "client_id,date,amount,merchant,category")
    view = desk.run()
    assert preview_correction(view, asked(view, "A", "CHEQUE 001041", label="Tax")).paid == (1, 900)
