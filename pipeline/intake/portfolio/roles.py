"""Tells a portfolio's table from any other, and guesses what each of its columns is."""

import re
from collections import Counter

import numpy as np

from pipeline.intake.layout.columns import Columns, Found
from pipeline.intake.layout.money_roles import is_money
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.roles import identifies_rows, take_date
from pipeline.intake.layout.table import Table
from pipeline.intake.model import PORTFOLIO_ROLES
from pipeline.intake.portfolio.accounts import investment_accounts
from pipeline.intake.portfolio.arithmetic import products, take_factors
from pipeline.intake.portfolio.charges import is_charge
from pipeline.intake.portfolio.meanings import WORDS, Kind, is_only_word, meaning_of
from pipeline.intake.portfolio.money_roles import confirm_cash, take_cash, take_currencies, take_value
from pipeline.intake.portfolio.securities import ISIN_IN_TEXT
from pipeline.intake.values.numbers import IN, OUT
from pipeline.intake.values.signs import direction_of
from pipeline.intake.values.words import EXACT, pattern, rank, rules_out

ISIN = r"^[A-Z]{2}[A-Z\d]{9}\d$"
TICKER = r"^[A-Z\d][A-Z\d.:/*-]{0,11}$"
# "Bought 50", "Koop 50 @", "Kauf 50 Stk" or "Purchase 50 Norvane ETF", and not "Purchase 20.00 EUR @ 1.17".
QUOTES_TRADE = re.compile(
    r"(?i)^(you )?(bought|sold) \.?\d|^[BS] \d[\d.,]* .*@"
    r"|^\w+ \d[\d.,]* (?!(?-i:[A-Z]{3}) ?@|l\w* @).*(@|\b(shares|units|stk|stück|etf|fund|ucits|oeic|ord)\b)"
)
# A card's references can have an ISIN's shape, but seldom its country too.
LIKELY_ISIN = r"\b(AT|AU|BE|CA|CH|DE|DK|ES|FI|FR|GB|IE|IT|JE|LU|NL|NO|SE|US|XS)[A-Z\d]\d[A-Z\d]{7}\d\b"
NAMES_SECURITY = rf"{LIKELY_ISIN}|(?i:{pattern(WORDS['words']['securities'])})"
TRADES = (Kind.BUY, Kind.SELL)
MOST_KINDS = 30


def guess_portfolio_columns(
    table: Table, chosen: dict[str, str], is_beside_one: bool = False
) -> Found | None:
    """None for a table that is not a portfolio's. Beside one that is, a cash account's table may be too."""
    columns = Columns(table.profiles, chosen)
    is_said = not PORTFOLIO_ROLES.keys().isdisjoint(columns.found)
    if "activity" in chosen and not is_said:  # as a person marks a bank's file
        return None
    _take_owner(columns)
    _take_security(columns)
    names_securities = _has_securities(columns.found)
    columns.take("quantity", _holds_figures)
    columns.take("price", _holds_figures, "unit_price")
    if not (is_said or is_beside_one or names_securities or _may_hold_trades(columns)):
        return None
    columns.take("exchange_rate", _holds_figures)
    take_factors(columns)
    _take_activity(columns)
    activity = columns.found.get("activity")
    is_cash_account = is_beside_one and activity and _kinds(activity).total() >= 0.7 * len(activity.cells)
    if not (is_said or is_cash_account or _is_portfolio(columns, names_securities)):
        return None
    columns.take("commission", lambda p: is_charge(p) and not rank(p.header, "total_charge"))
    if _looks_like_holdings(columns):
        _take_for_holdings(columns)
    else:
        _take_for_activity(columns)
    if names_securities or "quantity" in columns.found:
        columns.take("security", lambda p: _may_name_securities(p, columns.found), "product")
    _take_texts(columns)
    take_currencies(columns, table.profiles)
    if not is_holdings(columns.found):
        confirm_cash(columns)
    _take_security_by_cells(columns)
    return columns.found


def is_holdings(found: Found) -> bool:
    """By the roles: nothing says what happened, and no cash moves."""
    if found.keys() & {"activity", "amount", "debit", "credit"}:
        return False
    if "value" in found or "date" not in found or rank(found["date"].header, "holdings_date"):
        return True
    return not ("commission" in found or rank(found["date"].header, "of_trades") or _has_sales(found))


def _has_securities(found: Found) -> bool:
    return not found.keys().isdisjoint(("isin", "symbol", "security"))


def _has_sales(found: Found) -> bool:
    return "quantity" in found and bool(np.mean(found["quantity"].values < 0) >= 0.1)


def _holds_figures(profile: ColumnProfile) -> bool:
    return not profile.filled or (profile.share(r"^\D{0,5}\d[\d.,' ]*([eE][-+]?\d+)?\D{0,8}$") >= 0.5)


