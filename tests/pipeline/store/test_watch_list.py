import openpyxl
import pytest

from pipeline.concerns.model import Family, Kind
from pipeline.concerns.watch_list import Watched, WatchList
from pipeline.core.errors import InputError
from pipeline.intake.watch_list import Payee, checked_payee, read_payees
from pipeline.services.admin.erasure import erase_client
from pipeline.services.casework.cases import Entry
from pipeline.services.casework.watch_list import keep_off_list, stop_watching, watch
from pipeline.services.runs.replays import ENTRY_ERASED, MATCHES, replay_decision
from pipeline.store.kinds import Step
from pipeline.views.cases import cases
from pipeline.views.findings import Standing, client_findings
from pipeline.views.payees import all_payees
from pipeline.views.watch_list import offers, parties_paid, watch_list
from tests.books import casino_nights, day, decide, everything_in, key_of, weekly_shop
from tests.casework import add, review

NAMES = {
    "James Holloway": (
        ["Mr James A Holloway", "J Holloway", "Holloway J", "James Hollo", "Jamesholloway"],
        ["Jane Holloway", "K Holloway", "James Holland", "James", "Holloway", "James H"],
    ),
    "Holloway, James Andrew": (["James Holloway", "J A Holloway"], ["Andrew Holloway"]),
    "Darren Cole": (["D Cole", "Darren Cole Loan"], ["Darren Coleman"]),
    "Jürgen Müller": (["Juergen Mueller", "Jurgen Muller"], ["Jutta Muller"]),
    "The Apex Recovery Co. Ltd": (["Apex Recovery", "Apex Recov"], ["Apex Roofing", "Apex"]),
    "North Star Capital": (["North Star Capital Partners"], ["North Star Cafe"]),
}
NUMBERS = {
    "20-11-33 44556677": (
        ["TFR 201133 4455 6677", "TO 44556677 REF 12", "GB29 NWBK 2011 3344 5566 77"],
        ["30-99-10 44556677", "445566771", "4455667"],
    ),
    "GB29NWBK20113344556677": (["20-11-33 44556677"], ["20-11-34 44556677"]),
    "1234567": (["TO 01234567", "20-11-33 1234 567"], ["REF 991234567"]),
}


@pytest.mark.parametrize("listed", [*NAMES, *NUMBERS])
def test_what_an_entry_matches(listed):
    same, others = (NAMES | NUMBERS)[listed]
    entries = WatchList([Watched(1, listed, "") if listed in NAMES else Watched(1, "", listed)])
    match = entries.by_name if listed in NAMES else entries.by_number
    assert [each for each in same + others if match(each)] == same


@pytest.mark.parametrize(
    ("content", "payees"),
    [
        (
            b"Darren Cole\r\n\r\n4455 6677\r\nSmith, John\r\n",
            [("Darren Cole", ""), ("", "4455 6677"), ("Smith, John", "")],
        ),
        (
            "Payee name\tIBAN\nJürgen Müller\tDE89 3704 0044 0532 0130 00\n".encode("utf-16"),
            [("Jürgen Müller", "DE89 3704 0044 0532 0130 00")],
        ),
        (b"Our list;;\nAdded;Surname;First name;A/C no.\n01/02/2025;Br\xfcck;Eva;n/a\n", [("Eva Brück", "")]),
        (b"Darren Cole,20-11-33,44556677,02/03/2025,seen twice\n", [("Darren Cole", "20-11-33 44556677")]),
    ],
)
def test_files_as_people_save_them(tmp_path, content, payees):
    (tmp_path / "list").write_bytes(content)
    assert read_payees(tmp_path / "list", "list.csv") == payees


def test_a_workbook_gets_its_leading_zeros_back(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Watch list"], [], ["Name", "Sort code", "Account number"], ["Darren Cole", 40004, 1234567]):
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    assert read_payees(tmp_path / "list.xlsx", "list.xlsx") == [("Darren Cole", "040004 01234567")]


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"Name,Account\nAl Cole,\nBo Cole,2.01133E+13\n", "Line 3.*rounded"), (b"Name,Account\n", "no names")],
)
def test_a_bad_file_is_refused(tmp_path, content, why):
    (tmp_path / "list").write_bytes(content)
    with pytest.raises(InputError, match=why):
        read_payees(tmp_path / "list", "list.csv")


@pytest.mark.parametrize("typed", [(" ", ""), ("J", ""), ("", "1234"), ("", "20-11-33")])
def test_an_entry_that_would_match_too_much_is_refused(typed):
    with pytest.raises(InputError):
        checked_payee(*typed)


def concerns(view):
    return view.query(
        "SELECT * FROM concerns JOIN roster USING (client) WHERE family = $family ORDER BY client_id",
        family=Family.TO_SOMEONE,
    )


