"""Each of a portfolio's signs, and what only looks like it."""

from datetime import timedelta

import pytest

from pipeline.concerns.checks import describe_checks
from pipeline.concerns.continuity import Change
from pipeline.concerns.model import HIGH, PORTFOLIO_KINDS, EventKind, Kind
from pipeline.concerns.status import Shortfall
from pipeline.simulation.portfolios import Custodian
from tests.measures.portfolio_stories import judge_portfolios
from tests.pipeline.concerns.portfolio_book import (
    FIRST,
    TROUGH,
    analysed,
    buy,
    cash,
    opening,
    raised,
    switch,
    write_files,
)
from tests.portfolios import TODAY

USUAL = opening()
SHARES = opening(ALDER=100_000, BIRCH=100_000, BOND=290_000)
BOLD = opening(WORLD=490_000)


def to_and_fro(days, pounds, one="ALDER", other="BIRCH", **others):
    """Oldest first."""
    pairs = ((one, other), (other, one))
    return [switch(ago, *pairs[n % 2], pounds, **others) for n, ago in enumerate(days)]


def in_and_out(days, pounds):
    return [[buy(ago, "ALDER", pounds), buy(ago - 4, "ALDER", -pounds)] for ago in days]


def everyday(client, spent=-400):
    return [(client, ago, spent, "TESCO STORES") for ago in range(0, FIRST, 4)] + [
        (client, ago, 4000, "ACME LTD SALARY") for ago in range(3, FIRST, 30)
    ]


