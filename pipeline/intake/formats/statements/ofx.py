"""OFX and QFX, in SGML or XML. Only aggregates must be closed, so a flat pass over the tags reads both."""

import html
import re
from collections.abc import Iterator
from decimal import Decimal

from pipeline.intake.formats.statements.model import (
    CANCELLED,
    PENDING,
    Line,
    Statement,
    figure,
    incomplete,
    number,
)

# Banks leave a bare < in names, so only what has the shape of a tag ends a text.
TAG = re.compile(r"<(/?[\w.]+) ?/?>((?:[^<]+|<(?![/\w.]+ ?/?>))*)")
STATEMENTS = {"STMTRS", "CCSTMTRS", "INVSTMTRS"}
TRANSACTIONS = {"STMTTRN", "STMTTRNP"}
LISTS = {"BANKTRANLIST", "BANKTRANLISTP", "INVBANKTRAN"}
# Their fields have the same names as others', and are kept as "LEDGERBAL.BALAMT".
NESTED = {"LEDGERBAL", "AVAILBAL", "CURRENCY", "ORIGCURRENCY", "BANKACCTTO", "CCACCTTO"}
TYPES_OUT = {"DEBIT", "POS", "ATM", "CHECK", "FEE", "SRVCHG", "CASH", "DIRECTDEBIT", "REPEATPMT"}
TYPES_IN = {"CREDIT", "DEP", "DIRECTDEP", "DIV"}

Fields = dict[str, str]


def read_ofx(text: str, name: str) -> Iterator[Statement]:
    head: Fields = {}
    records: list[Fields] = []
    fields, nest, is_open = head, "", False
    for found in TAG.finditer(_without_cdata(text)):
        tag, value = found[1].upper(), found[2].strip()
        if tag[0] == "/":
            if tag[1:] in STATEMENTS and is_open:
                yield _statement(head, records)
                is_open = False
            elif tag[1:] in TRANSACTIONS or tag[1:] in LISTS:
                fields, nest = head, ""
            elif tag[1:] in NESTED:
                nest = ""
        elif tag in STATEMENTS:
            if is_open:
                yield _statement(head, records)
            head, records = {"KIND": tag}, []
            fields, nest, is_open = head, "", True
        elif tag in TRANSACTIONS:
            fields, nest = {"KIND": tag}, ""
            records.append(fields)
        elif tag in NESTED and not value:
            nest = tag + "."
        elif value:
            fields.setdefault(nest + tag, html.unescape(value) if ";" in value else value)
    if is_open or not (head.get("KIND") or re.search(r"(?i)</OFX>", text)):
        raise incomplete(name, "OFX")


def _without_cdata(text: str) -> str:
    text = re.sub(r"<!--[^>]{0,2000}-->|<\?[^>]{0,2000}\?>", "", text)
    return re.sub(r"(?s)<!\[CDATA\[(.{0,2000}?)]]>", lambda data: html.escape(data[1]), text)


def _statement(head: Fields, records: list[Fields]) -> Statement:
    lines = [_line(record) for record in records]
    _sign_by_type(records, lines)
    by_id = {line.id: line for line in reversed(lines)}
    for record, line in zip(records, lines, strict=True):
        if corrected := by_id.get(record.get("CORRECTFITID", "?")):
            corrected.status = CANCELLED if corrected is not line else corrected.status
        if record.get("CORRECTACTION", "").upper() == "DELETE":
            line.status = CANCELLED
    return Statement(
        head.get("ACCTID", ""), head.get("CURDEF", "").upper(), lines, closing=_closing(head, records)
    )


def _line(record: Fields) -> Line:
    # The time and its zone are dropped, so that an evening payment stays on its own day.
    days = (record.get(field, "")[:10] for field in ("DTUSER", "DTPOSTED", "DTTRAN"))
    day = next((day.replace("-", "")[:8] for day in days if day.strip("0")), "")
    line = Line(
        date=f"{day[:4]}-{day[4:6]}-{day[6:]}" if day else "",
        amount=number(record.get("TRNAMT")),
        merchant=record.get("EXTDNAME") or record.get("NAME", ""),
        description=record.get("MEMO", ""),
        mcc=record.get("SIC", ""),
        id=record.get("FITID", ""),
    )
    if record["KIND"] == "STMTTRNP":
        line.status = PENDING
    # Under CURRENCY the amount is still foreign. Under ORIGCURRENCY the bank has converted it.
    code, rate = record.get("CURRENCY.CURSYM", "").upper(), figure(record.get("CURRENCY.CURRATE"))
    if code and rate and rate != 1 and isinstance(line.amount, Decimal):
        line.original_amount, line.original_currency = line.amount, code
        line.amount = round(line.amount * rate, 2)
    else:
        line.currency = code
    return line


def _sign_by_type(records: list[Fields], lines: list[Line]) -> None:
    """The standard makes money out negative. Some banks drop the sign, and some turn it round."""
    typed = [
        (record.get("TRNTYPE", "").upper(), line, line.amount)
        for record, line in zip(records, lines, strict=True)
        if isinstance(line.amount, Decimal)
    ]
    if sum((amount > 0) - (amount < 0) for kind, _, amount in typed if kind in TYPES_OUT) <= 0:
        return
    is_unsigned = all(amount >= 0 for _, _, amount in typed)
    for kind, line, amount in typed:
        if is_unsigned and (kind in TYPES_IN or kind == "INT"):
            continue
        line.amount = abs(amount) if kind in TYPES_IN else -amount


def _closing(head: Fields, records: list[Fields]) -> Decimal | None:
    """The ledger balance is often that of the day of download, when later rows may have moved it."""
    closing, as_of = figure(head.get("LEDGERBAL.BALAMT")), head.get("LEDGERBAL.DTASOF", "")[:8]
    last = max((record.get("DTPOSTED", "")[:8] for record in records), default="")
    if closing is None or not last <= as_of <= max(last, head.get("DTEND", "")[:8]):
        return None
    # Issuers write what is owed with either sign, and a card is seldom in credit.
    return -abs(closing) if head["KIND"] == "CCSTMTRS" else closing
