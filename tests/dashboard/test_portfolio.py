"""What a manager sees of a portfolio, on its tab and everywhere else."""

import io
import re
from zipfile import ZipFile

import dash
import pytest
from pypdf import PdfReader

from dashboard.links import finding_link
from dashboard.reports.brief import meeting_brief
from dashboard.reports.client_record import client_record
from dashboard.reports.evidence import evidence_pack
from dashboard.reports.portfolio_wording import steps_of_the_year
from dashboard.reports.then_and_now import then_and_now
from pipeline.concerns.model import Kind
from pipeline.core.activity import AssetClass
from pipeline.core.flows import Flow
from pipeline.core.locales import in_locale
from pipeline.services.admin.policy import current_policy
from pipeline.services.admin.users import add_user
from pipeline.store.kinds import Role
from pipeline.views.activity import Topic, on_topic
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from pipeline.views.findings import client_findings
from pipeline.views.household import rest_of_household
from pipeline.views.portfolio import Portfolio
from pipeline.views.viewer import Viewer
from pipeline.views.worklist import WorkFilter, at_stake, work_items
from tests.books import day, decide, key_of, weekly_shop
from tests.copies import filled_once
from tests.dashboard.firm import as_text, request_for, server_callbacks, signed_in
from tests.dashboard.test_overview import client_of, open_folds, parts_of, words
from tests.portfolios import ACTIVITY as TRADES
from tests.portfolios import WEEKDAYS, account, in_and_out

ACTIVITY = "client_id,account,date,type,description,symbol,security,quantity,price,commission,amount"
HOLDINGS = "client_id,account,date,symbol,security,quantity,price,value"
NAMES = {"WRLD": "World Equity Index Fund", "GILT": "Gilt Bond Fund", "LIST": "Lister Brewing PLC"}
LAST = 277
FILLED = ("activity", "holdings", "heatmap-title")


def cash(client, account, number, kind, amount, text=""):
    return client, account, day(number), kind, text or kind, "", "", "", "", "", amount


def trade(client, account, number, symbol, quantity, price, commission=0):
    side, amount = "Buy" if quantity > 0 else "Sell", -quantity * price - commission
    return (
        client,
        account,
        day(number),
        side,
        side,
        symbol,
        NAMES[symbol],
        abs(quantity),
        price,
        commission,
        amount,
    )


def held(client, account, symbol, quantity, price=1, number=LAST):
    name, units = (NAMES[symbol], (quantity, price)) if symbol else ("Cash", ("", ""))
    return client, account, day(number), symbol, name, *units, quantity * price


# Ann and Bob each have an ISA, and share the account 900. Ann passes him 5,000. Cy sells up and pays someone new.
ROWS = [
    cash("A", "ISA", -200, "Deposit", 110_000),
    trade("A", "ISA", -199, "WRLD", 1000, 100),
    cash("A", "ISA", 20, "Dividend", 1500),
    cash("A", "ISA", 30, "Fee", -400),
    cash("A", "ISA", 31, "Tax", -100),
    trade("A", "ISA", 40, "WRLD", -100, 110, 10),
    cash("A", "ISA", 50, "Withdrawal", -5000),
    cash("A", "ISA", 60, "Withdrawal", -3000),
    cash("A", "SIPP", 60, "Deposit", 3000),
    cash("B", "ISA", -200, "Deposit", 20_000),
    trade("B", "ISA", -199, "WRLD", 200, 100),
    cash("B", "ISA", 51, "Deposit", 5000),
    *(cash(client, "900", -200, "Deposit", 50_000) for client in "AB"),
    *(trade(client, "900", -199, "GILT", 5000, 10) for client in "AB"),
    cash("C", "333", -200, "Deposit", 400_000),
    trade("C", "333", -199, "WRLD", 4000, 100),
    trade("C", "333", 247, "WRLD", -1000, 120),
    cash("C", "333", 252, "Payment", -120_000, "Payment to DARREN COLE"),
]
HELD = [
    held("A", "ISA", "WRLD", 900, 120),
    held("A", "ISA", "", 13_990),
    held("A", "SIPP", "", 3000),
    held("B", "ISA", "WRLD", 200, 120),
    held("B", "ISA", "", 5000),
    *(held(client, "900", "GILT", 5000, 10) for client in "AB"),
    held("C", "333", "WRLD", 3000, 120),
]
TABLE = [
    ("A", "Ann Lister", "North", "H1", 999_000, "Growth"),
    ("B", "Bob Walker", "South", "H1", 1000, "Growth"),
    ("C", "Cy Young", "North", "H2", 5000, "Cautious"),
]