SOLD_OUT = buy(TROUGH, "WORLD", -190_000)
RISING = [raised(100 - 11 * n, 8000 + 2500 * n) for n in range(9)]
DRAWDOWN = [raised(ago, 1700) for ago in range(5, 700, 30)]
HARMS = {
    "churned": (Kind.TURNOVER, [SHARES, to_and_fro(range(700, 0, -10), 95_000, placed_by="Adviser")]),
    "cautious and busy": (
        Kind.TURNOVER,
        [
            SHARES,
            to_and_fro(range(700, 0, -35), 95_000),
            to_and_fro(range(683, 0, -35), 50_000, "BOND", "EUROPE"),
        ],
    ),
    "one account churned": (
        Kind.TURNOVER,
        [
            USUAL,
            cash(FIRST, "Deposit", 120_000, account="2"),
            buy(FIRST, "ALDER", 110_000, account="2"),
            to_and_fro(range(700, 0, -40), 105_000, account="2"),
        ],
    ),
    "a burst": (Kind.TURNOVER, [SHARES, to_and_fro(range(80, 0, -8), 90_000, placed_by="Online")]),
    "costly": (
        Kind.COSTS,
        [USUAL, [raised(ago, 8000, "Fee", "Performance fee") for ago in range(5, 365, 30)]],
    ),
    "in and out": (
        Kind.IN_AND_OUT,
        [opening(WORLD=250_000, BOND=190_000), in_and_out(range(300, 0, -30), 45_000)],
    ),
    "doubling down": (
        Kind.RAISED_STAKES,
        [USUAL, [switch(150 - 25 * n, "BOND", "SLIDE", 3000 * 1.8**n) for n in range(6)]],
    ),
    "switched": (
        Kind.SWITCHES,
        [USUAL, to_and_fro(range(320, 0, -70), 100_000, "WORLD", "EUROPE", commission=1500)],
    ),
    "cautious in equities": (Kind.ABOVE_PROFILE, [BOLD]),
    "into crypto": (Kind.ABOVE_PROFILE, [USUAL, switch(60, "BOND", "COIN", 150_000)]),
    "one company": (Kind.ONE_COMPANY, [USUAL, switch(40, "BOND", "ALDER", 200_000)]),
    "leveraged": (Kind.LEVERAGED, [USUAL, switch(50, "BOND", "TRIPLE", 60_000)]),
    "margin": (Kind.MARGIN, [USUAL, [buy(ago, "BOND", 30_000) for ago in range(200, 0, -35)]]),
    "panic": (Kind.SOLD_IN_A_FALL, [USUAL, SOLD_OUT]),
    "panic into a fund": (Kind.SOLD_IN_A_FALL, [USUAL, SOLD_OUT, buy(TROUGH - 2, "SWEEP", 190_000)]),
    "paid away": (Kind.SOLD_AND_SENT, [USUAL, raised(20, 80_000, "Payment", "Payment to MR DARREN COLE")]),
    "paid to a firm": (
        Kind.SOLD_AND_SENT,
        [USUAL, raised(20, 80_000, "Payment", "Payment to QUARTZ INVESTMENTS LTD")],
    ),
    "wired away": (Kind.SOLD_AND_SENT, [USUAL, raised(20, 80_000, text="Wire to D Kovalenko")]),
    "sent on in their own name": (
        Kind.SOLD_AND_SENT,
        [USUAL, raised(20, 80_000, text="Payment to Ann Lister")],
    ),
    "sent on": (Kind.SOLD_AND_SENT, [USUAL, raised(20, 80_000)]),
    "rising withdrawals": (Kind.DRAWN_DOWN, [USUAL, DRAWDOWN, RISING]),
    "drawing too much": (
        Kind.DRAWN_DOWN,
        [BOLD, [raised(ago, 8000, symbol="WORLD") for ago in range(5, 500, 30)]],
    ),
    "spending it": (
        Kind.BEYOND_MEANS,
        [BOLD, [raised(ago, 9000, symbol="WORLD") for ago in range(5, 700, 30)]],
    ),
}
HARMLESS = {
    "quiet": [USUAL],
    "saving": [
        USUAL,
        [[cash(ago, "Deposit", 60_000), buy(ago, "BOND", 60_000)] for ago in range(5, 365, 15)],
    ],
    "sweeping": [
        USUAL,
        switch(360, "BOND", "SWEEP", 200_000),
        [[buy(ago, "SWEEP", -200_000), buy(ago - 1, "SWEEP", 200_000)] for ago in range(350, 5, -5)],
    ],
    "rolling bills": [
        opening(BILL=490_000),
        [[buy(ago, "BILL", -480_000), buy(ago, "BILL", 480_000)] for ago in range(700, 0, -28)],
    ],
    "a new model": [
        SHARES,
        switch(30, "BOND", "EUROPE", 280_000),
        switch(30, "ALDER", "BOND", 99_000),
        switch(29, "BIRCH", "BOND", 99_000),
    ],
    "playing": [
        USUAL,
        cash(400, "Deposit", 20_000, account="2"),
        buy(400, "ALDER", 19_000, account="2"),
        to_and_fro(range(360, 0, -3), 18_000, account="2"),
    ],
    "busy and bold": [
        SHARES,
        to_and_fro(range(700, 0, -35), 95_000),
        to_and_fro(range(683, 0, -35), 50_000, "BOND", "EUROPE"),
    ],
    "one broad fund": [BOLD],
    "a founder": [
        opening(ALDER=400_000, BOND=90_000),
        [switch(ago, "ALDER", "BOND", 15_000) for ago in range(600, 0, -90)],
    ],
    "a day's leverage": [USUAL, switch(50, "BOND", "TRIPLE", 60_000), switch(48, "TRIPLE", "BOND", 60_000)],
    "a cautious heir": [
        opening(WORLD=120_000, BOND=370_000),
        {**buy(200, "ALDER", 900_000), "type": "Transfer in", "amount": 0},
        [switch(ago, "ALDER", "BOND", 30_000) for ago in range(150, 0, -30)],
    ],
    "one loan": [USUAL, buy(200, "BOND", 100_000)],
    "a house": [
        USUAL,
        SOLD_OUT,
        cash(TROUGH - 50, "Payment", -190_000, "Payment to ROWAN SOLICITORS COMPLETION"),
    ],
    "the like": [USUAL, switch(TROUGH, "WORLD", "EUROPE", 190_000)],
    "tax": [USUAL, raised(20, 80_000, "Payment", "Payment to HMRC SELF ASSESSMENT")],
    "an old friend": [
        USUAL,
        [raised(ago, 30_000, "Payment", "Payment to MR DARREN COLE") for ago in (600, 20)],
    ],
    "a small allowance": [
        USUAL,
        [raised(ago, 300, "Payment", "Payment to MISS AMY COLE") for ago in range(5, 150, 20)],
    ],
    "to themselves": [USUAL, raised(20, 80_000, text="Payment to MRS HELEN BELLAMY")],
    "to their bank": [USUAL, raised(20, 80_000, "Payment", "Payment to nominated account")],
    "a drawdown": [USUAL, DRAWDOWN],
    "an outlay in parts": [USUAL, DRAWDOWN, raised(70, 20_000), raised(10, 150_000)],
    "too small": [cash(FIRST, "Deposit", 2000), buy(FIRST, "BOND", 2000), switch(50, "BOND", "TRIPLE", 1500)],
    "unclassed": [opening(ODD=400_000, BOND=90_000)],
}
LEAVES = {**buy(30, "BOND", -200_000), "type": "Transfer out", "amount": 0}
EVENTS = {
    "down": (EventKind.DOWN_A_TENTH, [opening(SLIDE=490_000)]),
    "in cash": (EventKind.LONG_IN_CASH, [USUAL, buy(400, "BOND", -200_000)]),
    "sold up": (EventKind.SOLD_TO_CASH, [USUAL, buy(40, "BOND", -200_000)]),
    "leaving": (EventKind.TRANSFERRED_OUT, [USUAL, LEAVES]),
    "idle": (EventKind.NOT_INVESTED, [USUAL, cash(60, "Deposit", 100_000)]),
    "unreviewed": (EventKind.FEES_NO_REVIEW, [USUAL]),
    "rebalanced": (
        EventKind.REBALANCE,
        [SHARES, switch(30, "ALDER", "BOND", 20_000), switch(30, "BIRCH", "BOND", 20_000)],
    ),
    "matured": (
        EventKind.MATURITY,
        [opening(BILL=50_000, BOND=440_000), {**buy(21, "BILL", -50_000), "type": "Maturity"}],
    ),
    "concentrated": (EventKind.CONCENTRATED, [opening(ALDER=250_000, BOND=240_000)]),
}
PROFILES = {
    "cautious and busy": {"risk_profile": "Cautious"},
    "cautious in equities": {"risk_profile": "Cautious"},
    "rising withdrawals": {"age": 86},
    "to themselves": {"name": "Helen Bellamy"},
    "sent on in their own name": {"name": "Ann Lister"},
    "a cautious heir": {"risk_profile": "Cautious"},
    "unreviewed": {"next_review": "2026-06-01"},
    "a drawdown": {"risk_profile": None},
} | {
    name: {"risk_profile": "Adventurous"} for name in ("one broad fund", "busy and bold", "down", "a founder")
}
BANK = [
    *(
        row
        for client in ("sent on", "sent on in their own name")
        for row in (
            *everyday(client),
            (client, 19, 80_000, "KESTREL INVESTMENTS WITHDRAWAL"),
            (client, 15, -80_000, "FPO DARREN COLE"),
        )
    ),
    *everyday("spending it", -1700),
    *(("spending it", ago - 1, 9000, "KESTREL INVESTMENTS WITHDRAWAL") for ago in range(5, 700, 30)),
    *everyday("leaving"),
    ("leaving", 25, -90_000, "HARGREAVES LANSDOWN"),
    *everyday("only a bank"),
]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    portfolios = HARMLESS | {name: rows for name, (_, rows) in (HARMS | EVENTS).items()}
    return write_files(tmp_path_factory.mktemp("portfolios"), portfolios, PROFILES, BANK)