def test_from_a_confirmed_case_to_other_clients_and_through_removal_and_erasure(desk, store):
    desk.add(
        [row for client in ("A", "B", "C", "D") for row in weekly_shop(client)]
        + [("A", day(230 + 6 * n), -900 - 100 * n, "FPO JAMES HOLLOWAY") for n in range(6)]
        + [("B", day(-400), -20, "FPO HOLLOWAY J"), ("D", day(9), -35, "TFR 20-11-33 4455 6677")]
        + [("C", day(n), -20, text) for n, text in enumerate(["FPO JANE HOLLOWAY", "FPO J HOLLOWAY"])]
    )
    desk.add(
        [
            ("E", day(1), "Deposit", "Paid in", 9000),
            ("E", day(200), "Payment", "Payment to MR JAMES HOLLOWAY", -70),
        ],
        "client_id,date,type,description,amount,isin,security,quantity,price",
    )
    desk.add([("A", "Ann Lister"), ("D", "Dora Quillon")], "client_id,name")
    first = desk.run()
    case = review(first, "A", Entry(Step.NOTE, "Will call."), Kind.NEW_PAYEE)
    assert offers(first, cases(first)) == []
    add(first, "A", case, Step.CONFIRMED)
    first = desk.view(first.run)
    (offer,) = offers(first, cases(first))
    assert offer.payee == ("James Holloway", "")

    payees = [offer.payee, Payee("JAMES  HOLLOWAY"), Payee("Quillon, Dora", "201133 44556677")]
    assert [watch(store, desk.id, payees, "tester") for _ in range(2)] == [2, 0]
    assert desk.view(first.run).of_book.unanalysed == ["changes to the watch list"]
    second = desk.run()
    found = concerns(second)
    assert list(zip(found.client_id, found.kind, strict=True)) == [
        ("A", Kind.NEW_PAYEE),
        *((client, Kind.WATCHED) for client in "BDE"),
    ]
    assert set(found.state) == {"open"} and found.reason.str.endswith("on the firm’s watch list").all()
    assert client_findings(second, key_of(second, "A"))[0].standing == Standing.IN_HAND
    assert offers(second, cases(second)) == [] and len(concerns(desk.view(first.run))) == 1
    by_name, by_number = (decide(second, client) for client in "BD")

    erase_client(store, desk.id, key_of(second, "A"), "tester")
    (entry,) = (each for each in watch_list(second.of_book) if not each.number)
    stop_watching(store, desk.id, entry.id, "tester")
    found = concerns(desk.run()).set_index("client_id")
    assert found.state.to_dict() == {"B": "resolved", "D": "open", "E": "resolved"}
    assert found.change["B"] == found.change["E"] == "Lapsed"
    assert [replay_decision(store, desk.id, each.id, "tester") for each in (by_name, by_number)] == [
        MATCHES
    ] * 2

    erase_client(store, desk.id, key_of(second, "D"), "tester")
    assert watch_list(second.of_book) == []
    assert "quillon" not in everything_in(store.home)


def test_a_replay_says_when_its_entry_has_been_erased(desk, store):
    desk.add([*weekly_shop("A"), *weekly_shop("B"), ("B", day(250), -20, "FPO DARREN COLE")])
    desk.add([("A", "Darren Cole")], "client_id,name")
    watch(store, desk.id, [Payee("Mr Darren Cole")], "tester")
    view = desk.run()
    decision = decide(view, "B")
    erase_client(store, desk.id, key_of(view, "A"), "tester")
    verdict = replay_decision(store, desk.id, decision.id, "tester")
    assert verdict.startswith("Matches as far as") and verdict.endswith(ENTRY_ERASED)


def test_a_watched_bookmaker_is_a_second_concern_beside_heavy_gambling(desk, store):
    desk.add(weekly_shop("A") + casino_nights("A", [270, 272, 275]))
    review(desk.run(), "A")
    watch(store, desk.id, [Payee("Grosvenor Casino")], "tester")
    view = desk.run()
    assert {(each.now.kind, each.standing) for each in client_findings(view, key_of(view, "A"))} == {
        (Kind.GAMBLING, Standing.IN_HAND),
        (Kind.WATCHED, Standing.NEW),
    }
    assert decide(view, "A").answer == "Do not promote"


def test_a_dismissed_payee_is_not_offered_or_watched_but_can_still_be_added(desk, store):
    paid = [("A", day(230 + 6 * n), -900 - 100 * n, "FPO JAMES HOLLOWAY") for n in range(6)]
    desk.add(weekly_shop("A") + paid)
    review(view := desk.run(), "A", Entry(Step.CONFIRMED), Kind.NEW_PAYEE)
    (offer,) = offers(view, cases(view))
    keep_off_list(store, desk.id, offer.payee, "tester")
    view = desk.view(view.run)
    assert offers(view, cases(view)) == watch_list(view.of_book) == view.of_book.unanalysed == []
    assert watch(store, desk.id, [offer.payee], "tester") == 1


def test_an_entry_leads_to_the_page_of_each_named_party_that_it_matched(desk, store):
    texts = ["FPO DARREN COLE", "FPO B SMITH 20-11-33 44556679", "TFR 20-11-33 44556677"]
    desk.add(weekly_shop("A") + [("A", day(9), -35, text) for text in texts])
    payees = [Payee("D Cole"), Payee("", "44556679"), Payee("", "44556677"), Payee("Never Paid")]
    watch(store, desk.id, payees, "tester")
    view = desk.run()
    pages = {each["subject"]: each["name"] for each in all_payees(view).to_pylist()}
    paid = [parties_paid(view).get(each.id, {}) for each in reversed(watch_list(view.of_book))]
    assert [[pages[str(id)] for id in own] for own in paid] == [["Darren Cole"], ["B Smith"], [], []]
