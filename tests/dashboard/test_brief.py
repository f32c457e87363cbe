import io
import json
import re

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pypdf import PdfReader

from dashboard.reports.brief import REFUNDS, brief_contents, meeting_brief
from pipeline.core.category_names import SCORED
from pipeline.core.locales import in_locale
from pipeline.simulation.private_bank import PrivateBank
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from tests.books import Desk, casino_nights, day, key_of, weekly_shop


def brief_of(view, client_id):
    (page,) = PdfReader(io.BytesIO(meeting_brief(ClientView.open(view, key_of(view, client_id))))).pages
    return " ".join(page.extract_text().split())


def test_it_says_what_changed_and_holds_no_score_flag_or_other_client(desk):
    returned = [("A", day(240), -900, "CURRYS"), ("A", day(245), 900, "CURRYS")]
    desk.add(
        weekly_shop("A")
        + [("A", day(n), -400, "WAGAMAMA") for n in (250, 252, 255)]
        + returned
        + weekly_shop("Other", days=range(280))
    )
    desk.add([("A", "Zoë #set *Brontë* <b>", 5), ("Other", "Zarathand", 6)], "client_id,name,aum")
    text = brief_of(desk.run(), "A")
    assert "Zoë #set *Brontë* <b>" in text and "31 Aug to 30 Nov 2025" in text
    assert "You spent £835 a month, against £435" in text
    assert "Restaurant: £400 a month, after nothing before." in text and "Supermarket:" not in text
    assert not re.search("score|concern|habit|risk|severity|high|clear|heavy|Zarathand", text, re.IGNORECASE)


@pytest.mark.parametrize(
    ("days", "said"),
    [
        (range(266, 280, 7), "You spent £200. "),
        (range(182, 280, 7), "not yet enough history"),
        (range(0, 190, 7), "Nothing moved"),
    ],
)
def test_a_short_or_lapsed_history_invents_no_change(desk, days, said):
    desk.add(weekly_shop("A", days=days) + weekly_shop("Other", days=range(280)))
    text = brief_of(desk.run(), "A")
    assert said in text and "went on" not in text


@in_locale("en_US")  # Letter is shorter than A4.
def test_the_fullest_brief_is_one_page(desk):
    rows = [
        ("A", day(n), -(5000 if (n > 190) == (at % 2) else 10), name, name)
        for at, name in enumerate([*SCORED, ""])
        for n in range(0, 280, 7)
    ]
    desk.add(rows, "client_id,date,amount,merchant,category")
    desk.add([("A", "Wilhelmina " * 40, 5)], "client_id,name,aum")
    assert "Everything else" in brief_of(desk.run(), "A")


def spending_of(view, client_id):
    return brief_contents(ClientView.open(view, key_of(view, client_id)))["spending"]


def amount(text):
    return float(re.sub(r"[^-\d.]", "", text.replace("−", "-")) or 0)


def assert_lines_add_up(view):
    briefs = {each: spending_of(view, each) for each in view.query("FROM roster").client_id}
    for client, brief in briefs.items():
        (flow,) = [amounts for name, *amounts in brief["flows"] if name == "Spending"]
        assert brief["sum"] == flow and flow[0] in brief["total"], client
        for period, total in zip(("now", "before"), flow, strict=True):
            assert sum(amount(row[period]) for row in brief["rows"]) == amount(total), client
    return briefs


def test_every_simulated_clients_lines_add_up_to_their_totals(desk, tmp_path):
    rows = pa.concat_tables(PrivateBank(12, seed=3).statements())
    columns = ["client_id", "account", "date", "description", "amount", "balance"]
    pq.write_table(rows.select(columns), tmp_path / "bank.parquet")
    desk.add_file(tmp_path / "bank.parquet")
    assert len(assert_lines_add_up(desk.run())) >= 12


@pytest.mark.parametrize(("book", "currency"), [("uk", "GBP"), ("us", "USD"), ("uneven", "GBP")])
def test_every_awkward_clients_lines_add_up_to_their_totals(store, tmp_path, shared, book, currency):
    desk = Desk(store, tmp_path, currency=currency)
    for table in ("transactions", "clients"):
        desk.add_file(shared / f"data/awkward_clients/{book}_{table}.csv")
    assert len(assert_lines_add_up(desk.run())) >= 4


def test_a_refund_with_no_purchase_has_a_line(desk):
    desk.add([*weekly_shop("A", days=range(0, 280, 3)), ("A", day(250), 600, "HMRC TAX REFUND")])
    last = assert_lines_add_up(desk.run())["A"]["rows"][-1]
    assert (last["heading"], last["now"]) == (REFUNDS, "−£200")


def test_a_mortgage_whose_text_changed_is_no_change(desk):
    dates = pd.date_range(day(0), day(279), freq="MS").date
    texts = ["DD HALIFAX MORTGAGE"] * (len(dates) - 3) + ["DD HALIFAX 4471822"] * 3
    desk.add(weekly_shop("A") + [("A", date, -900, text) for date, text in zip(dates, texts, strict=True)])
    view = desk.run()
    brief = spending_of(view, "A")
    assert brief["changes"] == ["Nothing moved by much."]
    assert [brief["rows"][0][name] for name in ("heading", "now", "before")] == ["Mortgage", "£900", "£900"]
    finances = Finances(ClientView.open(view, key_of(view, "A")))
    assert set(finances.totals.heading) == {"Mortgage", "Supermarket"}
    assert finances.new_since and len(finances.payees) == 3 and not finances.payees.is_new.any()


PRIVATE = [
    "THE PRIORY HOSPITAL",
    "HARLEY FERTILITY CLINIC",
    "BARCHESTER CARE HOME",
    "LOWELL PORTFOLIO DEBT RECOVERY",
    "STEPCHANGE",
    "LENDING STREAM",
    "UNPAID ITEM FEE",
    "IRWIN MITCHELL SOLICITORS",
    "CHILD MAINTENANCE SERVICE",
    "BET365",
    "ST MARYS CHURCH",
    "THE LABOUR PARTY",
    "CONSERVATIVE PARTY",
    "UNITE THE UNION",
    "BRIGHT HORIZONS NURSERY",
    "BUPA CENTRAL AC",
    "AXA PPP HEALTHCARE",
    "VITALITY HEALTH",
    "AVIVA HEALTH INSURANCE",
]


def test_a_private_matter_is_in_no_heading_line_change_or_question(desk):
    rows = weekly_shop("Bettor") + casino_nights("Bettor", [250, 252, 255])
    for at, text in enumerate(PRIVATE):
        rows += weekly_shop(f"C{at}") + [(f"C{at}", day(n), -450, f"DD {text}") for n in range(185, 280, 30)]
    desk.add(rows)
    view = desk.run()
    plain = {"Supermarket", "Personal care", "Professional fees", "Charity", "Other", "Uncategorised"}
    shown = {}
    for client, text in [("Bettor", "CASINO"), *((f"C{at}", text) for at, text in enumerate(PRIVATE))]:
        brief = spending_of(view, client)
        said = json.dumps([brief["changes"], brief["questions"]])
        told = [row["heading"] for row in brief["rows"] if row["heading"] not in plain]
        told += [name for name, *_ in brief["streams"] if name != "Tesco"]
        if told := told + re.findall("went on|a month", said):
            shown[text] = told
    assert shown == {}
