"""OFX's investment statements: their transactions, positions and cash, named from the list of securities."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from pipeline.core.activity import Activity
from pipeline.intake.formats.statements import investments
from pipeline.intake.formats.statements.corrections import cancel_corrected, removal
from pipeline.intake.formats.statements.investments import ZERO, beside, cash_holding, named, own_cash
from pipeline.intake.formats.statements.model import Line, Statement, figure, negated, number
from pipeline.intake.formats.statements.ofx_tags import (
    NESTED,
    Fields,
    bank_line,
    converted,
    corrected,
    day_in,
    tags,
)

LISTS = ("INVTRANLIST", "INVPOSLIST", "SECLIST")
TO_OTHERS = ("POS", "ATM", "CHECK", "PAYMENT", "DIRECTDEBIT", "REPEATPMT")
COSTS = ("COMMISSION", "FEES", "TAXES", "LOAD", "PENALTY")
WITHHELD = ("WITHHOLDING", "STATEWITHHOLDING")
TYPES = {"STOCKINFO": "Stock", "MFINFO": "Mutual fund", "DEBTINFO": "Bond", "OPTINFO": "Option"}
FUND_TYPES = {"BOND": "Bond fund", "STOCK": "Equity fund", "MONEYMRKT": "Money market fund"}
BY_TYPE = {"DIV": Activity.DIVIDEND, "FEE": Activity.FEE, "SRVCHG": Activity.FEE} | dict.fromkeys(
    TO_OTHERS, Activity.PAYMENT
)


def read_investments(text: str) -> Iterator[Statement]:
    statements, securities = _parse(text)
    for head, records in statements:
        yield _statement(head, records, securities)


def _parse(text: str) -> tuple[list[tuple[Fields, list[Fields]]], dict[str, Fields]]:
    """Whatever opens directly inside a list is a record, so a kind that is not known is still seen."""
    statements: list[tuple[Fields, list[Fields]]] = []
    securities: list[Fields] = []
    head: Fields = {}
    record: Fields = {}
    listing = nest = ""
    for tag, value in tags(text):
        if tag == "INVSTMTRS":
            statements.append((head := {}, []))
        elif tag == "/INVSTMTRS":
            head = {}
        elif tag.lstrip("/") in LISTS:
            listing, record, head[tag] = "" if tag[0] == "/" else tag, {}, tag
        elif tag[0] == "/":
            record = {} if tag[1:] == record.get("KIND") else record
            nest = "" if tag[1:] in NESTED else nest
        elif value:
            (record or head).setdefault(nest + tag, value)
        elif tag in NESTED:
            nest = tag + "."
        elif listing and not record and not tag.startswith("DT"):
            record = {"KIND": tag, "LIST": listing}
            (statements[-1][1] if statements and listing != "SECLIST" else securities).append(record)
    return statements, {each.get("UNIQUEID", ""): each for each in securities}


def _statement(head: Fields, records: list[Fields], securities: dict[str, Fields]) -> Statement:
    lines: list[Line] = []
    held: Counter[str] = Counter()
    day, ids = day_in(head, "DTASOF", "DTEND"), {record.get("FITID") for record in records}
    for record in records:
        if record["KIND"] == "INVBANKTRAN":
            made = [_cash_entry(record)]
        else:
            line, key = _about(record, securities), record.get("UNIQUEID", "")
            is_position = record["LIST"] == "INVPOSLIST"
            made = (
                [_position(record, line, day)] if is_position else _transaction(record, line, held[key] < 0)
            )
            held[key] += int(_signed(made[0].quantity))
            made = [converted(named(each), record) for each in made]
        reversed_id = record.get("REVERSALFITID", "")
        # A trade stays beside its reversal, since holdings may have been stated while it stood.
        if reversed_id in ids and not record["KIND"].startswith(("BUY", "SELL")):
            made = [
                removal(reversed_id, made[0].date, True),
                removal(record.get("FITID", reversed_id), made[0].date, True),
            ]
        elif reversed_id:
            made = [
                replace(each, amount=negated(each.amount), quantity=negated(each.quantity)) for each in made
            ]
        lines += corrected(made, record)
    statement = Statement(head.get("ACCTID", ""), head.get("CURDEF", "").upper(), lines)
    cancel_corrected([statement])
    if any("INV401KSOURCE" in each for each in records) and all(
        each["KIND"] != "INVBANKTRAN" for each in records
    ):
        lines += _contributions(lines)
    # Without the positions, cash alone would say that everything had been sold.
    if "INVPOSLIST" in head and (cash := _cash(head, lines)) is not None:
        lines.append(cash_holding(day, cash))
        # No opening balance is given, so only a whole history adds up.
        if sum(line.moved for line in lines) == cash:
            statement.opening, statement.closing = ZERO, cash
    return statement


def _cash_entry(record: Fields) -> Line:
    line, kind = bank_line(record), record.get("TRNTYPE", "").upper()
    text = line.merchant or line.description
    said = investments.in_words(line.merchant, line.amount) or investments.in_words(
        line.description, line.amount
    )
    if kind in BY_TYPE or kind == "INT":
        line.activity = BY_TYPE.get(kind) or investments.interest(line.amount)
        line.activity = said if kind in ("FEE", "SRVCHG") and said == Activity.TAX else line.activity
    elif kind in ("DEP", "XFER", "CASH", "CREDIT"):
        line.activity = said or own_cash(line.amount)
    elif kind in ("DEBIT", "DIRECTDEP") and text:
        line.activity = said or Activity.PAYMENT
    else:
        line.activity = said or text or kind or record["KIND"]
    return line


def _about(record: Fields, securities: dict[str, Fields]) -> Line:
    """A line with the record's date and security."""
    key = record.get("UNIQUEID", "")
    listed = securities.get(key, {}) if key else {}
    is_standard = record.get("UNIQUEIDTYPE", "").upper() in ("CUSIP", "ISIN", "SEDOL")
    kind = TYPES.get(listed.get("KIND", ""), "")
    if listed.get("KIND") == "MFINFO" and "PERCENT" not in listed:  # which would be of only a part
        kind = next(
            (name for end, name in FUND_TYPES.items() if listed.get("ASSETCLASS", "").endswith(end)), kind
        )
    return Line(
        date=day_in(record, "DTTRADE", "DTSETTLE"),
        amount=ZERO,
        description=record.get("MEMO", ""),
        id=record.get("FITID", ""),
        isin=key if is_standard else "",
        symbol=listed.get("TICKER") or ("" if is_standard else key),
        security=listed.get("SECNAME", ""),
        security_type=kind,
    )


