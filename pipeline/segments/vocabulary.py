"""Plain words for column headers, from a model-labelled list of wealth and banking terms."""

import re
from typing import NamedTuple

from pipeline.segments.model import Level


class Term(NamedTuple):
    """How to speak of a feature. A phrase left empty is made from the label."""

    label: str
    high: str = ""
    low: str = ""
    highest: str = ""
    middle: str = ""
    none: str = ""
    things: str = ""  # What it counts, if it is a count.
    money: bool = False
    share: bool = False

    def phrase(self, level: Level) -> str:
        if own := getattr(self, level):
            return own
        label = mid_sentence(self.label)
        if self.money or self.share or re.search(MEASURE, label):
            return f"{BEFORE_A_MEASURE[level]} {label}"
        return f"{label} {AFTER_ANYTHING[level]}"


BEFORE_A_MEASURE = {"none": "no", "low": "low", "middle": "mid-range", "high": "high", "highest": "very high"}
# "High" cannot stand before just any header, but these can follow one.
AFTER_ANYTHING = {
    "none": "at zero",
    "low": "below average",
    "middle": "near average",
    "high": "above average",
    "highest": "far above average",
}


def _wealth(label: str) -> Term:
    phrases = ("wealthy", "modest wealth", "very wealthy", "mid-range wealth", "no assets")
    return Term(label, *phrases, money=True)


def _things(label: str, things: str) -> Term:
    many, few = f"many {things}", f"few {things}"
    return Term(label, many, few, f"very {many}", f"some {things}", f"no {things}", things)


def _cash_advances(label: str) -> Term:
    return _things(label, "cash advances")._replace(high="takes cash advances")


def _habit(label: str, does: str, share: bool = False) -> Term:
    phrases = (f"{does} often", f"rarely {does}", f"{does} very often", f"sometimes {does}", f"never {does}")
    return Term(label, *phrases, share=share)


def _spending_share(label: str, on: str) -> Term:
    phrases = (f"more on {on}", f"less on {on}", f"most on {on}", f"some on {on}", f"nothing on {on}")
    return Term(label, *phrases, share=True)


def _portfolio_share(label: str, held: str) -> Term:
    phrases = (f"more in {held}", f"less in {held}", f"most in {held}", f"some in {held}", f"no {held}")
    return Term(label, *phrases, share=True)


def _yearly_flow(label: str, doing: str) -> Term:
    phrases = (doing, f"{doing} little", f"{doing} most", f"{doing} some", f"not {doing}")
    return Term(label, *phrases, money=True)


def _spend(label: str) -> Term:
    phrases = ("spends more", "spends less", "spends most", "mid-range spending", "no spending")
    return Term(label, *phrases, money=True)


