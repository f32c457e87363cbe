"""How a file was read, in words."""

from pipeline.core import formats
from pipeline.intake import ROLES, Reading
from pipeline.services.uploads.importing import Imported
from pipeline.store.records import Upload

KINDS = {"transactions": "Transactions", "clients": "Client table", "prices": "Prices"}


def describe_kind(reading: Reading) -> str:
    if not reading.outline.is_portfolio:
        return KINDS[reading.outline.kind]
    if reading.holdings >= reading.receipt.kept:
        return "Holdings"
    return "Activity and holdings" if reading.holdings else "Portfolio activity"


def describe_receipt(reading: Reading) -> str:
    receipt = reading.receipt
    parts = [
        f"{formats.digits(receipt.kept)} kept",
        *(f"{formats.digits(part.rows)} left out ({part.reason})" for part in receipt.left_out),
    ]
    return f"{formats.count(receipt.rows_in, 'row')} = {' + '.join(parts)}{describe_corrections(reading)}"


def describe_corrections(reading: Reading) -> str:
    if not (rows := reading.receipt.corrected):
        return ""
    size = formats.money(abs(rows.total), reading.currency, exact=True)
    way = "in" if rows.total < 0 else "out"
    return f". It corrects or removes {formats.count(rows.rows, 'row')} of other files, with {size} {way}"


def describe_contents(reading: Reading, currency: str | None) -> str:
    if reading.outline.kind == "clients":
        return f"Numeric columns: {', '.join(reading.features) or 'none'}"
    dates = f", {formats.period(reading.first, reading.last)}" if reading.first and reading.last else ""
    if reading.outline.kind == "prices":
        return f"Prices of {formats.count(reading.instruments, 'instrument')}{dates}"
    receipt = reading.receipt
    out, received = (
        formats.money(total, currency, exact=True) for total in (receipt.money_out, receipt.money_in)
    )
    if reading.outline.is_portfolio:
        done = receipt.kept - reading.holdings
        parts = [f"{formats.count(done, 'transaction')}: {out} out and {received} in"] * (done > 0)
        parts += [formats.count(reading.holdings, "holding")] * (reading.holdings > 0)
        return "; ".join(parts) + dates
    return f"{formats.count(receipt.payments, 'payment')}: {out} out and {received} in{dates}"


def describe_reading(reading: Reading, clients: int) -> str:
    outline = reading.outline
    sheet = f", sheet “{outline.sheet}”" if outline.sheet else ""
    whose = "" if outline.kind == "prices" else f", {formats.count(clients, 'client')}"
    return "\n".join(
        [
            f"{describe_kind(reading)} ({outline.format}{sheet}){whose}",
            describe_receipt(reading),
            describe_contents(reading, reading.currency),
            *([reading.proof.sentence] if outline.kind == "transactions" else []),
            *reading.warnings,
            *(
                f"  {ROLES[outline.kind].get(role, role)}: {header}"
                for role, header in outline.columns.items()
            ),
            *reading.notes,
        ]
    )


def describe_import(file: Imported) -> str:
    if file.upload is None:
        return f"{file.name}: {'already in the book' if file.has_rows else 'no rows, so nothing to add'}"
    return describe_upload(file.upload)


def describe_upload(upload: Upload) -> str:
    reading = Reading(**upload.reading)
    remarks = [
        f"It replaces upload {upload.replaces}." if upload.replaces else None,
        None if reading.proof.status == "none" else reading.proof.sentence,
        *reading.warnings,
    ]
    return "\n  ".join([f"{upload.name}: {describe_receipt(reading)}", *filter(None, remarks)])
