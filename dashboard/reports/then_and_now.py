"""What a decision rested on, beside the same facts in the latest run. For its page and its evidence pack."""

from pipeline.concerns.continuity import OPEN
from pipeline.concerns.products import Product
from pipeline.concerns.status import Status
from pipeline.core import formats
from pipeline.core.category_names import CATEGORIES
from pipeline.store.records import Decision
from pipeline.views.client import ClientView
from pipeline.views.portfolio import Portfolio
from pipeline.views.products import answers
from pipeline.views.run_view import RunView

NOT_IN_RUN = "The latest run does not have this client."


def then_and_now(then: ClientView, decision: Decision) -> list[list[str]] | None:
    """Rows of what, then and now. None if the latest run does not have the client."""
    now = ClientView.open(RunView(then.view.of_book), then.key)
    if now is None or not now.is_in_run:
        return None
    answer = answers(now.view, Product(**decision.product), [now.key]).answer.item()
    before, after = {"Answer": decision.answer} | _facts(then), {"Answer": answer} | _facts(now)
    rows = [
        [name, before.get(name, "None"), after.get(name, "None")]
        for name in before | after
        # Every category's money moves a little. It matters here if the product is linked to it.
        if name not in CATEGORIES
        or name in decision.product["categories"]
        or not _is_settled(before, after, name)
    ]
    return sorted(rows, key=lambda row: row[0] in CATEGORIES and row[0] not in decision.product["categories"])


def thresholds(client: ClientView) -> dict[str, str]:
    """Those that bear on this client."""
    spending = client.view.summary.spending
    shown = {"Threshold": spending.threshold} if spending and client.has_statements else {}
    shown |= {"Trading threshold": spending.trading.threshold} if spending and client.has_activity else {}
    return {name: formats.score(value) for name, value in shown.items()}


def _portfolio_facts(portfolio: Portfolio) -> dict[str, str]:
    value, currency = portfolio.figures["value"], portfolio.client.view.book.currency
    facts = {"Portfolio value": "Not known" if value is None else formats.money(value, currency)}
    if portfolio.knows_holdings:
        facts["Mix"] = ", ".join(
            f"{name} {formats.percent(share)}" for name, share in portfolio.mix.share.items()
        )
    return facts


def _is_settled(before: dict[str, str], after: dict[str, str], category: str) -> bool:
    then, now = before.get(category, ""), after.get(category, "")
    return all(then.startswith(status) == now.startswith(status) for status in (Status.CONCERN, Status.HABIT))


def _facts(client: ClientView) -> dict[str, str]:
    view = client.view
    facts = {
        "Name": client.identity["label"],
        "Manager": client.identity["manager"] or "None",
        "Policy version": str(view.run.policy_version),
        "Model": view.summary.model,
    }
    if client.history:
        facts |= {"Data to": formats.day(view.spending.as_of), **thresholds(client)}
        facts["Open concerns"] = str((client.concerns.state == OPEN).sum())
        facts |= _portfolio_facts(Portfolio(client)) if client.portfolio else {}
        for row in client.shown_scores:
            money = formats.money(row["spend"], view.book.currency)
            facts[row["category"]] = money if row["score"] is None else f"{row['status']}, {money}"
            if row["score"] is not None and row["status"] != Status.CLEAR:
                facts[row["category"]] += f", score {formats.score(row['score'])}"
    return facts
