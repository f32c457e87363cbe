"""Interactive Brokers' activity statement: many tables in one CSV, each row starting with its table's name."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from unicodedata import normalize

from pipeline.core.activity import Activity
from pipeline.intake.formats.statements import investments
from pipeline.intake.formats.statements.investments import ZERO, beside, cash_holding, named
from pipeline.intake.formats.statements.model import Line, Statement, incomplete, is_out, number
from pipeline.intake.values.dates import NO_DAY, read_day, to_date
from pipeline.intake.values.words import fold

SIGNATURE = (
    r'(?ms).{0,2000}?^"?(Statement|Account Information|Trades|Open Positions)"?'
    r'(?P<between>[,;\t|])\s?"?Header"?[,;\t|]'
)
Row = dict[str, str]
Sections = dict[str, list[Row]]
BASE = "Base Currency Summary"
ROUNDING = Decimal("0.01")  # For each row, since some tables show fewer decimals than the cash was kept in.
# By the name of a table of cash entries, of a line in the cash report, or of a type in the transaction history.
KINDS = {
    name: activity
    for activity, names in {
        Activity.DIVIDEND: "Dividends|Dividend|Payment In Lieu Of Dividends|Payment in Lieu",
        Activity.TAX: "Withholding Tax|Foreign Tax Withholding|871(m) Withholding|Sales Tax|GST|VAT|Transaction Fees",
        Activity.FEE: "Fees|Other Fees|Other Fee|Advisor Fees|Broker Fees|Commission Adjustments|Broker Interest Paid|"
        "Debit Interest",
        Activity.INTEREST: "Interest|Broker Interest Received|Bond Interest Received|Bond Interest Paid|"
        "Credit Interest",
        Activity.DEPOSIT: "Deposits & Withdrawals|Deposit|Withdrawal",
        Activity.PAYMENT: "Debit Card Activity|Bill Pay",
        Activity.CONVERSION: "Forex Trade Component",
    }.items()
    for name in names.split("|")
}
# These may be inside the trades' commissions, or in no table at all. The cash report shows which.
ONLY_IN_CASH_REPORT = ("Sales Tax", "GST", "VAT", "Transaction Fees", "Cash Settling MTM", "CFD Charges")
ON_MARGIN = ("Futures", "CFD")  # Their worth is not paid, and only their gains and losses are.
IN_TEXT = re.compile(r"(?P<symbol>[^()]{1,24}?) ?\((?P<isin>[A-Z\d]{9,12})\)")
AT_END = re.compile(r"\((?P<symbol>[^(),]+), (?P<name>.*), (?P<isin>[A-Z\d]*)\)$")


def read_interactive_brokers(text: str, name: str) -> Iterator[Statement]:
    """A statement for each account and currency, since the cash report proves each by itself."""
    found = re.match(SIGNATURE, text.lstrip())
    between = found["between"] if found else ","
    try:
        parts = _parts(
            list(csv.reader(io.StringIO(text, newline=""), delimiter=between, skipinitialspace=True)), name
        )
    except csv.Error as error:
        raise incomplete(name, "Interactive Brokers") from error
    if not any(rows for sections in parts for rows in sections.values()):
        raise incomplete(name, "Interactive Brokers")
    commas, points = re.findall(r"\d,\d\d?\b", text), re.findall(r"\d\.\d\d?(?![\d.])", text)
    has_comma = between != "," and len(commas) > len(points)
    for sections in parts:
        yield from _Account(sections, "." if has_comma else ",").statements()


def _parts(rows: list[list[str]], name: str) -> list[Sections]:
    """An adviser's file has one account after another, under one period."""
    parts: list[Sections] = [defaultdict(list)]
    headers: dict[str, list[str]] = {}
    for section, kind, *cells in ([" ".join(cell.split()) for cell in row] for row in rows if len(row) > 2):
        kind = fold(normalize("NFKC", kind))
        if kind == "header":
            headers[section] = cells
            if section in ("Statement", "Account Information") and parts[-1].get("Account Information"):
                parts.append(defaultdict(list, Statement=list(parts[-1]["Statement"])))
        elif kind == "data" and not cells[0].startswith("Total"):
            if section not in headers:
                raise incomplete(name, "Interactive Brokers")
            row = dict(zip(headers[section], cells, strict=False))
            if not row.get("Currency", "").startswith("Total"):
                parts[-1][section].append(row)
    return parts