def _take_owner(columns: Columns) -> None:
    def identifies(profile: ColumnProfile, fullness: float = 0.5) -> bool:
        return profile.fullness > fullness and not profile.is_figures

    columns.take("client", lambda p: identifies(p, 0.9) or (rank(p.header, "client") > EXACT and p.filled))
    columns.take("account", identifies)
    columns.take("account", identifies, "custody_account")


def _take_security(columns: Columns) -> None:
    columns.take("isin", lambda p: p.share(ISIN) > 0.7)
    columns.take_first("isin", lambda p: p.share(ISIN) > 0.7)
    columns.take("isin", lambda p: p.share(r"^\w{5,12}$") > 0.5 or not p.filled)
    columns.take("symbol", lambda p: not p.filled or p.share(r"[A-Za-z]|^\d{4,9}$") > 0.5)
    named = columns.named("security", lambda p: p.numeric < 0.5)
    columns.give("symbol", next((p for p in named if p.share(TICKER) > 0.9), None))
    named += [p for p in columns.free if rank(p.header, "isin") and p.share(ISIN_IN_TEXT) > 0.7]
    columns.give("security", next((p for p in named if p in columns.free), None))


def _may_hold_trades(columns: Columns) -> bool:
    """A quick look, which most banks' files do not pass."""
    found = columns.found
    if "quantity" in found or _aggregators_category(columns):
        return True
    return any(_quotes_trades(p) or _lists_plain_trades(p) for p in columns.free)


def _lists_plain_trades(profile: ColumnProfile) -> bool:
    """Under any header. A card's statement has purchases and sales too, but no dividends."""
    if profile.distinct > MOST_KINDS or profile.share(r"^\D+$") < 0.9:
        return False
    kinds = _kinds(profile)
    says_side = any(is_only_word(cell, "sides") for cell in set(profile.filled))
    is_plain = sum(kinds[kind] > 0 for kind in (*TRADES, Kind.DIVIDEND)) >= (2 if says_side else 3)
    trades, others = kinds[Kind.BUY] + kinds[Kind.SELL], len(profile.filled) - kinds.total()
    return is_plain and trades >= 0.1 * len(profile.cells) and trades > kinds[Kind.PAYMENT] + others / 2


def _quotes_trades(profile: ColumnProfile) -> bool:
    """As in "Buy 20 @ 65.00". A bank's texts quote exchange rates and fuel in the same way."""
    if not profile.is_text:
        return False
    cells = zip(profile.filled, profile.column.matches(NAMES_SECURITY), strict=True)
    telling = [cell for cell, names_one in cells if names_one or QUOTES_TRADE.search(cell)]
    share = sum(meaning_of(cell).kind in TRADES for cell in telling) / len(profile.cells)
    # A current account may pay for a savings plan, among much else.
    if share < 0.1:
        return False
    kinds = _kinds(profile)
    return share >= 0.4 or kinds.total() - kinds[Kind.PAYMENT] >= 0.7 * len(profile.cells)


def _aggregators_category(columns: Columns) -> ColumnProfile | None:
    account = columns.found.get("account")
    return next((p for p in columns.named("category") if account and investment_accounts(account, p)), None)


def _kinds(profile: ColumnProfile) -> Counter[Kind]:
    """Of the cells that start with a kind of activity."""
    is_listed = rank(profile.header, "activity") > 0 or _lists_sides(profile)
    kinds: Counter[Kind] = Counter()
    for cell, count in Counter(profile.filled).items():
        meaning = meaning_of(cell, is_listed)
        if meaning.kind > Kind.UNKNOWN and (meaning.leads or is_listed):
            kinds[meaning.kind] += count
    return kinds


def _share_with_kind(profile: ColumnProfile) -> float:
    """The share of rows whose activity a column gives. One that says only "Trade" gives half of it."""
    kinds = _kinds(profile)
    return (kinds.total() - (kinds[Kind.TRADE] + kinds[Kind.CASH]) / 2) / len(profile.cells)


def _lists_sides(profile: ColumnProfile) -> bool:
    """As "B" and "S" do, under any header."""
    return profile.distinct == 2 and {meaning_of(cell, True).kind for cell in profile.filled} == set(TRADES)


def _lists_kinds(profile: ColumnProfile) -> bool:
    has_sides = all(_kinds(profile)[kind] for kind in TRADES)
    return has_sides and profile.share(r"^[^\d ]+( [^\d ]+)?$") > 0.7 and _share_with_kind(profile) > 0.7


