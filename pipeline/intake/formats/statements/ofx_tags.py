"""OFX's tags, in SGML or XML, and the bank's transaction that any kind of statement can hold."""

import html
import re
from collections.abc import Iterator
from decimal import Decimal

from pipeline.intake.formats.statements.corrections import as_correction
from pipeline.intake.formats.statements.model import PENDING, Line, figure, number

# Banks leave a bare < in names, so only what has the shape of a tag ends a text.
TAG = re.compile(r"<(/?[\w.]+) ?/?>((?:[^<]+|<(?![/\w.]+ ?/?>))*)")
# Their fields have the same names as others', and are kept as "LEDGERBAL.BALAMT".
NESTED = {"LEDGERBAL", "AVAILBAL", "CURRENCY", "ORIGCURRENCY", "BANKACCTTO", "CCACCTTO"}

Fields = dict[str, str]


def tags(text: str) -> Iterator[tuple[str, str]]:
    """Each with its text. Only aggregates must be closed, so a flat pass reads both syntaxes."""
    text = re.sub(r"<!--[^>]{0,2000}-->|<\?[^>]{0,2000}\?>", "", text)
    text = re.sub(r"(?s)<!\[CDATA\[(.{0,2000}?)]]>", lambda data: html.escape(data[1]), text)
    for found in TAG.finditer(text):
        value = found[2].strip()
        yield found[1].upper(), html.unescape(value) if ";" in value else value


def day_in(record: Fields, *fields: str) -> str:
    """The time and its zone are dropped, so that an evening payment stays on its own day."""
    days = (record.get(field, "")[:10] for field in fields)
    day = next((day.replace("-", "")[:8] for day in days if day.strip("0")), "")
    return f"{day[:4]}-{day[4:6]}-{day[6:]}" if day else ""


def bank_line(record: Fields) -> Line:
    line = Line(
        date=day_in(record, "DTUSER", "DTPOSTED", "DTTRAN"),
        amount=number(record.get("TRNAMT")),
        merchant=record.get("EXTDNAME") or record.get("NAME", ""),
        description=record.get("MEMO", ""),
        mcc=record.get("SIC", ""),
        id=record.get("FITID", ""),
    )
    if record["KIND"] == "STMTTRNP" or record.get("TRNTYPE", "").upper() == "HOLD":
        line.status = PENDING
    return converted(line, record)


def corrected(lines: list[Line], record: Fields) -> list[Line]:
    is_deletion = record.get("CORRECTACTION", "").upper() == "DELETE"
    of = record.get("CORRECTFITID") or (record.get("FITID") if is_deletion else "")
    return as_correction(lines, of, is_deletion) if of else lines


def converted(line: Line, record: Fields) -> Line:
    """Under CURRENCY the money is still foreign. Under ORIGCURRENCY the bank has converted it."""
    code, rate = record.get("CURRENCY.CURSYM", "").upper(), figure(record.get("CURRENCY.CURRATE"))
    if not (code and rate and rate != 1 and isinstance(line.amount, Decimal)):
        line.currency = code
        return line
    line.original_amount, line.original_currency = line.amount, code
    for name, places in (("amount", 2), ("value", 2), ("commission", 2), ("price", 6)):
        if isinstance(money := getattr(line, name), Decimal):
            setattr(line, name, round(money * rate, places))
    return line