def _position(record: Fields, line: Line, day: str) -> Line:
    units, value = number(record.get("UNITS")), number(record.get("MKTVAL"))
    if record.get("POSTYPE", "").upper() == "SHORT":
        units, value = _towards(-1, units), _towards(-1, value)
    price = number(record.get("UNITPRICE"))
    day = day or day_in(record, "DTPRICEASOF")
    return replace(line, date=day, activity=Activity.HOLDING, quantity=units, price=price, value=value)


def _transaction(record: Fields, line: Line, is_short: bool) -> list[Line]:
    """Brokers differ over signs, so wherever the kind settles one, it is taken from the kind."""
    kind, total, units = record["KIND"], number(record.get("TOTAL")), number(record.get("UNITS"))
    income = Activity.INTEREST if record.get("INCOMETYPE", "").upper() == "INTEREST" else Activity.DIVIDEND
    price = number(record.get("UNITPRICE"))
    if kind.startswith(("BUY", "SELL")):
        return _trade(record, line, -1 if kind.startswith("BUY") else 1)
    if kind == "REINVEST":
        bought = _trade(record, line, -1)[0]
        return [bought, beside(bought, income, negated(bought.amount))]
    if kind in ("INCOME", "RETOFCAP"):
        return [line := replace(line, activity=income, amount=total), *_withheld(record, line)]
    if kind in ("INVEXPENSE", "MARGININTEREST"):
        is_tax = investments.in_words(line.description, total) == Activity.TAX
        text = line.description or ("Margin interest" if kind == "MARGININTEREST" else "")
        cost = Activity.TAX if is_tax else Activity.FEE
        return [replace(line, activity=cost, amount=_towards(-1, total), merchant=text)]
    if kind == "SPLIT":
        gained = _signed(number(record.get("NEWUNITS"))) - _signed(number(record.get("OLDUNITS")))
        line, cash = replace(line, activity=Activity.SPLIT, quantity=gained), figure(record.get("FRACCASH"))
        return [line, beside(line, Activity.DIVIDEND, cash)] if cash else [line]
    if kind == "TRANSFER":
        way = -1 if record.get("TFERACTION", "").upper() == "OUT" else 1
        units = _towards(-way if record.get("POSTYPE", "").upper() == "SHORT" else way, units)
        activity = investments.shares_moved(Decimal(way), line.description)
        return [replace(line, activity=activity, quantity=units, price=price)]
    if kind == "CLOSUREOPT":
        was_written = is_short or record.get("OPTACTION", "").upper() == "ASSIGN"
        return [replace(line, activity=Activity.MATURITY, quantity=_towards(1 if was_written else -1, units))]
    if kind in ("JRNLFUND", "JRNLSEC"):  # Between its cash and margin parts, so the account is as it was.
        return [replace(line, activity=kind)]
    return [replace(line, activity=kind, amount=total or ZERO, quantity=units, price=price)]