def _take_activity(columns: Columns) -> None:
    """The column that lists kinds, or else the text that starts with them."""
    if "quantity" not in columns.found and not columns.found.keys() & {"isin", "symbol"}:
        columns.give("activity", _aggregators_category(columns))
    named = [p for p in columns.named("activity", lambda p: p.numeric < 0.5) if _share_with_kind(p) > 0.1]
    # "Type" may give only a family, such as "Security transactions", and a column of any name the kind.
    if named and not any(_kinds(p)[kind] for p in named for kind in TRADES):
        named += [p for p in columns.free if p not in named and _lists_kinds(p)]
    named.sort(key=lambda p: -round(_share_with_kind(p), 1))
    columns.give("activity", next(iter(named), None))
    columns.give("reference", next((p for p in named if p in columns.free and len(set(p.cells)) > 1), None))
    columns.take_first("activity", lambda p: _lists_sides(p) and p.fullness == 1)
    if columns.wants("activity") and not columns.named("market_value"):
        texts = (p for p in columns.free if p.is_text and not rank(p.header, "security_type"))
        best = max(texts, key=_share_with_kind, default=None)
        columns.give("activity", best if best and _share_with_kind(best) > 0.25 else None)
    if "activity" in columns.found and _kinds(columns.found["activity"])[Kind.TRADE]:
        columns.take_first("reference", _lists_sides)


def _is_portfolio(columns: Columns, names_securities: bool) -> bool:
    found = columns.found
    kinds = _kinds(found["activity"]) if "activity" in found else Counter()
    has_values = bool(columns.named("market_value", is_money))
    if names_securities:
        is_coded = any(found[role].filled for role in ("isin", "symbol") if role in found)
        owner = found.get("client") or found.get("account")
        # A client table has one row for each client.
        if owner and owner.distinct < len(owner.filled) and (is_coded or columns.named("holdings_date")):
            has_values |= bool(columns.named("worth", is_money))
        trades = any(kinds[kind] for kind in (*TRADES, Kind.DIVIDEND, Kind.REINVESTMENT))
        if "isin" in found and found["isin"].share(ISIN) > 0.7 and found["isin"].fullness > 0.3:
            has_cash = any(columns.named(role, is_money) for role in ("amount", "debit"))
            trades |= bool(kinds[Kind.TRADE] or (has_cash and columns.named("date")))
        return (
            "quantity" in found
            or has_values
            or (is_coded and "price" in found and owner is not None)
            or (trades and (is_coded or kinds.total() > len(found["activity"].cells) / 2))
        )
    if "quantity" not in found:
        return "activity" in found
    # A shop's list of sales has quantities and prices too.
    says_buy = "activity" in found and any(
        is_only_word(cell, "plainly_trades") for cell in found["activity"].filled
    )
    has_markets_words = rank(found["quantity"].header, "shares") or any(
        columns.named(words) for words in ("of_markets", "shares")
    )
    has_markets_kinds = says_buy or kinds[Kind.DIVIDEND] or (kinds[Kind.BUY] and kinds[Kind.SELL])
    is_priced = "price" in found or columns.named("executed") or (kinds[Kind.DIVIDEND] and kinds[Kind.BUY])
    return has_values or bool(is_priced and (has_markets_words or has_markets_kinds))


def _looks_like_holdings(columns: Columns) -> bool:
    found, free = columns.found, columns.free
    if found.keys() & {"activity", "amount", "debit", "credit"}:
        return False
    says_what_happened = any(rank(p.header, "activity") > rank("type", "activity") for p in free if p.filled)
    has_money_out = any(
        (p.values < 0).any() for p in columns.named("amount") if not rank(p.header, "market_value")
    )
    if (
        "value" not in found
        and not columns.named("market_value")
        and (says_what_happened or (has_money_out and columns.named("activity")))
    ):
        return False
    if "value" in found or columns.named("holdings_date", lambda p: p.dated > 0.5):
        return True
    dates = [p for p in free if p.is_plainly_dates and not rank(p.header, "not_holdings_date")]
    if not dates or columns.named("market_value"):
        return not any(rank(p.header, "of_trades") for p in dates)
    if "commission" in found or columns.named("of_trades"):
        return False
    if any(rank(p.header, "of_holdings") for p in (*free, *found.values())):
        return True
    is_snapshots = dates[0].distinct <= max(1, len(dates[0].filled) / 2)
    return not _has_sales(found) and (is_snapshots or not columns.named("amount"))


def _take_for_holdings(columns: Columns) -> None:
    columns.take("date", lambda p: p.dated > 0.5, "holdings_date")
    columns.take("date", lambda p: p.is_plainly_dates and not rank(p.header, "not_holdings_date"))
    if "price" in columns.found.keys() - columns.settled and _is_cost(columns.found["price"]):
        columns.replace("price", None)
    take_value(columns)
    columns.take("security_type", lambda p: p.is_text)
    for words in ("category", "kind"):
        columns.take("security_type", lambda p: p.is_text and not _is_account_type(p), words)


