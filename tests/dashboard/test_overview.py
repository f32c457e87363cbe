import json
import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from dashboard.pages.client.focus import Focus
from dashboard.pages.client.spending import first_focus
from dashboard.reports.brief import brief_contents
from pipeline.core.flows import Flow
from pipeline.services.admin.users import add_user
from pipeline.services.opening import get_store
from pipeline.store.kinds import Role
from pipeline.views.books import BookView, named_book
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from pipeline.views.household import rest_of_household
from pipeline.views.outlook import outlook
from pipeline.views.risk import EVERYDAY
from pipeline.views.run_view import RunView
from pipeline.views.subjects import Subject
from pipeline.views.viewer import Viewer
from pipeline.views.worklist import WorkFilter, work_items
from tests.books import day, key_of, weekly_shop
from tests.copies import filled_once
from tests.dashboard.firm import FOLDS, request_for, server_callbacks, signed_in

MONTHLY = range(-448, 280, 30)


def client_of(view, client_id):
    return ClientView.open(view, key_of(view, client_id))


def parts_of(value):
    if isinstance(value, dict):
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from parts_of(part)


def words(value):
    if isinstance(value, dict):
        return (
            "".join(
                words(part) for name, part in value.items() if isinstance(part, dict) or name == "children"
            )
            + " "
        )
    return "".join(map(words, value)) if isinstance(value, list) else str(value or "")


def open_folds(page):
    ids = [each.get("id") for each in parts_of(page.sent)]
    return [page.ask(f"{name}-fold.", **{f"{name}-title": 1}) for name in FOLDS if f"{name}-fold" in ids]


class Overview:
    """What a browser would be sent."""

    def __init__(self, view, client_id, query="", user=None):
        self.web, key = signed_in(view.store, user), key_of(view, client_id)
        self.values = {
            "_pages_location.pathname": f"/clients/{key}",
            "_pages_location.search": f"?book={view.book.id}&{query}",
            "scope": {"book": view.book.id, "run": view.run.id},
            "client": key,
            "heatmap-view": "money",
            "redraw": None,
        }
        self.sent = [self.ask("_pages_content")]
        self.values |= {
            each["id"]: each["data"] for each in parts_of(self.sent) if "id" in each and "data" in each
        }
        self.sent += [*open_folds(self), self.ask("heatmap-title")]
        self.text = " ".join(words(self.sent).split())

    def ask(self, output, **values):
        name, entry = next(each for each in server_callbacks(self.web).items() if output in each[0])
        return self.web.post(
            "/_dash-update-component", json=request_for(name, entry, self.values | values)
        ).json

    def buttons(self):
        return [each for each in parts_of(self.sent) if each.get("data-store") == "focus"]


def with_balances(rows, opening=50_000):
    balances = {}
    for client, account, number, amount, text in sorted(rows, key=lambda row: row[2]):
        balances[client, account] = balances.get((client, account), opening) + amount
        yield client, account, day(number), amount, text, balances[client, account]


@pytest.fixture
@filled_once
def family(desk):
    """Ann earns, and pays Bob and their joint account. Cy lives off a portfolio, and has begun to pay someone new."""
    joint = [("777", n, -1200, "DD HALIFAX MORTGAGE") for n in MONTHLY] + [
        ("777", n, 1200, "A LISTER") for n in MONTHLY
    ]
    rows = [(client, *row) for client in "AB" for row in joint]
    for n in MONTHLY:
        rows += [
            ("A", "Current", n, 9000, "VELLUM WORKS SALARY"),
            ("A", "Current", n, -1200, "TRANSFER TO JOINT ACCOUNT"),
        ]
        rows += [
            ("A", "Current", n + 1, -700, "TO ROBIN QUINCE"),
            ("B", "Current", n + 2, 700, "FROM NANCY WALKER"),
        ]
        rows += [(client, "Current", n, -11, "NETFLIX") for client in "AB"]
        rows += [("C", "333", n, 2000, "AVIVA PENSION"), ("C", "333", n, -12_000, "DD HALIFAX MORTGAGE")]
    for n in range(-448, 280, 7):
        rows += [
            ("A", "Current", n, -100, "TESCO"),
            ("B", "Current", n, -50, "WAITROSE"),
            ("C", "333", n, -20, "TESCO"),
        ]
    rows += [("C", "333", n, -9000, "FASTER PAYMENT TO DARREN COLE") for n in (230, 241, 242, 256, 261, 275)]
    rows += [("A", "Current", n, -5000, "BARCHESTER CARE HOME FEES") for n in (180, 210, 240, 270)]
    rows += [("A", "Current", 100, -900, "CURRYS"), ("A", "Current", 110, 400, "CURRYS")]
    desk.add(with_balances(rows, 400_000), "client_id,account,date,amount,description,balance")
    table = [
        ("A", "Ann Lister", "North", "H1", 500_000, "Cautious"),
        ("B", "Bob Walker", "South", "H1", 100_000, "Growth"),
        ("C", "Cy Young", "North", "H2", 300_000, "Growth"),
    ]
    desk.add(table, "client_id,name,manager,household,aum,risk_profile")
    return desk.run()


