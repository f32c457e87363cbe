"""The Transactions tab, its export, and payees across the book."""

import io
from datetime import date

import pandas as pd
import pytest

from dashboard.links import sealed
from pipeline.core.tax_years import named_years
from pipeline.store.kinds import Role
from pipeline.views.client import ClientView
from pipeline.views.payees import clients_of, find_payees, security_dealings
from pipeline.views.payments import MONEY_IN, PaymentFilter, Payments
from pipeline.views.viewer import Viewer
from tests.books import day
from tests.dashboard.firm import ISIN, signed_in


@pytest.mark.parametrize(
    ("locale", "tax_years"),
    [
        ("en_GB", {"Tax year 2024/25": (date(2024, 4, 6), date(2025, 4, 5))}),
        ("en_AU", {"Tax year 2024/25": (date(2024, 7, 1), date(2025, 6, 30))}),
        ("en_US", {}),
    ],
)
def test_years_are_those_of_the_locale_that_have_rows(locale, tax_years):
    calendar = {"2025": (date(2025, 1, 1), date(2025, 12, 31))}
    assert named_years(date(2025, 1, 5), date(2025, 4, 5), locale) == calendar | tax_years


def test_filters_totals_and_exports_agree_with_the_ledger(firm, desk, store):
    client = ClientView.open(desk.run(), firm["client"])
    payments, rows = Payments(client), pd.concat([client.transactions, client.activity])
    for chosen, expected in [
        (PaymentFilter(), rows),
        (PaymentFilter("  xqzV "), rows[rows.text == "XQZV"]),
        (PaymentFilter("%"), rows[:0]),
        (PaymentFilter(subject=ISIN), rows[rows.instrument == ISIN]),
        (PaymentFilter(account="Zarathand Trust"), client.activity),
        (PaymentFilter(flow=MONEY_IN), rows[rows.amount < 0]),
        (PaymentFilter(least=7000, most=7777), rows[rows.amount.abs().between(7000, 7777)]),
        (PaymentFilter(first=day(2), last=day(5)), rows[rows.date.between(str(day(2)), str(day(5)))]),
    ]:
        totals = payments.totals(chosen)
        assert {row["row"] for row in payments.page(chosen, "-date", 0, 1000)} == set(expected.row)
        assert totals["count"] == len(expected) == len(pd.concat(payments.exported(chosen)))
        assert (totals["paid"] or 0) == pytest.approx(expected.amount.clip(lower=0).sum())

    web, path = signed_in(store, Role.ADMIN), f"/export/transactions.csv?book={desk.id}&client={client.key}"
    exported = pd.read_csv(io.BytesIO(web.post(path, data={"party": sealed(ISIN), "least": "10"}).data))
    assert exported[["entry_type", "paid_out"]].to_numpy().tolist() == [["Buy", 7000]]
    assert web.post(path, data={"party": "1"}).status_code == 404
    assert "must be a number" in web.post(path, data={"least": "ten"}).text


def test_payees_and_securities_are_found_as_far_as_the_viewer_may_see(firm, desk):
    view = desk.run()
    (shop,), _ = find_payees(view, "TESC")
    (security,), _ = find_payees(view, ISIN.lower())
    paid = view.query(
        "SELECT client, sum(amount) AS money FROM transactions WHERE text ILIKE '%tesco%' GROUP BY 1"
    )
    assert dict(clients_of(view, shop)[["client", "money"]].to_numpy()) == dict(paid.to_numpy())
    held = view.query("FROM holdings WHERE instrument = $isin", isin=ISIN)
    assert clients_of(view, security).money.tolist() == held.value.tolist() != []
    assert security_dealings(view, ISIN, [firm["client"]])[firm["client"]]["paid"] == 7000

    north = desk.view(view.run, Viewer("north", "North"))
    (theirs,), _ = find_payees(north, "tesco")
    assert (shop["clients"], theirs["clients"], len(clients_of(north, theirs))) == (13, 12, 12)
    presenting = desk.view(view.run, Viewer("admin", presenting=True))
    assert find_payees(view, "zarathand")[1] == 2
    assert find_payees(north, "zarathand") == find_payees(presenting, "zarathand") == ([], 0)
    assert "zarathand" not in str(find_payees(presenting, "t", 100)).lower()
    hidden = Payments(ClientView.open(presenting, firm["client"]))
    assert [hidden.totals(PaymentFilter(word))["count"] for word in ("zarathand", "xqzv", ISIN)] == [0, 0, 0]
