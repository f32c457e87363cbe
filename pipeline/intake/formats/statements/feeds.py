"""JSON from banks' interfaces: the Berlin Group's, UK Open Banking's and Plaid's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pipeline.intake.formats.statements.corrections import as_correction, removal
from pipeline.intake.formats.statements.model import (
    BOOKED,
    CANCELLED,
    PENDING,
    Line,
    Statement,
    figure,
    is_out,
    negated,
    number,
)

Record = dict[str, Any]
NOT_BOOKED = {"PDNG": PENDING, "INFO": PENDING, "FUTR": PENDING, "RJCT": CANCELLED, "CNCL": CANCELLED}
ACCOUNT = (
    "account.iban",
    "account.bban",
    "account.maskedPan",
    "account.pan",
    "cardAccount.maskedPan",
    "cardAccount.pan",
    "iban",
)


@dataclass
class Place:
    """What the objects around a list of transactions say about it."""

    account: str = ""
    balances: dict[str, Decimal | None] = field(default_factory=dict)
    path: tuple[str, ...] = ()  # the keys that lead to it
    debits_are_positive: object = None  # a card's `debitAccounting`


def read_feed(documents: Sequence[object]) -> list[Statement]:
    """Empty if it is none of these. The pages of one report have the same balances."""
    statements: dict[object, Statement] = {}
    cards: dict[str, list[tuple[Record, Place, list[Line]]]] = {}
    first_page: dict[object, int] = {}
    for page, document in enumerate(documents):
        for record, place in _records(document, Place()):
            account = _text(record, "AccountId", "account_id") or place.account
            opening = place.balances.get("openingBooked")
            # Alone, a closing balance may be of any later day.
            closing = None if opening is None else place.balances.get("closingBooked")
            key = (account, opening, closing)
            lines = _lines(record, place)
            may_repeat = opening is not None and lines[0].id
            if may_repeat and first_page.setdefault((key, repr(lines)), page) != page:
                continue
            statement = statements.setdefault(key, Statement(account, opening=opening, closing=closing))
            statement.lines += lines
            statement.currency = statement.currency or lines[0].currency
            is_card = "cardTransactions" in place.path or "cardTransactionId" in record
            if is_card and "creditDebitIndicator" not in record:
                cards.setdefault(account, []).append((record, place, lines))
    for account in filter(lambda each: _are_debits_positive(cards[each]), cards):
        for statement in (each for each in statements.values() if each.account == account):
            _turn_round(statement)
    return list(statements.values())


def _lines(record: Record, place: Place) -> list[Line]:
    if "removed" in place.path:
        return [removal(_text(record, "transaction_id"))]
    if "transactionAmount" not in record:
        if "account_id" not in record:
            return _as_version(_open_banking(record), _text(record, "TransactionMutability"))
        line = _plaid(record)
        return as_correction([line], line.id, False) if "modified" in place.path else [line]
    status = PENDING if {"pending", "information"} & {*place.path} else BOOKED
    whole, details = _berlin_group(record, status), record.get("entryDetails")
    details = [each for each in details if isinstance(each, dict)] if isinstance(details, list) else []
    if whole.moved < 0:  # A batch's parts need have no sign.
        record = record | {"creditDebitIndicator": "DBIT"}
    parts = [_berlin_group(record | each, status) for each in details]
    if not parts or sum(part.moved for part in parts) != whole.moved or not whole.moved:
        return [whole]
    for at, part in enumerate(parts[:-1], start=1):
        part.id, part.balance = part.id and f"{part.id}/{at}", ""
    return parts


def _as_version(line: Line, mutability: str) -> list[Line]:
    """An Open Banking entry that is booked may still change, until it is immutable."""
    if not (mutability and line.id) or line.status == PENDING:
        return [line]
    mutable = f"{line.id} (mutable)"
    line.id = mutable if mutability == "Mutable" else line.id
    return as_correction([line], mutable, False)


def _are_debits_positive(card: list[tuple[Record, Place, list[Line]]]) -> bool:
    """The standard's example has purchases positive, and many banks' are negative. Most rows are purchases."""
    if isinstance(stated := card[0][1].debits_are_positive, bool):
        return stated
    bought = [each for each in card if _text(each[0], "proprietaryBankTransactionCode").upper() == "PURCHASE"]
    amounts = [line.amount for _, _, lines in bought or card for line in lines]
    return sum(each.compare(0) for each in amounts if isinstance(each, Decimal)) >= 0


def _turn_round(statement: Statement) -> None:
    """Its balances too, unless they add up only as they are."""
    opening, closing = statement.opening, statement.closing
    moved = sum(line.moved for line in statement.lines)
    if opening is not None and (closing is None or opening - moved != closing):
        statement.opening, statement.closing = -opening, closing and -closing
    for line in statement.lines:
        line.amount = negated(line.amount)


def _records(node: object, place: Place) -> Iterator[tuple[Record, Place]]:
    if isinstance(node, list):
        for item in node:
            yield from _records(item, place)
    elif isinstance(node, dict):
        if _is_transaction(node) or ("removed" in place.path and _text(node, "transaction_id")):
            yield node, place
            return
        listed = node.get("balances")
        balances = {
            _text(each, "balanceType"): figure(
                _text(each, "balanceAmount.amount"), _text(each, "creditDebitIndicator") == "DBIT"
            )
            for each in (listed if isinstance(listed, list) else [])
        }
        account = _text(node, *ACCOUNT) or place.account
        stated = node.get("debitAccounting", place.debits_are_positive)
        for key, child in node.items():
            yield from _records(child, Place(account, balances or place.balances, (*place.path, key), stated))


def _is_transaction(node: Record) -> bool:
    return (
        "transactionAmount" in node
        or {"CreditDebitIndicator", "BookingDateTime"} <= node.keys()
        or {"account_id", "transaction_id", "amount", "pending"} <= node.keys()
    )


def _text(record: object, *paths: str) -> str:
    """At the first dotted path that has any."""
    for path in paths:
        value = record
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if isinstance(value, list):
            value = " ".join(part for part in value if isinstance(part, str))
        if isinstance(value, str) and value:
            return value
    return ""


def _day(record: Record, purchase: str, *others: str) -> str:
    days = (_text(record, path) for path in others)
    return _text(record, purchase) or min(filter(None, days), default="")


def _berlin_group(record: Record, status: str) -> Line:
    amount = number(
        _text(record, "transactionAmount.amount"), _text(record, "creditDebitIndicator") == "DBIT"
    )
    side = "Creditor" if "cardTransactionId" in record or is_out(amount) else "Debtor"
    return Line(
        date=_day(record, "transactionDate", "bookingDate", "valueDate", "bookingDateTime", "valueDateTime"),
        amount=amount,
        currency=_text(record, "transactionAmount.currency"),
        merchant=_text(record, f"ultimate{side}", f"{side.lower()}Name", f"{side.lower()}.name"),
        description=_text(
            record,
            "remittanceInformationUnstructured",
            "remittanceInformationUnstructuredArray",
            "transactionDetails",
        ),
        reference=_text(record, "additionalInformation", "remittanceInformationStructured"),
        mcc=_text(record, "merchantCategoryCode"),
        status=NOT_BOOKED.get(_text(record, "status"), status),
        id=_text(record, "transactionId", "cardTransactionId", "entryReference"),
        balance=number(_text(record, "balanceAfterTransaction.balanceAmount.amount")),
    )


def _open_banking(record: Record) -> Line:
    is_debit = _text(record, "CreditDebitIndicator").lower() == "debit"
    is_owed = _text(record, "Balance.CreditDebitIndicator").lower() == "debit"
    statuses = {"": BOOKED, "booked": BOOKED, "book": BOOKED, "rejected": CANCELLED, "rjct": CANCELLED}
    return Line(
        date=_day(record, "TransactionDateTime", "BookingDateTime", "ValueDateTime"),
        amount=number(_text(record, "Amount.Amount"), is_debit),
        currency=_text(record, "Amount.Currency"),
        merchant=_text(
            record,
            "MerchantDetails.MerchantName",
            "UltimateCreditor.Name" if is_debit else "UltimateDebtor.Name",
            "CreditorAccount.Name" if is_debit else "DebtorAccount.Name",
        ),
        description=_text(record, "TransactionInformation"),
        reference=_text(record, "TransactionReference"),
        mcc=_text(record, "MerchantDetails.MerchantCategoryCode"),
        status=statuses.get(_text(record, "Status").lower(), PENDING),
        id=_text(record, "TransactionId"),
        balance=number(_text(record, "Balance.Amount.Amount"), is_owed),
    )


def _plaid(record: Record) -> Line:
    return Line(
        date=_day(record, "authorized_date", "date"),
        amount=negated(number(_text(record, "amount"))),  # Plaid makes money out positive
        currency=_text(record, "iso_currency_code", "unofficial_currency_code"),
        merchant=_text(record, "merchant_name"),
        description=_text(record, "name"),
        reference=_text(record, "original_description"),
        mcc=_text(record, "merchant_category_code"),
        status=PENDING if record["pending"] is True else BOOKED,
        id=_text(record, "transaction_id"),
    )