def add(desk, rows=ROWS, holdings=HELD):
    for lines, header in ((rows, ACTIVITY), (holdings, HOLDINGS)):
        if lines:
            desk.add(lines, header)
    desk.add(TABLE, "client_id,name,manager,household,aum,risk_profile")


@pytest.fixture
@filled_once
def book(desk):
    add(desk)
    return desk.run()


class Page:
    """What a browser would be sent, with the callbacks that fill a client's page."""

    def __init__(self, view, path, query="", user=None, presenting=False):
        self.web = signed_in(view.store, user)
        if presenting:
            self.web.post("/presenter", data={"on": "true"})
        self.values = {
            "_pages_location.pathname": path,
            "_pages_location.search": f"?book={view.book.id}&{query}",
            "heatmap-view": "money",
            "redraw": None,
        }
        self.sent = [self.ask("_pages_content")]
        self._take_values()
        self.sent += open_folds(self)
        ids = self._take_values()
        self.sent += [self.ask(f"{id}.") for id in FILLED if id in ids]
        self.text = " ".join(words(self.sent).split())

    def _take_values(self):
        ids = {each["id"]: each for each in parts_of(self.sent) if isinstance(each.get("id"), str)}
        self.values = {id: each["data"] for id, each in ids.items() if "data" in each} | self.values
        return ids

    @classmethod
    def of(cls, view, client_id, query="tab=portfolio", **others):
        return cls(view, f"/clients/{key_of(view, client_id)}", query, **others)

    def ask(self, output, **values):
        name, entry = next(each for each in server_callbacks(self.web).items() if output in each[0])
        return self.web.post(
            "/_dash-update-component", json=request_for(name, entry, self.values | values)
        ).json


def text_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def household_of(client):
    return Portfolio(client, rest_of_household(client))


def test_the_years_steps_add_up_and_the_activity_behind_each_figure_comes_to_it(book):
    ann = client_of(book, "A")
    assert [(name, amount) for name, amount, _ in steps_of_the_year(Portfolio(ann))] == [
        ("Value on 28 Nov 2024", "£160,000"),
        ("Taken out", "−£5,000"),
        ("Dividends and interest", "+£1,500"),
        ("Fees and commission", "−£410"),
        ("Tax", "−£100"),
        ("Changes in prices", "+£19,000"),
        ("Value on 28 Nov 2025", "£174,990"),
    ]
    for portfolio in (Portfolio(ann), household_of(ann), Portfolio(client_of(book, "C"))):
        topics = {
            "deposits": Topic.IN,
            "withdrawals": Topic.OUT,
            "income": Topic.INCOME,
            "costs": Topic.COSTS,
        }
        for figure, topic in topics.items():
            rows = on_topic(portfolio, topic)
            assert abs(rows.amount[portfolio.year.holds(rows)].sum()) == portfolio.figures[figure], figure


def test_a_household_counts_a_joint_account_once_and_nothing_that_passes_within_it(book, desk):
    for viewer in (Viewer("tester"), Viewer("tester", presenting=True)):
        ann = ClientView.open(desk.view(book.run, viewer), key_of(book, "A"))
        home = household_of(ann)
        assert [each["value"] for each in home.parts] == [174_990, 79_000]
        assert home.figures["value"] == home.holdings.value.sum() == 203_990
        assert Finances(ann, home.others).assets == 203_990
        assert (home.figures["deposits"], home.figures["withdrawals"]) == (0, 0)
        assert home.figures["return"] == pytest.approx(203_990 / 180_000 - 1)
        assert len(home.activity) == 14 and home.activity.account.nunique() == 4