class _Account:
    def __init__(self, sections: Sections, thousands: str) -> None:
        self.sections, self.thousands = sections, thousands
        about = (*sections["Statement"], *sections["Summary"], *sections["Account Information"])
        self.fields = {row.get("Field Name"): row.get("Field Value", "") for row in about}
        self.base = self.fields.get("Base Currency", "")
        self.instruments = {
            symbol: row
            for row in sections["Financial Instrument Information"]
            for symbol in (row.get("Description", ""), *row.get("Symbol", "").split(", "))
        }

    def statements(self) -> Iterator[Statement]:
        lines = [
            named(line)
            for section, rows in list(self.sections.items())
            for line in self._lines(section, rows)
        ]
        last_day = read_day(self.fields.get("Period", "").rpartition(" - ")[2], "mdy")
        latest = max((each.date for each in lines), default="")
        day = latest if last_day == NO_DAY else to_date(last_day).isoformat()
        lines += (self._position(row, day) for row in _coarsest(self.sections["Open Positions"]))
        report = self._cash_report({line.currency for line in lines})
        # Without the positions, cash alone would say that everything had been sold.
        lists_positions = self.sections["Open Positions"] or self.sections["Net Asset Value"]
        account = self.fields.get("Account", "").partition(" ")[0]
        for currency in dict.fromkeys([*(line.currency for line in lines), *report]):
            cash, own = report.get(currency, {}), [line for line in lines if line.currency == currency]
            statement = Statement(account, currency, own, cash.get("Starting Cash"), cash.get("Ending Cash"))
            statement.rounding = ROUNDING * len(own)
            own += _from_cash_report(statement, cash, day)
            if (
                lists_positions
                and statement.closing is not None
                and (statement.closing or currency == self.base)
            ):
                own.append(cash_holding(day, statement.closing, currency))
            yield statement

    def _cash_report(self, currencies: set[str]) -> dict[str, dict[str, Decimal]]:
        """The summary in the base currency stands alone only where there is no other."""
        report: dict[str, dict[str, Decimal]] = defaultdict(dict)
        for row in self.sections["Cash Report"]:
            if isinstance(total := self._number(row, "Total"), Decimal):
                report[row.get("Currency", "")][row.get("Currency Summary", "")] = total
        summary = report.pop(BASE, {})
        return report or ({self.base: summary} if summary and currencies <= {self.base} else {})

    def _lines(self, section: str, rows: list[Row]) -> Iterator[Line]:
        readers = {
            "Trades": self._trade,
            "Transfers": self._transfer,
            "Corporate Actions": self._corporate_action,
            "Transaction History": self._history,
        }
        for row in _coarsest(rows):
            if section in readers:
                yield from readers[section](row)
            elif "Amount" in row and _day(row) and section not in ONLY_IN_CASH_REPORT:
                yield self._cash_entry(row, section, "Amount")

    def _line(self, row: Row, activity: str, amount: Decimal | str, symbol: str = "", isin: str = "") -> Line:
        listed, category = self.instruments.get(symbol, {}), row.get("Asset Category", "")
        category = category or listed.get("Asset Category", "")
        kind = "ETF" if listed.get("Type") == "ETF" else category.split(" - ")[0]
        if "Option" in category:
            kind = "Option"
        if not symbol or (kind == "Stocks" and not listed.get("Type")):  # Funds are "Stocks" too.
            kind = ""
        return Line(
            _day(row),
            amount,
            currency=row.get("Currency") or self.base,
            activity=activity,
            isin=isin or listed.get("Security ID", ""),
            symbol=symbol,
            security=listed.get("Description", ""),
            security_type=kind,
        )

    def _trade(self, row: Row) -> list[Line]:
        quantity, proceeds = self._number(row, "Quantity"), self._number(row, "Proceeds")
        charged = next((header for header in row if header.startswith("Comm")), "")
        costs = found if isinstance(found := self._number(row, charged), Decimal) else ZERO
        symbol, category = row.get("Symbol", ""), row.get("Asset Category", "")
        if category == "Forex":
            bought = replace(
                self._line(row, Activity.CONVERSION, quantity), merchant=symbol, currency=symbol[:3]
            )
            paid = replace(bought, amount=proceeds, currency=symbol[-3:])
            currency = charged[-3:] if charged.startswith("Comm in") else self.base or paid.currency
            fee = replace(
                beside(bought, Activity.FEE, costs), currency=currency, merchant=f"Commission, {symbol}"
            )
            return [bought, paid, fee] if costs else [bought, paid]
        if category.startswith(ON_MARGIN):
            return [self._line(row, f"{category} trade", costs, symbol)]
        codes = set(row.get("Code", "").split(";"))
        is_sale = is_out(quantity) != ("Ca" in codes)  # A cancellation has the opposite signs.
        is_closed_out = not proceeds and codes & {"Ep", "A", "Ex"}
        activity = Activity.MATURITY if is_closed_out else Activity.SELL if is_sale else Activity.BUY
        line = self._line(
            row, activity, proceeds + costs if isinstance(proceeds, Decimal) else proceeds, symbol
        )
        return [
            replace(
                line, quantity=quantity, price=self._number(row, "T. Price"), commission=max(-costs, ZERO)
            )
        ]

    def _transfer(self, row: Row) -> list[Line]:
        units = self._number(row, "Qty") or self._number(row, "Quantity")
        cash = self._number(row, "Cash Amount")
        way = Decimal(-1 if row.get("Direction") == "Out" else 1)
        activity, lines = investments.transfer(way), []
        if isinstance(units, Decimal) and units and row.get("Asset Category") != "Cash":
            line = self._line(row, activity, ZERO, row.get("Symbol", ""))
            lines.append(replace(line, quantity=way * abs(units), value=self._number(row, "Market Value")))
        if cash:
            lines.append(
                replace(self._line(row, activity, cash), merchant=f"{row.get('Type', '')} transfer".strip())
            )
        return lines

    def _corporate_action(self, row: Row) -> list[Line]:
        """Its text starts with the security that was acted on, and ends with the one that this row changes."""
        text, proceeds = row.get("Description", ""), self._number(row, "Proceeds") or ZERO
        found = AT_END.search(text) or IN_TEXT.match(text)
        symbol, isin = (
            (found["symbol"].removesuffix(".OLD"), found["isin"]) if found else (row.get("Symbol", ""), "")
        )
        quantity = self._number(row, "Quantity")
        if not proceeds:
            activity = Activity.SPLIT
        elif is_out(proceeds):
            activity = Activity.BUY if quantity else Activity.FEE
        else:
            activity = Activity.MATURITY if quantity else Activity.DIVIDEND
        line = replace(self._line(row, activity, proceeds, symbol, isin), quantity=quantity, description=text)
        line.security = line.security or (found.groupdict().get("name", "") if found else "")
        return [line]

    def _history(self, row: Row) -> list[Line]:
        """The newer report, which is one table in the base currency."""
        kind = row.get("Transaction Type", "")
        line = self._cash_entry(row, kind, "Net Amount")
        if kind in (Activity.BUY, Activity.SELL):
            line = self._line(row, kind, line.amount, row.get("Symbol", ""))
            line.security, line.quantity = row.get("Description", ""), self._number(row, "Quantity")
            line.commission = self._number(row, "Commission")
        return [line]

    def _cash_entry(self, row: Row, kind: str, header: str) -> Line:
        text, amount = row.get("Description", ""), self._number(row, header)
        found, activity = IN_TEXT.match(text), KINDS.get(kind, kind)
        if activity == Activity.DEPOSIT:
            activity = investments.own_cash(amount)
        elif activity == Activity.INTEREST and not re.search(r"(?i)accrued|bond|reversal", f"{kind} {text}"):
            activity = investments.interest(amount)
        line = self._line(row, activity, amount, *(found.groups() if found else ()))
        line.merchant, line.description = ("", text) if found else (text, "")
        return line

    def _position(self, row: Row, day: str) -> Line:
        line = replace(self._line(row, Activity.HOLDING, ZERO, row.get("Symbol", "")), date=day)
        if row.get("Asset Category", "").startswith(ON_MARGIN):
            return named(replace(line, value=ZERO))
        line.quantity, line.price, line.value = (
            self._number(row, h) for h in ("Quantity", "Close Price", "Value")
        )
        return named(line)

    def _number(self, row: Row, header: str) -> Decimal | str:
        text = row.get(header, "")
        return "" if not text.strip("-") else number(text.replace(self.thousands, ""))


