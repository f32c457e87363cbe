"""Run the portfolio's detectors."""

from dataclasses import replace
from itertools import chain

from pipeline.concerns.finding import Findings
from pipeline.concerns.model import EventKind
from pipeline.concerns.portfolio import events, falls, outflows, risk, trading
from pipeline.concerns.portfolio.book import Portfolios

# In order of precedence, and all before the bank's: a sale and the payment that it funded are one concern.
SIGNS = tuple(chain(*(each.SIGNS for each in (outflows, falls, trading, risk, events))))


def portfolio_findings(book: Portfolios) -> Findings:
    for found in chain(*(sign(book) for sign in SIGNS)):
        at_stake = found.payments.total if found.amount is None else found.amount
        if at_stake >= book.limits.smallest_sum or found.kind is EventKind.FEES_NO_REVIEW:
            yield replace(found, seen_until=book.portfolios[found.client.key].today)