def test_spending_opens_on_a_concern_or_else_on_what_is_no_necessity(family):
    ann, bob, cy = (client_of(family, each) for each in "ABC")
    assert first_focus(cy).subject(Finances(cy)).name == "Darren Cole"
    assert first_focus(ann).category not in (*EVERYDAY, None)
    assert first_focus(bob).category == "Entertainment"  # Netflix, beside a mortgage and a weekly shop.


def test_income_that_is_only_guessed_at_is_not_said_to_cover_spending(desk):
    payers = {"A": "VELLUM WORKS SALARY", "B": "FPI DARREN COLE"}
    desk.add(
        [(client, day(n), 4000 + n, text) for client, text in payers.items() for n in MONTHLY]
        + [row for client in payers for row in weekly_shop(client, days=range(-448, 280, 7))]
    )
    view = desk.run()
    paid, guessed = (outlook(Finances(client_of(view, client))) for client in payers)
    assert paid.line.startswith("Income covers spending")
    assert guessed.line.startswith("Spending is") and "only guessed at" in guessed.basis[0]


def test_a_household_counts_a_joint_account_once_and_nothing_that_passes_within_it(family, desk):
    for viewer in (Viewer("tester"), Viewer("tester", presenting=True)):
        ann = ClientView.open(desk.view(family.run, viewer), key_of(family, "A"))
        home = Finances(ann, rest_of_household(ann))
        spent = home.transactions[home.transactions.flow == Flow.SPENDING].groupby(home.headings).net.sum()
        assert spent["Mortgage"] == 1200 * len(MONTHLY) and spent["Entertainment"] == 22 * len(MONTHLY)
        assert "Payments to people" not in spent and home.total(Flow.INCOME) == Finances(ann).total(
            Flow.INCOME
        )
        apart = sum(Finances(each).cash.iloc[-1] for each in home.members)
        assert len(home.accounts) == 3 and home.cash.iloc[-1] == apart - 400_000 and home.assets == 600_000

    assert rest_of_household(ClientView.open(desk.view(family.run, Viewer("N", "North")), ann.key)) == ()
    page = Overview(family, "A", "show=household")
    assert "777 (joint)" in page.text and "Ann Lister alone. No concern found" in page.text


def test_every_figure_opens_transactions_that_add_up_to_it_and_no_link_holds_a_name(family):
    page, finances = Overview(family, "A"), Finances(client_of(family, "A"))
    figures = [each for each in page.buttons() if re.fullmatch(r"£[\d,]+", str(each["children"]))]
    assert len(figures) > 50
    for button in figures:
        focus = Focus.parse(json.loads(button["data-value"]))
        rows = focus.subject(finances).rows
        total = rows.net[rows.date.between(str(focus.first), str(focus.last))].sum()
        assert f"£{abs(total):,.0f}" == button["children"] or not (focus.flow or focus.party), focus
    assert not re.search(
        "tesco|vellum|quince|current|777\\b", " ".join(each["data-value"] for each in page.buttons()), re.I
    )

    in_links = set(re.findall(r"\d+", " ".join(each["data-value"] for each in page.buttons())))
    assert in_links.isdisjoint(map(str, finances.party_names))  # Anyone could work these out from a name.

    assert "No concern found. What was checked Checked: " in page.text
    assert "Assets £500k Risk profile: Cautious" in page.text
    assert "Care fees starting" in page.text and "For safeguarding only" in page.text
    assert not re.search("Care fees|Barchester", json.dumps(brief_contents(finances.client)))