def _coarsest(rows: list[Row]) -> list[Row]:
    """An order may be followed by its executions and lots, and a position by its lots."""
    present = {row.get("DataDiscriminator") for row in rows}
    level = next((each for each in ("Order", "Summary", "Trade", "Lot") if each in present), None)
    return [row for row in rows if level is None or row.get("DataDiscriminator") == level]


def _day(row: Row) -> str:
    written = next(filter(None, map(row.get, ("Date/Time", "Date", "Settle Date", "Report Date"))), "")
    return re.sub(r"[,;]? ?\d\d?:\d\d.*|;\d+$", "", written)


def _from_cash_report(statement: Statement, cash: dict[str, Decimal], day: str) -> list[Line]:
    """Those of its lines that the tables lack, if they make up the whole difference."""
    if statement.opening is None or statement.closing is None:
        return []
    gap = statement.closing - statement.opening - sum(line.moved for line in statement.lines)
    names = [name for name in ONLY_IN_CASH_REPORT if cash.get(name)]
    choices = (some for count in range(len(names) + 1) for some in combinations(names, count))
    best = min(choices, key=lambda some: abs(gap - sum(cash[name] for name in some)))
    if abs(gap - sum(cash[name] for name in best)) > statement.rounding:
        return []
    return [
        Line(day, cash[name], name, currency=statement.currency, activity=KINDS.get(name, name))
        for name in best
    ]
