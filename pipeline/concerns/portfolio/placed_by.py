"""Who placed some trades, where the file says. Heavy trading by the firm is a matter for compliance."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.portfolio.book import Portfolios
from pipeline.core import formats

# The first that fits. The words are model-written.
_WHO = {
    "by the client": r"unsolicited|client|customer|self|online|web|app\b|mobile|execution.only|non.advised|kunde",
    "automatically": r"auto|system|plan\b|standing",
    "by the firm": r"advis|solicited|discretion|manage|broker|firm|\b(rm|pm|fa|ifa|dfm|rep)\b|desk|berater|verwalt",
}


def who_placed(book: Portfolios, findings: Collection[Finding]) -> Findings:
    """Each with "; 31 were placed by the firm" or the like. A name stays out, as a sentence is not masked."""
    query = "SELECT row, lower(placed_by) FROM portfolio_payments WHERE client IN (SELECT unnest($keys::BIGINT[]))"
    words = dict(book.sql.execute(query, {"keys": [each.client.key for each in findings]}).fetchall())
    for found in findings:
        placers = Counter(_who(words[each.row]) for each in found.payments if words.get(each.row))
        for who, count in placers.most_common(1):
            how_many = "all" if count == len(found.payments) else formats.number(count)
            found = replace(found, reason=f"{found.reason}; {how_many} were placed {who}")
        yield found


@lru_cache
def _who(word: str) -> str:
    return next(
        (who for who, words in _WHO.items() if re.search(words, word)), "by someone whom the file names"
    )