def test_it_opens_on_the_most_pressing_concern_and_leaves_it_to_say_how_long_the_money_lasts(family):
    client, page = client_of(family, "C"), Overview(family, "C")
    assert "Darren Cole: £54,000 on 6 days" in page.text and "£54,000.00 in 6 payments" in page.text
    (beyond,) = client.concerns.reason[client.concerns.kind == "Spending above income"]
    assert "would last" in beyond and outlook(Finances(client)).line.endswith("a month, and is above income")
    (cash,) = (each["figure"] for each in parts_of(page.sent) if each.get("id") == "cash-chart")
    assert len(cash["layout"]["shapes"]) == len(client.concerns) == 2
    for concern in client.concerns.itertuples():
        assert concern.kind in words(page.ask("heatmap-title", focus=Focus.on_finding(concern).as_query()))


def test_a_concern_has_the_band_that_the_worklist_gives_it(family):
    items = [each for each in work_items(family, WorkFilter()) if each.identity.client_id == "C"]
    text = Overview(family, "C").text
    assert len({each.band for each in items}) == 2
    assert all(f"{each.band} {each.finding.sentence()}" in text for each in items)


def test_a_fold_is_drawn_when_it_is_opened_or_linked_to(family):
    closed, linked = (words(Overview(family, "A", query).sent[0]) for query in ("", "payees=open"))
    assert "Regular payments take" not in closed and "Regular payments take" in linked


def test_the_other_tabs_hold_the_cases_and_the_firms_columns_in_words(family):
    def tab(name):
        page = Overview(family, "C")
        return " ".join(
            words(
                page.ask("_pages_content", **{"_pages_location.search": f"?book={family.book.id}&tab={name}"})
            ).split()
        )

    assert "Assets under management 300,000" in tab("profile") and "risk_profile" not in tab("profile")
    assert "Timeline" in tab("cases") and "No case has been opened" in tab("cases")


def test_thin_statements_say_what_they_cannot_know(desk):
    rows = [(*row, "GBP") for row in weekly_shop("Card")] + [("Card", day(279), -200, "HOTEL LUTETIA", "EUR")]
    rows += [("One", day(279), -5, "TESCO", "GBP"), ("Paid", day(270), 900, "VELLUM WORKS SALARY", "GBP")]
    desk.add(rows, "client_id,date,amount,merchant,currency", currency="GBP", rates={"EUR": 0.85})
    view = desk.run()
    card = Overview(view, "Card", "party=x&account=9&concern=2025-01-01&first=never&page=99").text
    assert "show no income, so they cannot say whether the money lasts" in card and "Cash Not known" in card
    assert "No concern in what could be checked. Not checked (no balances, no income shown" in card
    assert "£170.00 €200.00" in Overview(view, "Card", "flow=Spending").text
    for client in ("One", "Paid"):
        assert "too short to say whether the money lasts" in Overview(view, client).text
        assert brief_contents(client_of(view, client))["spending"]["changes"] == [
            "There is not yet enough history to compare."
        ]


def test_a_run_of_the_first_release_opens_with_its_balances_unknown(tmp_path, monkeypatch):
    ZipFile(Path(__file__).parents[1] / "stored/format-1/folder.zip").extractall(tmp_path)
    monkeypatch.setenv("CLIENTLENS_HOME", str(tmp_path / "home"))
    store = get_store()
    view = RunView(BookView(store, named_book(store, "Simulated clients"), Viewer("tester")))
    client_id, kind = view.query(
        "SELECT client_id, kind FROM concerns JOIN roster USING (client) WHERE state = 'open'"
    ).iloc[0]
    add_user(store, "reader", Role.COMPLIANCE, None, None, "tester")
    text = Overview(view, client_id, user="reader").text
    store.close()
    assert "Cash Not known" in text and "Not checked (analysed by an earlier version)" in text
    assert f"{kind}: " in text


def test_the_heatmap_of_returned_payments_has_the_debits_that_came_back(desk):
    debits = {"COUTTS MORTGAGE": 4200, "BUPA": 410}
    paid = [("A", day(n), -amount, text) for text, amount in debits.items() for n in range(5, 280, 30)]
    returned = [
        ("A", day(n + 1), amount, f"UNPAID DIRECT DEBIT RETURNED {text}")
        for text, amount in debits.items()
        for n in (215, 245, 275)
    ]
    desk.add(weekly_shop("A") + paid + returned)
    client = client_of(desk.run(), "A")
    (concern,) = (each for each in client.concerns.itertuples() if each.kind == "Returned payments")
    subject = Subject.of_finding(Finances(client), concern)
    assert subject.name == "Coutts Mortgage and Bupa" and len(subject.rows_of_finding) == len(returned)
    assert subject.days.total.sum() == -sum(amount for _, _, amount, _ in paid)
