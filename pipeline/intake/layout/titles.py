"""What the rows above a table say about its account."""

import re

from pipeline.intake.values.currencies import currency_in, currency_of
from pipeline.intake.values.dates import looks_like_period
from pipeline.intake.values.words import fold, rank


def account_in(titles: list[list[str]]) -> str:
    """The account number in titles such as "Account Name:", "FlexAccount ****04711"."""
    for cells in titles:
        label, _, rest = cells[0].partition(":")
        text = " ".join([rest or label, *cells[1:]])
        number = re.search(
            r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?\b|[*Xx\d][-*Xx\d ]{2,}\d{3}\b", text
        )
        is_account = rank(label, "account") or re.search(
            r"(konto|compte|rekening|cuenta|conto)\b", fold(label)
        )
        if (
            number
            and is_account
            and not looks_like_period(number[0])
            and not re.search(r"\d[/.]\d|\d{4}-\d\d-\d\d\b", text[number.start() - 3 :][:24])
        ):
            return number[0]
    return ""


def currency_of_account(titles: list[list[str]]) -> str:
    for cells in titles:
        if rank(cells[0].partition(":")[0], "currency") or rank(cells[0], "balance"):
            return currency_in(" ".join(cells)) or currency_of(cells[-1])
    return ""