def test_a_manager_who_may_not_see_every_member_gets_no_household(book, store):
    add_user(store, "North", Role.MANAGER, None, None, "tester")
    text = Page.of(book, "A", "tab=portfolio&show=household", user="North").text
    assert "worth £174,990" in text and not re.search("Bob|Household|household’s", text)


def test_a_portfolio_alone_leads_the_overview_with_no_talk_of_spending(book):
    for client in "AC":  # A payment out of a portfolio is no bank statement.
        text = Page.of(book, client, "tab=spending").text
        assert "The portfolio is worth" in text and "Overview Portfolio Transactions Products" in text
        assert not re.search("Spending|no transactions|Month by month", text)


def test_with_statements_too_a_withdrawal_counts_once_and_assets_are_the_portfolios(desk):
    add(desk)
    desk.add([*weekly_shop("A", days=range(-100, 278, 7)), ("A", day(51), 5000, "TRANSACT WITHDRAWAL")])
    view = desk.run()
    finances, text = Finances(client_of(view, "A")), Page.of(view, "A", "").text
    assert finances.assets == 174_990 and finances.total(Flow.FROM_INVESTMENTS)[0] == 5000
    assert finances.total(Flow.INCOME)[0] == 0 and "dividends and fees are not in income" in text
    assert "£174,990 to draw on" in text and "Portfolio Spending Transactions Products" in text
    assert "There are no bank statements for Bob Walker" in Page.of(view, "B", "show=household").text
    portfolio, spending = text_of(meeting_brief(finances.client))
    assert "Your portfolio is worth £174,990" in portfolio and "You spent" in spending


def test_the_mix_is_set_against_the_profile(book):
    assert "Risk class 4 of 7, within the profile" in Page.of(book, "A").text
    assert "Risk class 6 of 7, where the profile allows 3" in Page.of(book, "C").text


@pytest.mark.parametrize(
    ("rows", "holdings", "said", "unsaid"),
    [
        (None, HELD, "Add an activity file", "Not known"),
        (ROWS[2:], None, "Add a holdings file", "The mix"),
        (
            ROWS,
            [*HELD, held("A", "ISA", "WRLD", 600, 110, 100)],
            "do not add up to the activity",
            "Money put in",
        ),
        (ROWS, HELD, "The files give few prices", "days old"),
        (ROWS, None, "days old", "From the holdings"),
    ],
)
def test_what_cannot_be_known_is_said_with_the_file_that_would_give_it(
    desk, caplog, rows, holdings, said, unsaid
):
    add(desk, rows, holdings)
    desk.add([cash("C", "333", 276, "Interest", 1)], ACTIVITY)
    view = desk.run()
    text = Page.of(view, "A").text
    assert said in text and unsaid not in text
    assert "The household’s portfolio" in Page.of(view, "A", "tab=portfolio&show=household").text
    assert len(text_of(meeting_brief(client_of(view, "A")))) == 1 and evidence_pack(client_of(view, "A"))
    assert not caplog.records


def test_a_concern_opens_at_its_activity_and_is_in_the_evidence_but_not_the_brief(book):
    cy = client_of(book, "C")
    (sent,) = (each for each in client_findings(book, cy.key) if each.now.kind == Kind.SOLD_AND_SENT)
    text = Page(book, *finding_link(book, sent).split("?")).text
    assert "2 entries, £120,000 sold, £120,000 out" in text and "Payment to DARREN COLE" in text
    pack = " ".join(text_of(evidence_pack(cy)))
    assert "Sold 1,000 at £120.00" in pack and "Darren Cole £120,000 in 1 payment" in pack
    (brief,) = text_of(meeting_brief(cy))
    assert "worth £360,000" in brief and not re.search("darren|concern|risk|profile|score|spent", brief, re.I)


def test_no_more_than_the_portfolio_is_at_stake_in_heavy_trading(desk):
    desk.add([*account("T", 100_000), *in_and_out("T", WEEKDAYS, 50_000)], TRADES)
    items = work_items(desk.run(), WorkFilter())
    assert at_stake(items) == pytest.approx(100_000, abs=2)