def _trade(record: Fields, line: Line, way: int) -> list[Line]:
    """`way` is that of the cash."""
    units, price = number(record.get("UNITS")), number(record.get("UNITPRICE"))
    costs, worth = _sum(record, COSTS), abs(_signed(units) * _signed(price))
    total = number(record.get("TOTAL"))
    amount = _towards(way, total) if total or record["KIND"] != "REINVEST" else round(way * worth, 2)
    is_repaid = record.get("SELLREASON", "").upper() in ("CALL", "MATURITY")
    activity = Activity.BUY if way < 0 else Activity.MATURITY if is_repaid else Activity.SELL
    line = replace(line, activity=activity, amount=amount, quantity=_towards(-way, units), price=price)
    line.commission = costs or ""
    more = _withheld(record, line)
    accrued = way * _sum(record, ("ACCRDINT",))
    if isinstance(line.amount, Decimal):
        line.amount += _sum(record, WITHHELD)
        # The standard keeps accrued interest out of the total, and some brokers put it in.
        if accrued and abs(line.amount - accrued + costs - way * worth / 100) < abs(accrued) / 2:
            line.amount -= accrued
    return [line, *more, *([beside(line, Activity.INTEREST, accrued)] if accrued else [])]


def _withheld(record: Fields, line: Line) -> list[Line]:
    return [beside(line, Activity.TAX, -tax)] if (tax := _sum(record, WITHHELD)) else []


def _contributions(lines: list[Line]) -> list[Line]:
    """A retirement plan holds no cash, and lists only what each day's money bought or came from."""
    spent: dict[str, Decimal] = {}
    for line in lines:
        spent[line.date] = spent.get(line.date, ZERO) - line.moved
    return [
        Line(day, amount, "Contribution" if amount > 0 else "Distribution", activity=own_cash(amount))
        for day, amount in spent.items()
        if amount
    ]


def _cash(head: Fields, lines: list[Line]) -> Decimal | None:
    """Available cash includes a sweep fund, which may be a position too, and stops at nothing when there is a loan."""
    if (cash := figure(head.get("AVAILCASH"))) is None:
        return None
    if any(line.activity == Activity.HOLDING and line.price == 1 and line.value == cash for line in lines):
        cash = ZERO
    return cash if cash < 0 else cash + min(figure(head.get("MARGINBALANCE")) or ZERO, ZERO)


def _sum(record: Fields, fields: tuple[str, ...]) -> Decimal:
    return sum((abs(figure(record.get(field)) or ZERO) for field in fields), ZERO)


def _signed(value: Decimal | str) -> Decimal:
    return value if isinstance(value, Decimal) else ZERO


def _towards(way: int, value: Decimal | str) -> Decimal | str:
    return way * abs(value) if isinstance(value, Decimal) else value