PERIOD = r"(?: (?:per|a|last) .+| \d.*| ytd)?"
# Each pattern must match a whole header, once it is split into words and abbreviations are spelt out.
# An empty label keeps the header's own words.
TERMS = {
    r"fin|financial assets": _wealth("Financial assets"),
    r"net ?worth": _wealth("Net worth"),
    r"(total )?(assets( under management)?|wealth|portfolio (value|size)|invest[ai]ble assets)": _wealth(""),
    r"(client |customer )?age( years| in years)?": Term(
        "Age", high="older", low="younger", highest="oldest", middle="mid-range age"
    ),
    r"year of birth|birth year|year birth": Term(
        "Year of birth", high="younger", low="older", highest="youngest"
    ),
    r"(client|customer|member) since|(year )?(joined|onboarded|opened)( year)?|(join|joining|start) year": Term(
        "", "newer clients", "long-standing", "newest clients", "neither new nor long-standing"
    ),
    r"attitude to risk|atr": Term(
        "Attitude to risk",
        "more adventurous",
        "more cautious",
        "most adventurous",
        "middling risk",
        "most cautious",
    ),
    r"tenure.*|(years|months) (as|with|on) .*": Term(
        "", high="long-standing", low="newer", highest="longest-standing", none="new"
    ),
    # A firm's clients often differ little in these, so the words only compare.
    r"trades a year": Term("", "trades more", "trades less", "trades most", "mid-range trading", "no trades"),
    r"instruments held": Term(
        "", "more holdings", "fewer holdings", "most holdings", "mid-range holdings", "only cash"
    ),
    r"ntrad": _habit("Trades a year", "trades"),
    rf"(number of |annual |monthly |total )?trades{PERIOD}|trad(e|ing) (count|frequency)": _habit(
        "", "trades"
    ),
    r"nstocks": _things("Stocks held", "stocks"),
    r"(number of )?(unique )?(financial )?instruments": _things("", "instruments"),
    r"portfolio turnover": Term("Turnover"),
    r"portfolio costs": Term(
        "Costs a year", "high costs", "low costs", "highest costs", "some costs", "no costs", money=True
    ),
    r"portfolio deposits": _yearly_flow("Deposits a year", "paying in"),
    r"portfolio withdrawals": _yearly_flow("Withdrawals a year", "withdrawing"),
    r"portfolio return": Term("Return", "higher return", "lower return", "highest return", share=True),
    r"portfolio equity share": _portfolio_share("Share in equities", "equities"),
    r"portfolio cash share": _portfolio_share("Share in cash", "cash"),
    r"income a year": Term(
        "Income a year",
        "high income",
        "low income",
        "highest income",
        "mid-range income",
        "no income",
        money=True,
    ),
    r"spending a year": _spend("Spending a year"),
    r"invested a year": Term(
        "Invested a year",
        "investing more",
        "investing less",
        "investing most",
        "investing some",
        "not investing",
        money=True,
    ),
    r"drawn a year": Term(
        "Drawn from investments a year",
        "drawing down",
        "drawing little",
        "drawing most",
        "drawing some",
        "not drawing",
        money=True,
    ),
    r"cash held": Term(
        "Cash held", "much cash", "little cash", "most cash", "some cash", "no cash", money=True
    ),
    r"typical week": _spend("Typical week’s spending"),
    r"(total |annual |monthly |weekly )?(spend|spending|purchases)": _spend(""),
    r"payments a week": _things("", "payments"),
    r"purchases? frequency": _habit("Purchase frequency", "buys"),
    r"purchases? transactions": _habit("Number of purchases", "buys"),
    r"one-off purchases? frequency": _things("One-off purchase frequency", "one-off buys"),
    r"one-off purchases": _things("", "one-off buys")._replace(money=True),
    r"purchases? instalments frequency": _things("Instalment frequency", "instalments"),
    r"instalments purchases": _things("Instalment purchases", "instalments")._replace(money=True),
    r"cash advances?": _cash_advances("Cash advances")._replace(money=True),
    r"cash advance frequency": _cash_advances("Cash advance frequency"),
    r"cash advance transactions": _cash_advances("Number of cash advances"),
    r"balance frequency": Term("", high="active", low="rarely active"),
    r"percent full payment": _habit("Share of months paid in full", "pays in full", share=True),
    r"groceries share": _spending_share("Share spent on groceries", "groceries"),
    r"going out share": _spending_share("Share spent on going out", "going out"),
    r"shopping share": _spending_share("Share spent on shopping", "shopping"),
    r"leisure share": _spending_share("Share spent on leisure", "leisure"),
    r"bills share": _spending_share("Share spent on bills", "bills"),
    r"family share": _spending_share("Share spent on family", "family"),
    r"cash withdrawal share": _spending_share("Share taken as cash", "cash"),
}
ABBREVIATIONS = {
    "acct": "account", "amt": "amount", "aum": "assets under management", "avg": "average",
    "bal": "balance", "cnt": "count", "ct": "count", "cust": "customer", "freq": "frequency",
    "installments": "instalments", "mths": "months", "oneoff": "one-off", "pct": "percent",
    "prc": "percent", "trans": "transactions", "trx": "transactions", "tx": "transactions",
    "txn": "transactions", "txns": "transactions", "yrs": "years",
}  # fmt: skip
CURRENCY = r"\b(gbp|usd|eur|chf)\b|[£$€]"
MONEY = (
    r"\b(amount|assets?|balances?|borrowing|debts?|deposits?|fees?|income|lending|limit|loans?|mortgage"
    r"|payments?|pension|purchases|revenue|salary|savings|spend|spending|value|wealth|worth)\b"
)
NOT_MONEY = r"\b(count|days|frequency|has|is|months|number|percent|rate|ratio|score|share|years)\b|%"
COUNTED = (
    r"accounts|calls|cards|children|complaints|dependants|dependents|funds|holdings|logins|mandates|meetings|plans"
    r"|policies|portfolios|positions|products|properties|referrals|stocks|transactions|visits"
)
MEASURE = (
    r"\b(age|appetite|count|frequency|index|level|rate|rating|ratio|return|risk|score|share|tolerance|turnover"
    r"|volatility)$"
)
EARLIEST_YEAR, LATEST_YEAR = 1900, 2100
IDENTIFIER = (
    r"(.* )?(id|uuid|key|ref|reference|code|postcode|zip|phone|iban)|id .*|index|unnamed.*|yy?1"
    r"|(account|branch|card|client|customer|member|phone|row) ?(id|no|num|number)"
)


