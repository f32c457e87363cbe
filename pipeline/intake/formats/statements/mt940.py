"""SWIFT MT940 and MT942, with the German and Dutch ways of structuring a line's details."""

import re
from collections.abc import Iterator

from pipeline.intake.formats.statements.model import (
    BOOKED,
    PENDING,
    RECALLED,
    Line,
    Statement,
    figure,
    number,
)

FIELD = re.compile(r"^:(\d\d[A-Z]?|NS):", re.MULTILINE)
BALANCE = re.compile(r"([CD])\d{6}([A-Z]{3})?([\d,.]+)")
ENTRY = re.compile(r"(\d\d)(\d\d)(\d\d)(?:\d{4}| {4})?([RE]?[CD])[A-Z]? ?([\d,.]+)")
END_OF_MESSAGE = re.compile(r"\n(?:-\}?[ \x03]*(?:\n|$)|-\})")
SEPA_KEYS = re.compile(r"(EREF|KREF|MREF|CRED|DEBT|SVWZ|ABWA|ABWE|IBAN|BIC|COAM|OAMT)\+")
# German codes for the kind of business: direct debits and card payments, transfers out, and what came back.
COLLECTIONS = {"005", "104", "105", "106", "107", "108", "109", "171", "174", "181", "184", "192", "196"}
COLLECTED = r"(?i)lastschr|karte|NDDT"
OWN_PAYMENTS = {"008", "020", "079", "116", "117", "118", "119", "177", "191"}
RETURNS = {"108", "109", "159", "181", "184"}
DUTCH_KEYS = re.compile(
    r"/(NAME|REMI|CNTP|ULT[CD]|EREF|MARF|CSID|IBAN|BIC|TRTP|ISDT|ORDP|BENM|ADDR|PURP|RTRN|PREF|ID)(?=/)"
)


def read_mt940(text: str, name: str) -> Iterator[Statement]:
    lines = re.split(r"\r\n?|\n|@@", text)
    # Details are wrapped in mid-word, so a space at a line's end counts unless every line has it.
    padding = " " * min((len(line) - len(line.rstrip(" ")) for line in lines if line.strip()), default=0)
    parts = FIELD.split("\n".join(line.removesuffix(padding) for line in lines))
    statement, previous, entry = Statement(), "", ""
    for tag, written in zip(parts[1::2], parts[2::2], strict=True):
        value = END_OF_MESSAGE.split(written, 1)[0].strip()
        if tag == "20" or (tag[:2] == "25" and statement.lines):
            if statement.account or statement.lines:
                yield statement
            statement = Statement()
        if tag[:2] == "25":
            statement.account = value.partition("\n")[0] if tag == "25P" else value
        elif tag == "34F":
            statement.currency, statement.is_advice = value[:3], True
        elif tag[:2] in ("60", "62") and (balance := BALANCE.match(value)):
            statement.currency = balance[2] or statement.currency
            stated = figure(balance[3], balance[1] == "D")
            if tag[:2] == "62":
                statement.closing, statement.has_page_after = stated, tag == "62M"
            elif statement.opening is None:
                statement.opening, statement.has_page_before = stated, tag == "60M"
            statement.is_cut_short = tag[:2] == "60"  # until the closing balance comes
        elif tag == "61":
            statement.lines.append(_line(entry := value))
        elif tag == "86" and previous == "61":
            _describe(statement.lines[-1], value, entry)
            continue
        previous = previous if tag == "NS" else tag
    yield statement


def _line(value: str) -> Line:
    first, _, more = value.partition("\n")
    if not (entry := ENTRY.match(first)):
        return Line(first[:6], first[6:])
    year, month, day, side, amount = entry.groups()
    if month == "02" and day > "28":  # interest is counted in months of thirty days
        day = "29" if int(year) % 4 == 0 else "28"
    return Line(
        date=f"{'19' if year > '79' else '20'}{year}-{month}-{day}",
        amount=number(amount, side in ("D", "RC", "ED")),
        reference=more,
        status=PENDING if side[0] == "E" else RECALLED if side == "RC" else BOOKED,
    )


def _describe(line: Line, details: str, entry: str) -> None:
    # A reversal names the parties of the payment that it undoes.
    is_paid = bool(re.match(r"[\d ]+(E?D|RD)", entry))
    unwrapped = details.replace("\n", "")
    if german := re.match(r"\d{3}([?~>^<])\d\d", unwrapped):
        fields = _keyed(re.split(rf"\{german[1]}(\d\d)", unwrapped))
        purpose = "".join(text for code, text in fields.items() if code[0] in "26")
        sepa = _keyed(SEPA_KEYS.split(purpose))
        code = unwrapped[:3]
        is_collected = bool(
            code in COLLECTIONS
            or sepa.keys() & {"MREF", "CRED"}
            or re.search(COLLECTED, fields.get("00", "") + entry)
        )
        # A payment of the client's own that had been credited back in error is paid after all.
        if line.status == RECALLED and code in OWN_PAYMENTS and "32" not in fields:
            line.status = BOOKED
        # ABWA stands behind whoever gave the order, and ABWE behind the other side.
        is_own_order = (is_paid != (code in RETURNS)) != is_collected
        behind = sepa.get("ABWE" if is_own_order else "ABWA")
        line.merchant = behind or fields.get("32", "") + fields.get("33", "")
        line.description, line.reference = sepa.get("SVWZ") or purpose, fields.get("00", "")
    elif dutch := {key: text.strip("/") for key, text in _keyed(DUTCH_KEYS.split(unwrapped)).items()}:
        listed = [*dutch.get("CNTP", "").split("/"), "", ""][2]
        behind = dutch.get("ULTC" if is_paid else "ULTD", "").partition("/")[0]
        named = re.search(rf"/{'BENM' if is_paid else 'ORDP'}/+NAME/([^/]+)", unwrapped)
        line.merchant = behind or (named and named[1]) or dutch.get("NAME") or listed
        line.description = dutch.get("REMI", "").removeprefix("USTD//") or unwrapped
    else:
        line.description = f"{line.description} {details}".strip()


def _keyed(parts: list[str]) -> dict[str, str]:
    return dict(zip(parts[1::2], parts[2::2], strict=True))
