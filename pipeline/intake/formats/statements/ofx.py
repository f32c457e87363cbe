"""OFX and QFX, in SGML or XML. Bank and card statements are read here."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from pipeline.intake.formats.statements.model import Line, Statement, figure, incomplete
from pipeline.intake.formats.statements.ofx_investments import read_investments
from pipeline.intake.formats.statements.ofx_tags import NESTED, Fields, bank_line, corrected, tags

STATEMENTS = {"STMTRS", "CCSTMTRS", "INVSTMTRS"}
TRANSACTIONS = {"STMTTRN", "STMTTRNP"}
LISTS = {"BANKTRANLIST", "BANKTRANLISTP"}
TYPES_OUT = {"DEBIT", "CHECK", "FEE", "SRVCHG", "CASH", "DIRECTDEBIT", "REPEATPMT"}
TYPES_IN = {"CREDIT", "DEP", "DIRECTDEP", "DIV"}
FEW_REFUNDS = 2


def read_ofx(text: str, name: str) -> Iterator[Statement]:
    head: Fields = {}
    records: list[Fields] = []
    fields, nest, is_open = head, "", False
    has_investments = False
    for tag, value in tags(text):
        if tag[0] == "/":
            if tag[1:] in STATEMENTS and is_open:
                yield from _statement(head, records)
                is_open = False
            elif tag[1:] in TRANSACTIONS or tag[1:] in LISTS:
                fields, nest = head, ""
            elif tag[1:] in NESTED:
                nest = ""
        elif tag in STATEMENTS:
            if is_open:
                yield from _statement(head, records)
            has_investments |= tag == "INVSTMTRS"
            head, records = {"KIND": tag}, []
            fields, nest, is_open = head, "", True
        elif tag in TRANSACTIONS:
            fields, nest = {"KIND": tag}, ""
            records.append(fields)
        elif tag in NESTED and not value:
            nest = tag + "."
        elif value:
            fields.setdefault(nest + tag, value)
    if is_open or not (head.get("KIND") or re.search(r"(?i)</OFX>", text)):
        raise incomplete(name, "OFX")
    if has_investments:
        yield from read_investments(text)


def _statement(head: Fields, records: list[Fields]) -> Iterator[Statement]:
    if head["KIND"] == "INVSTMTRS":
        return
    lines = [bank_line(record) for record in records]
    _sign_by_type(records, lines, is_card=head["KIND"] == "CCSTMTRS" or head.get("ACCTTYPE") == "CREDITLINE")
    lines = [each for record, line in zip(records, lines, strict=True) for each in corrected([line], record)]
    yield Statement(
        head.get("ACCTID", ""), head.get("CURDEF", "").upper(), lines, closing=_closing(head, records)
    )


def _sign_by_type(records: list[Fields], lines: list[Line], is_card: bool) -> None:
    """The standard makes money out negative. Some banks drop the sign, and some turn it round."""
    typed = [
        (record.get("TRNTYPE", "").upper(), line, line.amount)
        for record, line in zip(records, lines, strict=True)
        if isinstance(line.amount, Decimal)
    ]
    positive = Counter(kind for kind, _, amount in typed if amount > 0)
    negative = Counter(kind for kind, _, amount in typed if amount < 0)
    is_unsigned, types_in = not negative, TYPES_IN | ({"PAYMENT"} if is_card else set())
    turned = sum(positive[kind] for kind in TYPES_OUT)
    turned_in = sum(negative[kind] for kind in types_in)
    # These go either way, so a few that are positive are only refunds and cash paid in.
    either = positive["POS"] + positive["ATM"]
    usual_in = sum(positive[kind] for kind in types_in)
    if either > FEW_REFUNDS * (1 + negative.total()) or either > turned_in > usual_in:
        turned += either
    elif is_unsigned:
        turned += positive["POS"]
    if turned <= negative.total() - turned_in:
        return
    for kind, line, amount in typed:
        if is_unsigned and (kind in types_in or kind == "INT"):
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