@pytest.fixture(scope="module")
def found(files):
    return analysed(files)


def kinds_of(rows, client):
    return rows.kind[rows.index == client].tolist()


@pytest.mark.parametrize("name", HARMS)
def test_each_harm_is_one_concern_of_its_kind(found, name):
    assert kinds_of(found[0], name) == [HARMS[name][0]]


@pytest.mark.parametrize("name", [*HARMLESS, *EVENTS])
def test_look_alikes_and_events_raise_no_concern(found, name):
    assert kinds_of(found[0], name) == []


@pytest.mark.parametrize("name", EVENTS)
def test_each_event_is_found_once(found, name):
    also = [EventKind.CONCENTRATED] if name == "down" else []
    assert sorted(kinds_of(found[1], name)) == [*also, EVENTS[name][0]]


def test_every_kind_has_a_case_here():
    assert {kind for kind, _ in HARMS.values()} >= set(PORTFOLIO_KINDS)


def test_a_quiet_portfolio_has_no_event(found):
    assert kinds_of(found[1], "quiet") == []


def test_heavy_trading_says_who_placed_the_trades_and_has_their_rows(found):
    churned, burst = found[0].loc["churned"], found[0].loc["a burst"]
    assert churned.reason.endswith("all were placed by the firm") and burst.reason.endswith("by the client")
    assert (burst.category, burst.subject, burst.payments, len(burst.rows)) == ("Trading", "Trading", 10, 20)
    assert churned.amount == pytest.approx(500_000, rel=0.01)
    assert "placed" not in found[0].loc["in and out"].reason


