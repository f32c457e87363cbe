"""Who placed some trades, where the file says. Heavy trading by the firm is a matter for compliance."""

import re
from collections import Counter

from pipeline.concerns.payments import Payments
from pipeline.concerns.portfolio.book import Portfolios
from pipeline.core import formats

# The first that fits. The words are model-written.
_WHO = {
    "by the client": r"unsolicited|client|customer|self|online|web|app\b|mobile|execution.only|non.advised|kunde",
    "automatically": r"auto|system|plan\b|standing",
    "by the firm": r"advis|solicited|discretion|manage|broker|firm|\b(rm|pm|fa|ifa|dfm|rep)\b|desk|berater|verwalt",
}


def who_placed(book: Portfolios, trades: Payments) -> str:
    """Such as "; 31 of 34 were placed by the firm", or nothing. A name stays out, as a sentence is not masked."""
    words = book.sql.execute(
        "SELECT lower(placed_by) FROM trades WHERE row IN (SELECT unnest($rows)) AND placed_by != '' ORDER BY row",
        {"rows": [each.row for each in trades]},
    ).fetchall()
    placers = Counter(_who(word) for (word,) in words)
    if not placers:
        return ""
    ((who, count),) = placers.most_common(1)
    return f"; {'all' if count == len(trades) else formats.number(count)} were placed {who}"


def _who(word: str) -> str:
    return next(
        (who for who, words in _WHO.items() if re.search(words, word)), "by someone whom the file names"
    )
