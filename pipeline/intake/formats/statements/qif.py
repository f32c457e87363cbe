"""Quicken's interchange format: a letter and a value on each line, and ^ after each record."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pipeline.intake.formats.statements.model import VALUATION, Line, Statement
from pipeline.intake.formats.statements.qif_investments import Record, investment_lines

MONEY_ACCOUNTS = ("bank", "cash", "ccard")
VALUED_ACCOUNTS = ("oth a", "oth l")  # a house, or a loan
INVESTMENT_ACCOUNTS = ("invst", "port", "401(k)/403(b)")


def read_qif(text: str, name: str) -> Iterator[Statement]:
    """Dates and amounts stay as written: they follow the writer's country, as a CSV's do."""
    sections = _sections(text)
    securities = {
        each.get("N", ""): each for kind, _, records in sections if kind == "security" for each in records
    }
    marks = re.findall(r"(?m)(?:^|\r)[TU$].*\d([.,])\d\d?\s*$", text)
    mark = "," if 2 * marks.count(",") > len(marks) else "."
    for kind, account, records in sections:
        entries = [record for record in records if record.keys() & {"D", "T", "U"}]
        if kind in MONEY_ACCOUNTS:
            yield Statement(account, lines=[_line(record, account) for record in entries])
        elif kind in VALUED_ACCOUNTS:
            yield Statement(
                account, lines=[replace(_line(each, account), status=VALUATION) for each in entries]
            )
        elif kind in INVESTMENT_ACCOUNTS:
            yield Statement(account, lines=list(investment_lines(entries, securities, mark)))


def _sections(text: str) -> list[tuple[str, str, list[Record]]]:
    """Each one's type, the account that was last named, and its records."""
    sections: list[tuple[str, str, list[Record]]] = [("bank", "", [])]
    account = ""
    record: dict[str, str] = {}
    for line in map(str.strip, [*text.splitlines(), "^"]):
        if line.lower().startswith(("!type", "!account")):
            sections.append((line[1:].lower().removeprefix("type").strip(": "), account, []))
            record = {}
        elif line.startswith("^"):
            if sections[-1][0] == "account":
                account = record.get("N", account)
            sections[-1][2].append(record)
            record = {}
        elif line:
            # The parts of a split have letters of their own, so only the whole is read.
            record.setdefault(line[0], line[1:].strip())
    return sections


def _line(record: Record, account: str) -> Line:
    category = record.get("L", "")
    if category.startswith("["):  # Another account. An opening balance names its own.
        category = "" if category.startswith(f"[{account}]") else "Transfer"
    return Line(
        date=record.get("D", ""),
        amount=record.get("T") or record.get("U", ""),
        merchant=record.get("P", ""),
        description=record.get("M", ""),
        category="" if category.startswith("--") else category,  # a split
    )
