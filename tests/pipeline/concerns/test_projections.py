"""No pace is made from a one-off, and payments that a concern explains cast no doubt on the rest."""

from dashboard.reports.case_wording import describe_seen
from pipeline.concerns.model import Kind
from pipeline.concerns.status import Status, shortfalls
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from pipeline.views.findings import client_findings, faster_rate
from pipeline.views.outlook import outlook
from tests.books import day, key_of, weekly_shop
from tests.ledgers import EVERYDAY, MONTHLY, paid, scored
from tests.pipeline.concerns.test_signs import RICH, SAVINGS

MONTHS = range(-448, 280, 30)
STRANGER = paid("FPO KJH HOLDINGS", [11, 10, 10], 29_000)


def client_with(desk, *more, salary=4000, months=MONTHS):
    rows = [("A", day(n), salary, "VELLUM WORKS SALARY") for n in months]
    rows += weekly_shop("A", 500, days=range(months[0], 280, 7))
    desk.add(rows + [("A", day(n), -pounds, text) for n, pounds, text in more])
    desk.add([("A", 300_000)], "client_id,aum")
    view = desk.run()
    return ClientView.open(view, key_of(view, "A"))


def test_two_days_of_payments_set_no_pace_and_leave_other_categories_clear(desk):
    sent = [(n, 20_000 + n, "FPO KJH HOLDINGS") for n in (268, 268, 269, 269, 269)]
    client = client_with(desk, (267, -100_000, "TRANSFER FROM SAVINGS"), *sent)
    assert len(client.concerns) == 1 and client.history["categorised"] < 0.5
    assert outlook(Finances(client)).line == "Income covers spending, apart from £101,343 in one-off payments"
    statuses = dict(client.view.query("SELECT category, status FROM scores").to_numpy())
    assert statuses["Uncategorised"] == Status.CONCERN and Status.NOT_ENOUGH_DATA not in statuses.values()


def test_other_money_that_is_not_understood_is_still_never_clear():
    alone = scored(*EVERYDAY, *SAVINGS, STRANGER, **RICH)
    assert alone.concerns.kind.tolist() == [Kind.SENT_ON] and shortfalls(alone.clients).isna().all()
    beside = scored(*EVERYDAY, *SAVINGS, STRANGER, paid("DD QZX", MONTHLY, 4000), **RICH)
    assert shortfalls(beside.clients).notna().all()


def test_two_large_outlays_do_not_make_a_slight_overspend_a_concern(desk):
    outlays = [(0, 90_000, "PORSCHE CENTRE"), (70, 80_000, "SOTHEBYS")]
    client = client_with(desk, *outlays, salary=1900)
    line, basis = outlook(Finances(client))
    assert Kind.BEYOND_MEANS not in set(client.concerns.kind) and line.endswith(
        "would last more than 30 years"
    )
    assert "One-off payments of £170,000 are not expected again" in basis
    assert basis[0].endswith("above income, apart from one-off payments")


def test_growing_payments_in_a_lasting_concern_are_no_one_off(desk):
    sent = [(n, round(300 * 1.03 ** (n - 160)), "FPO MR M REDDICK") for n in range(160, 280, 5)]
    line, basis = outlook(Finances(client_with(desk, *sent)))
    assert line.startswith("At the recent pace") and "30 years" not in line
    assert basis[0].startswith("Spending in the last three months") and "one-off" not in basis[0]


def test_a_bonus_in_short_statements_counts_once(desk):
    client = client_with(desk, (200, -50_000, "VELLUM WORKS SALARY"), salary=4000, months=range(100, 280, 30))
    spare = int(outlook(Finances(client)).line.split("£")[1].split()[0].replace(",", ""))
    assert 60_000 < spare < 80_000


def test_a_review_that_holds_a_projected_sum_is_compared_by_its_pace(desk):
    client = client_with(desk, *((n, 12_000, "DD NETJETS") for n in MONTHS[-7:]))
    (found,) = (
        each for each in client_findings(client.view, client.key) if each.now.kind == Kind.BEYOND_MEANS
    )

    def as_released(share):
        return found.now._replace(amount=52 * share * found.now.rate, rate=share * found.now.rate)

    def standing_after(then):
        return faster_rate(client.view, found.row, found.now, then)

    assert as_released(0.6).amount > found.now.amount
    assert standing_after(as_released(1)) is None and standing_after(as_released(0.6)) == found.now.rate
    assert "an estimated" in describe_seen(as_released(1), "GBP")
    assert "estimated" not in describe_seen(found.now, "GBP")
