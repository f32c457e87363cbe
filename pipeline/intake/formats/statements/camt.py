"""ISO 20022 camt.052, camt.053 and camt.054, in any version and any envelope.

Amounts and indicators are read only from direct children: deeper ones can be a charge's, or foreign.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from pipeline.intake.formats.statements.model import (
    BOOKED,
    PENDING,
    RECALLED,
    Line,
    Statement,
    figure,
    incomplete,
    number,
)

MESSAGE = r"BkToCstmr(?:Stmt|AcctRpt|DbtCdtNtfctn)"
CHUNK = 2**18


def read_camt(text: str, name: str) -> Iterator[Statement]:
    entries: list[list[Line]] = []
    page: Element | None = None
    try:
        for element in _elements(text):
            if element.tag == "Ntry":
                entries.append(_lines(element))
                element.clear()
            elif element.tag == "GrpHdr":
                page = element.find("MsgPgntn")
            elif element.tag in ("Stmt", "Rpt", "Ntfctn"):
                yield _statement(element, entries, page)
                entries = []
                element.clear()
    except ParseError as error:
        raise incomplete(name, "CAMT") from error


def _elements(text: str) -> Iterator[Element]:
    """As each one ends. Envelopes and namespaces are left behind, and with them any declared entities."""
    text = re.sub(r"(?<=<)(/?)[\w.-]+:", r"\1", text)
    text = re.sub(r""" xmlns[:\w]*=["'][^"'<]*["']| xsi:\w+=["'][^"'<]*["']""", "", text)
    opening, end = re.compile(rf"<({MESSAGE})\b"), 0
    while message := opening.search(text, end):
        closing = text.find(f"</{message[1]}>", message.end())
        if closing < 0:
            raise ParseError
        end = closing + len(message[1]) + 3
        parser: XMLPullParser = XMLPullParser()
        for start in range(message.start(), end, CHUNK):
            parser.feed(text[start : min(start + CHUNK, end)])
            yield from (event[-1] for event in parser.read_events())  # type: ignore[misc]
        parser.close()
        yield from (event[-1] for event in parser.read_events())  # type: ignore[misc]


def _find(element: Element | None, path: str) -> Element | None:
    """Much quicker than the library's search by path."""
    for tag in path.split("/"):
        if element is None:
            break
        element = element.find(tag)
    return element


def _text(element: Element | None, *paths: str) -> str:
    """At the first path that has any."""
    for path in paths:
        if (found := _find(element, path)) is not None and (text := (found.text or "").strip()):
            return text
    return ""


def _statement(element: Element, entries: list[list[Line]], message_page: Element | None) -> Statement:
    lines, is_advice = [line for parts in entries for line in parts], element.tag != "Stmt"
    # The statement may book a batch as one sum. Some banks use a reference again, so the date goes with it.
    for parts in (parts for parts in entries if is_advice and len(parts) > 1):
        for part in (part for part in parts if part.id and part.status == BOOKED):
            part.corrects = f"{part.id.rpartition('/')[0]} on {part.date}"
    balances: dict[str, list[Decimal | None]] = {}
    for balance in element.findall("Bal"):
        value = figure(_text(balance, "Amt"), _text(balance, "CdtDbtInd") == "DBIT")
        balances.setdefault(_text(balance, "Tp/CdOrPrtry/Cd", "Tp/Cd"), []).append(value)
    # The pages of a long statement open and close on interim balances.
    interim = balances.get("ITBD", [])
    opening = balances.get("OPBD") or balances.get("PRCD")
    if not opening and len(interim) + ("CLBD" in balances) > 1:
        opening = [interim.pop(0)]
    page = next(element.iter("StmtPgntn"), message_page)
    return Statement(
        account=_text(element, "Acct/Id/IBAN", "Acct/Id/Othr/Id"),
        currency=_text(element, "Acct/Ccy") or next((line.currency for line in lines), ""),
        lines=lines,
        opening=opening[0] if opening else None,
        closing=(balances.get("CLBD") or interim or [None])[-1],
        has_page_before=bool(opening and not is_advice and _text(page, "PgNb").lstrip("0") not in ("", "1"))
        and not balances.keys() & {"OPBD", "PRCD"},
        has_page_after=not is_advice
        and _text(page, "LastPgInd") in ("false", "0")
        and "CLBD" not in balances,
        is_advice=is_advice,
    )