def header_words(header: str) -> str:
    """Lower-case words, with abbreviations spelt out: NumOfTxns gives "number of transactions"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).lower()
    words = " ".join(ABBREVIATIONS.get(word, word) for word in re.findall(r"[^\W_]+|[%£$€]", spaced))
    return re.sub(r"^(n|nb|no of|num|number)( of)? ", "number of ", words)


def names_an_identifier(header: str) -> bool:
    return re.fullmatch(IDENTIFIER, header_words(header)) is not None


def holds_years(header: str, *values: float) -> bool:
    """Such as "Client since". A count that is taken for a year loses only its comma."""
    return all(EARLIEST_YEAR <= value <= LATEST_YEAR for value in values) and not term_for(header).money


def term_for(header: str) -> Term:
    words, currencies = re.subn(CURRENCY, "", header_words(header))
    words = " ".join(words.split()) or header
    label = sentence_case(words)
    for pattern, term in TERMS.items():
        if re.fullmatch(pattern, words):
            return term._replace(label=term.label or label)
    if counted := re.fullmatch(rf"number of (.+)|(.+s) count|(?:total )?({COUNTED}){PERIOD}", words):
        return _things(label, next(filter(None, counted.groups())))
    if since := re.fullmatch(r"(?:days|weeks|months|years) since (?:last )?(.+)", words):
        return Term(label, high=f"no recent {since[1]}", low=f"recent {since[1]}", none=f"recent {since[1]}")
    if flag := re.fullmatch(r"(has|is) (.+)", words):
        yes, no = (words, f"no {flag[2]}") if flag[1] == "has" else (flag[2], f"not {flag[2]}")
        return Term(label, high=yes, highest=yes, low=f"mostly {no}", none=no)
    return Term(
        label, money=bool(currencies or (re.search(MONEY, words) and not re.search(NOT_MONEY, words)))
    )


def yes_or_no(term: Term) -> Term:
    """The wording for a column of ones and zeros, unless its header gave some."""
    yes, no = (f"{mid_sentence(term.label)}: {answer}" for answer in ("yes", "no"))
    return term if term.high else term._replace(high=yes, highest=yes, low=no, none=no)


def earlier_or_later(term: Term) -> Term:
    """The wording for a column of years, unless its header gave some."""
    earlier, later, latest, between = (
        f"{mid_sentence(term.label)}: {when}" for when in ("earlier", "later", "latest", "in between")
    )
    return term if term.high else term._replace(high=later, highest=latest, low=earlier, middle=between)


def singular(things: str) -> str:
    return re.sub(r"(?<=child)ren$|s$", "", re.sub(r"ies$", "y", things))


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def mid_sentence(text: str) -> str:
    return text[:1].lower() + text[1:]