def test_a_sale_sent_on_through_the_bank_has_the_sale_the_withdrawal_and_the_payment(found):
    sent = found[0].loc["sent on"]
    assert sent.reason == (
        "£80,000 to Darren Cole on 16 December, none paid before, just after £80,000 of investments was sold"
    )
    assert len(sent.rows) == 3


def test_a_withdrawal_to_their_own_name_is_counted_once(found):
    drawn = found[2].from_investments
    assert drawn["sent on in their own name"] == drawn["sent on"] == 80_000


def test_rising_withdrawals_stand_apart_from_the_drawdown_and_rank_high_with_no_bank(found):
    rising = found[0].loc["rising withdrawals"]
    assert rising.reason.startswith("£162,000 drawn in 9 withdrawals from September to December (usually £")
    assert rising.severity >= HIGH and rising.priority == 1.5 * rising.severity


def test_a_portfolio_alone_is_checked_as_one(found):
    quiet = found[2].loc["quiet"]
    checked, missed = describe_checks(quiet.gaps, has_portfolio=True)
    assert (
        not isinstance(quiet.shortfall, str) and "turnover and costs" in checked and "gambling" not in checked
    )
    assert missed == "There are no bank statements, so spending and income were not checked"


@pytest.mark.parametrize(
    ("name", "gap"),
    [("a drawdown", "no risk profile"), ("unclassed", "much of the portfolio of unknown class")],
)
def test_risk_is_not_called_checked_without_a_profile_or_classes(found, name, gap):
    checked, missed, _ = describe_checks(found[2].gaps[name], has_portfolio=True)
    assert missed.startswith(f"Not checked ({gap}): risk against the profile") and "profile" not in checked


@pytest.mark.parametrize(
    ("without", "gap", "shortfall"),
    [("activity", "no portfolio activity", Shortfall.NO_ACTIVITY), ("prices", "old or few prices", None)],
)
def test_a_missing_file_is_a_gap(tmp_path, without, gap, shortfall):
    files = write_files(tmp_path, {"quiet": USUAL, "bold": BOLD}, {"bold": {"risk_profile": "Cautious"}})
    concerns, _, clients = analysed({name: paths for name, paths in files.items() if name != without})
    assert gap in clients.gaps["quiet"] and clients.shortfall.fillna("")["quiet"] == (shortfall or "")
    assert concerns.kind.to_dict() == {"bold": Kind.ABOVE_PROFILE}


def test_holdings_that_do_not_add_up_are_never_fine(tmp_path):
    files = write_files(tmp_path, {"quiet": USUAL, "other": USUAL})
    earlier = tmp_path / "earlier.csv"
    earlier.write_text(
        files["holdings"][0]
        .read_text()
        .replace("2026-12-31", "2026-06-30")
        .replace("Bond Fund,2400.0", "Bond Fund,1200.0")
    )
    *_, clients = analysed(files | {"holdings": [*files["holdings"], earlier]})
    assert set(clients.shortfall) == {Shortfall.UNPROVEN}


def test_a_concern_is_new_then_worse_and_then_lapses(desk, tmp_path):
    leveraged = [USUAL, switch(330, "BOND", "TRIPLE", 60_000), switch(280, "BOND", "TRIPLE", 60_000)]
    sold = [switch(200, "TRIPLE", "BOND", 119_000), raised(400, 900, "Payment", "Payment to HMRC")]
    for (path,) in write_files(tmp_path, {"one": [leveraged, sold], "other": USUAL}).values():
        desk.add_file(path)
    runs = (desk.run(TODAY - timedelta(ago)).query("FROM concerns") for ago in (300, 290, 250, 0))
    changes = [set(each.change.fillna("")) - {""} for each in runs]
    assert changes == [{Change.NEW}, set(), {Change.WORSE}, {Change.LAPSED}]


def test_simulated_stories_are_found_and_the_rest_left_alone():
    judged = judge_portfolios(Custodian.alone(clients=70, seed=5, share=0.8))
    is_harm = judged.group == "harm"
    assert judged.is_fitting[is_harm | (judged.group == "event")].mean() >= 0.92
    assert judged.is_flagged[~is_harm].sum() <= 1