def _lines(entry: Element) -> list[Line]:
    booked = entry.find("Amt")
    currency, is_out = "" if booked is None else booked.get("Ccy", ""), _text(entry, "CdtDbtInd") == "DBIT"
    amount = number(_text(entry, "Amt"), is_out)
    details = [detail for group in entry.findall("NtryDtls") for detail in group.findall("TxDtls")]
    if len(details) < 2 and _text(entry, "NtryDtls/Btch/NbOfTxs").lstrip("0") in ("", "1"):
        return [_line(entry, details[0] if details else None, amount, currency)]
    shares = [(detail, _amount(detail, currency, is_out)) for detail in details]
    parts = [_line(entry, detail, share, currency) for detail, share in shares if share is not None]
    if not parts or not isinstance(amount, Decimal):
        return [_together(entry, details, amount, currency)]
    if rest := amount - sum(share or 0 for _, share in shares):
        if -rest in _charges(entry):
            parts.append(replace(_line(entry, None, rest, currency), merchant="Bank charges", reference=""))
        elif rest * amount > 0:
            parts.append(_together(entry, [each for each, share in shares if share is None], rest, currency))
        else:
            return [_together(entry, details, amount, currency)]
    for at, part in enumerate(parts if len(parts) > 1 else []):
        part.id = part.id and f"{part.id}/{at}"
    return parts


def _together(entry: Element, details: list[Element], amount: Decimal | str, currency: str) -> Line:
    """Payments whose shares are not known have a payee only if it is the same for all."""
    lines = [_line(entry, detail, amount, currency) for detail in details]
    return lines[0] if len({line.merchant for line in lines}) == 1 else _line(entry, None, amount, currency)


def _charges(entry: Element) -> set[Decimal]:
    """What they come to, on the entry and on its payments. Either may repeat the other."""
    own, of_parts = (
        sum(map(_charge, entry.findall(path)), Decimal()) for path in ("Chrgs", "NtryDtls/TxDtls/Chrgs")
    )
    return {own, of_parts, own + of_parts}


def _charge(charges: Element) -> Decimal:
    records = (figure(amount.text) or Decimal() for amount in charges.findall("Rcrd/Amt"))
    return figure(_text(charges, "TtlChrgsAndTaxAmt", "Amt")) or sum(records, Decimal())


def _amount(detail: Element, currency: str, is_out: bool) -> Decimal | None:
    """One payment of a batch, in the account's currency."""
    for path in ("Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/CntrValAmt/Amt", "AmtDtls/InstdAmt/Amt"):
        if (amount := _find(detail, path)) is not None and amount.get("Ccy", currency) == currency:
            side = _text(detail, "CdtDbtInd")
            return figure(amount.text, side == "DBIT" if side else is_out)
    return None


def _line(entry: Element, detail: Element | None, amount: Decimal | str, currency: str) -> Line:
    is_out = isinstance(amount, Decimal) and amount < 0
    is_reversal = _text(entry, "RvslInd") in ("true", "1")
    # A reversal names the parties of the payment that it undoes.
    side = "Cdtr" if is_out != is_reversal else "Dbtr"
    parties = _find(detail, "RltdPties")
    named = _text(parties, f"{side}/Nm", f"{side}/Pty/Nm")
    behind = _text(parties, f"Ultmt{side}/Nm", f"Ultmt{side}/Pty/Nm")
    remittance = _find(detail, "RmtInf")
    remarks = "" if remittance is None else " ".join(text.text or "" for text in remittance.findall("Ustrd"))
    days = (_text(entry, f"{kind}/Dt", f"{kind}/DtTm")[:10] for kind in ("BookgDt", "ValDt"))
    reference = _text(entry, "AcctSvcrRef") or _text(detail, "Refs/AcctSvcrRef")
    status = BOOKED if _text(entry, "Sts", "Sts/Cd") in ("BOOK", "") else PENDING
    # Handing back a direct debit that the client collected is a repayment by the client, and not a recall.
    is_recall = is_out and is_reversal and not _text(entry, "BkTxCd/Domn/Fmly/Cd").endswith("DDT")
    if is_recall and status == BOOKED:
        status = RECALLED
    return Line(
        date=min(filter(None, days), default=""),
        amount=amount,
        currency=currency,
        merchant=behind or named,
        description=remarks,
        reference=_text(detail, "AddtlTxInf") or _text(entry, "AddtlNtryInf"),
        status=status,
        id=reference,
    )
