"""Heavy trading. A client has one such concern, from the first sign that fits."""

from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.portfolio.book import Portfolios
from pipeline.concerns.portfolio.costs import funds_switched, high_costs
from pipeline.concerns.portfolio.placed_by import who_placed
from pipeline.concerns.portfolio.speculation import in_and_out, raised_stakes
from pipeline.concerns.portfolio.trades import TRADES
from pipeline.concerns.portfolio.turnover import high_turnover, one_account_turned_over
from pipeline.core.steps import make_table


def heavy_trading(book: Portfolios) -> Findings:
    make_table(book.sql, "trades", TRADES)
    found: dict[int, Finding] = {}
    for sign in (raised_stakes, high_turnover, one_account_turned_over, funds_switched, in_and_out):
        found |= {each.client.key: each for each in sign(book)}
        # Heavy traders have the most rows, and later signs need not read them.
        book.sql.execute(
            "DELETE FROM trades WHERE client IN (SELECT unnest($keys::BIGINT[]))", {"keys": list(found)}
        )
    return who_placed(book, [*found.values(), *high_costs(book, found)])


SIGNS = (heavy_trading,)
