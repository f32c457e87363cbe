"""How five banks put an entry into words."""

from datetime import date

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.entries import Entry

MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
TOWNS = ("LONDON", "LONDON W1", "GUILDFORD", "OXFORD", "EDINBURGH", "BATH", "HARROGATE")
RETURNED = "returned"

# For each channel, the text for money out and, after the bar where it differs, for money in.
# {code} is eight digits and {key} eight letters and digits, both the row's own.
_TEMPLATES = (
    {
        e.CARD: "{name:.18} ON {dd} {mon} BCC {code:.6}|{name:.18} REFUND {dd} {mon} {code:.6}",
        e.TRANSFER: "{name:.18} {note:.12} {code:.6} FT|{name:.18} {note:.12} {code:.6} BGC",
        e.DEBIT: "{name:.18} {code} DDR",
        e.ORDER: "{name:.18} {note:.12} {code:.4} STO",
        e.BACS: "{name:.18} {note:.12} {code} BGC",
        e.CHAPS: "{name:.18} {note:.12} {key} CHP",
        e.ABROAD: "{name:.18} *{code}* TFR",
        e.ATM: "{name:.18} {dd}{mon} {code:.4} ATM",
        e.INTERNAL: "{name} {code:.6} FT",
        e.BANK: "{name} {dd}{mon}",
        RETURNED: "{name:.18} {code} UNP",
    },
    {
        e.CARD: "{code:.4} {dd}{mon}{yy} C {name:.22} {town} GB|{code:.4} {dd}{mon}{yy} {name:.22} REFUND",
        e.TRANSFER: "{name:.18} {note} VIA MOBILE - PYMT FP {dd}/{mm}/{yy} 10 {code}|"
        "{name:.18} {note} FP {dd}/{mm}/{yy} {key}",
        e.DEBIT: "D/D {name:.18} {key}",
        e.ORDER: "S/O {name:.18} {note} FP {dd}/{mm}/{yy} 30 {code}",
        e.BACS: "BAC {name:.18} {note} {code}",
        e.CHAPS: "CHP {key} {name} {note}",
        e.ABROAD: "ITL {key} {name} {note}",
        e.ATM: "C/L {name} {dd}{mon} {code:.4}",
        e.INTERNAL: "TO A/C {name} VIA ONLINE XFER {code:.6}|FROM A/C {name} VIA ONLINE XFER {code:.6}",
        e.BANK: "{dd}{mon} {name}",
        RETURNED: "UNPAID D/D {name:.18} {key}",
    },
    {
        e.CARD: "CARD PAYMENT TO {name} ON {dd}-{mm}-20{yy} {code:.6}|CREDIT FROM {name} ON {dd}-{mm}-20{yy}",
        e.TRANSFER: "BILL PAYMENT VIA FASTER PAYMENT TO {name} REFERENCE {note} {key:.5} MANDATE NO {code:.3}|"
        "FASTER PAYMENTS RECEIPT REF.{note} {key:.5} FROM {name}",
        e.DEBIT: "DIRECT DEBIT PAYMENT TO {name} REF {code} MANDATE NO 0{key:.2}",
        e.ORDER: "STANDING ORDER VIA FASTER PAYMENT TO {name} REFERENCE {note} {code:.5}",
        e.BACS: "BANK GIRO CREDIT REF {name} {note} {code}",
        e.CHAPS: "CHAPS PAYMENT TO {name} REF {note} {code}|CHAPS RECEIPT FROM {name} REF {note} {code}",
        e.ABROAD: "INTERNATIONAL PAYMENT TO {name} REF {key}|INTERNATIONAL RECEIPT FROM {name} REF {key}",
        e.ATM: "CASH WITHDRAWAL AT {name} {town} ON {dd}-{mm}-20{yy} {code:.4}",
        e.INTERNAL: "TRANSFER TO {name} ACCOUNT {key:.6}|TRANSFER FROM {name} ACCOUNT {key:.6}",
        e.BANK: "{name} {dd}-{mm}-20{yy}",
        RETURNED: "REVERSAL OF DIRECT DEBIT PAYMENT TO {name} REF {code}",
    },
    {
        e.CARD: "VIS {code} {name:.18} {town:.9}",
        e.TRANSFER: "BP {key} {name:.18} {note:.10}|CR {key} {name:.18} {note:.10}",
        e.DEBIT: "DD {code}/{yy}{mm} {name:.18}",
        e.ORDER: "SO {dd}{mon}{yy} {name:.18} {note:.10}",
        e.BACS: "CR {code} {name:.18} {note:.10}",
        e.CHAPS: "CHAPS {key} {name:.18} {note:.10}",
        e.ABROAD: "SWIFT GB{code} {name:.18}",
        e.ATM: "ATM CASH {mon}{dd} {name:.12} {code:.4}",
        e.INTERNAL: "TFR {code} {name}",
        e.BANK: "{name:.18} {code:.6}",
        RETURNED: "RTND DD {code}/{yy}{mm} {name:.18}",
    },
    {
        e.CARD: "{name} {code}",
        e.TRANSFER: "{name} {note} {code}",
        e.DEBIT: "{name} {key}",
        e.ORDER: "{name} {note} {dd}{mon}",
        e.BACS: "{name} {code}",
        e.CHAPS: "F/FLOW {name} {code}",
        e.ABROAD: "{name} {key}",
        e.ATM: "LNK {name} {code}",
        e.INTERNAL: "TFR {name} {code}",
        e.BANK: "{name} {code}",
        RETURNED: "RET DD {name} {key}",
    },
)
# The last bank cuts the whole text short.
WIDTHS = (140, 140, 140, 140, 18)
STYLES = tuple(
    {channel: (text.split("|")[0], text.split("|")[-1]) for channel, text in templates.items()}
    for templates in _TEMPLATES
)


def describe(entry: Entry, day: date, style: int, bits: int) -> str:
    """The statement text. `bits` are 48 random ones, from which the row's references come."""
    money_in, texts = entry.pence > 0, entry.party.texts
    channel = RETURNED if money_in and entry.by == e.DEBIT else entry.by
    text = STYLES[style][channel][money_in].format(
        name=texts[(bits >> 40) % len(texts)],
        note=entry.note,
        code=f"{bits % 100_000_000:08}",
        key=f"{bits & 0xFFFFFFFF:08X}",
        town=TOWNS[len(entry.party.name) % len(TOWNS)],
        dd=f"{day.day:02}",
        mm=f"{day.month:02}",
        mon=MONTHS[day.month - 1],
        yy=f"{day.year % 100:02}",
    )
    # Statements are written unquoted, so a story's commas and quotes are dropped.
    return " ".join(text.replace(",", " ").replace('"', " ").split())[: WIDTHS[style]].rstrip()