def _is_cost(price: ColumnProfile) -> bool:
    """What was paid for each unit explains what was paid for all, and is no price of today."""
    return not rank(price.header, "unit_price") and rules_out(price.header, "unit_price")


def _is_account_type(profile: ColumnProfile) -> bool:
    return profile.share("(?i)^(cash|margin|short|long)$") > 0.9 or "account" in profile.header.lower()


def _take_for_activity(columns: Columns) -> None:
    take_date(columns)
    if (date := columns.found.get("date")) and "date" not in columns.settled and date.distinct == 1:
        varied = [p for p in columns.free if p.is_plainly_dates and p.distinct > 1 and p.fullness > 0.9]
        if varied and rank(date.header, "holdings_date"):  # the day of the report
            columns.replace("date", varied[0])
    columns.take_first("date", lambda p: p.is_plainly_dates)
    executed = columns.named("executed", _holds_figures)
    if executed and "price" not in columns.settled and not products(columns):  # and not an order's limit
        columns.replace("price", executed[0])
    take_cash(columns)
    columns.take("security_type", lambda p: p.is_text)
    columns.take("placed_by", lambda p: p.numeric < 0.5)
    columns.take("status", lambda p: p.is_text)
    columns.take_first("direction", _are_markers)
    columns.take("id", lambda p: identifies_rows(p, columns.found))
    # Where none of its words is known, they are to be asked about.
    columns.take(
        "activity", lambda p: rank(p.header, "activity") > EXACT and p.filled and not _is_account_type(p)
    )


def _are_markers(profile: ColumnProfile) -> bool:
    is_named = rank(profile.header, "direction") or profile.share("(?i)^(debit|credit)$") == 1
    return bool(is_named and profile.filled) and set(map(direction_of, set(profile.filled))) <= {IN, OUT}


def _take_security_by_cells(columns: Columns) -> None:
    """Under any header: a ticker that goes with the names, or else the only words on every row with a quantity."""
    found = columns.found
    if "quantity" not in found or found.keys() & {"isin", "symbol"}:
        return
    traded = np.abs(found["quantity"].values) > 0
    others = ("venue", "currency", "status", "manager", "not_payee")
    texts = {
        p: cells
        for p in columns.free
        if p.is_text and "" not in (cells := np.array(p.cells)[traded]) and p.share(r"\d{4}") < 0.5
        if not any(rank(p.header, words) for words in others) and _kinds(p).total() <= len(cells) / 2
    }
    name = next((found[role] for role in ("security", "merchant", "description") if role in found), None)
    if name:
        names = np.array(name.cells)[traded]
        codes = (p for p, cells in texts.items() if p.share(TICKER) > 0.9 and _go_together(cells, names))
        columns.give("symbol", next(codes, None))
    elif len(texts) == 1 and not ("activity" in found and found["activity"].share(r"\d|( \S+){3}") > 0.2):
        (only,) = texts
        columns.give("symbol" if only.share(TICKER) > 0.9 else "security", only)


def _go_together(one: np.ndarray, other: np.ndarray) -> bool:
    return 1 < len(set(one)) == len(set(other)) == len(set(zip(one, other, strict=True)))


def _may_name_securities(profile: ColumnProfile, found: Found) -> bool:
    is_exchange = rank(profile.header, "venue") and profile.share(TICKER) > 0.9
    return profile.is_text and not is_exchange and not _names_owner(profile, found)


def _names_owner(profile: ColumnProfile, found: Found) -> bool:
    """Whether a bare "Name" is the client's."""
    owner = found.get("client") or found.get("account")
    codes = found.get("isin") or found.get("symbol")
    if not owner or not codes or profile.fullness < 1:
        return False
    return profile.pairs_with(owner) == owner.distinct and profile.pairs_with(codes) > codes.distinct + 1


def _take_texts(columns: Columns) -> None:
    found = columns.found
    if not _has_securities(found) and not columns.named("description"):  # Nothing else can name them.
        columns.free += columns.annotations
    if is_holdings(found):
        columns.take("security", lambda p: p.is_text, "description")
        return
    columns.take("merchant", lambda p: p.is_text and not (rank(p.header, "name") and _has_securities(found)))
    columns.take("description", lambda p: p.is_text)
    columns.take("category", lambda p: p.is_text)
    if "quantity" not in found:
        columns.take_first("description", lambda p: p.share("@") > 0.1)
    if not found.keys() & {"activity", "merchant", "description"} and "amount" in found:
        wordy = [p for p in columns.free if p.is_text and _kinds(p)]
        columns.give("description", max(wordy, key=_share_with_kind, default=None))