def test_a_corrected_class_is_a_new_policy_version_that_then_and_now_shows(book, desk, store):
    decision = decide(book, "C")
    page = Page.of(book, "C")
    page.ask("asset-class-save", **{"asset-class-save": "WRLD", "asset-class-choice": "Bond fund"})
    assert current_policy(store, desk.id).asset_classes == {"WRLD": AssetClass.BOND_FUND}
    assert set(Portfolio(client_of(desk.run(), "B")).mix.index) == {"Bond fund", "Cash"}
    assert ["Mix", "Equity fund 100%", "Bond fund 100%"] in then_and_now(
        client_of(desk.view(book.run), "C"), decision
    )
    assert "The portfolio is worth £360,000" in Page.of(book, "C", f"decision={decision.id}").text

    before = current_policy(store, desk.id)
    for instrument, chosen in (("NONE", "Cash"), ("GILT", "Gold")):
        Page.of(book, "C").ask(
            "asset-class-save", **{"asset-class-save": instrument, "asset-class-choice": chosen}
        )
    assert current_policy(store, desk.id) == before


def test_presenter_mode_hides_accounts_and_securities_even_in_a_sentence(desk):
    add(desk, holdings=[*HELD, held("A", "Lister Trust", "LIST", 9000, 100)])
    view = desk.run()
    assert "in “Lister Brewing PLC”" in Page.of(view, "A", "").text
    for query in ("", "tab=portfolio", "tab=portfolio&show=household"):
        page = Page.of(view, "A", query, presenting=True)
        assert "is worth" in page.text and not re.search("Lister|Walker|ISA|SIPP|WRLD|Gilt", str(page.sent))


def test_everything_held_includes_the_portfolio(book):
    with ZipFile(io.BytesIO(client_record(client_of(book, "C")))) as record:
        files = {name: record.read(name).decode() for name in record.namelist()}
    assert all("360000" in files[f"run-1/{name}.csv"] for name in ("portfolios", "holdings", "valuations"))
    assert "World Equity" in files["upload-1/transactions.csv"] and "Gilt" not in str(files)


@in_locale("en_US")  # Letter is shorter than A4.
def test_the_fullest_portfolio_fits_one_page_of_the_brief(desk):
    kinds = [*(each for each in AssetClass if each != AssetClass.CASH)] * 3
    rows = [
        (
            "A",
            "ISA",
            day(LAST),
            f"S{at}",
            f"{at} NORTHVALE WORLDWIDE EMERGING MARKETS " * 3,
            1,
            1e6,
            1e6,
            kind,
        )
        for at, kind in enumerate(kinds)
    ]
    desk.add(ROWS[:9], ACTIVITY)
    desk.add([*rows, *((*each, "") for each in HELD[:3])], f"{HOLDINGS},asset_class")
    desk.add([("A", "Wolfeschlegelstein " * 9, 5)], "client_id,name,aum")
    (page,) = text_of(meeting_brief(client_of(desk.run(), "A")))
    assert "20 others" in page and "Changes in prices" in page


@pytest.mark.parametrize("rows", [ROWS[:-1], None])
def test_every_page_and_download_works_without_a_bank_statement(desk, caplog, rows):
    add(desk, rows)
    view = desk.run()
    key, decision = key_of(view, "A"), decide(view, "A")
    pages = [
        (f"/clients/{key}", f"tab={tab}")
        for tab in ("overview", "portfolio", "products", "profile", "timeline")
    ]
    Page(view, "/")
    pages += [(each["path"], "") for each in dash.page_registry.values() if not each["path_template"]]
    for path, query in [*pages, (f"/clients/{key}", f"decision={decision.id}")]:
        text = Page(view, path, query).text
        assert not re.search("could not be drawn|of spending is categorised|has only a client table", text), (
            path
        )
    web = signed_in(view.store, None)
    asked = {"book": view.book.id, "run": view.run.id, "client": key, "decision": decision.id}
    for name in ("brief.pdf", "evidence.pdf", "client.zip"):
        assert "Ann Lister" in as_text(web.get(f"/export/{name}", query_string=asked))
    assert not caplog.records
