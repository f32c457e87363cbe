"""Take a bank's and a card processor's wording off statement text, leaving the payee."""

import re
from itertools import pairwise
from typing import NamedTuple

from pipeline.parties.fields import Role, split_fields
from pipeline.parties.lexicon import brands
from pipeline.parties.spelling import fold, split_words, squash, word_set


def _any_of(phrases: str) -> str:
    """A pattern for any one of these comma-separated patterns, as whole words."""
    return "(?:" + "|".join(" ".join(phrase.split()) for phrase in phrases.split(",")) + r")(?![A-Z])"


LONGEST = 400  # Characters. A longer text is read no further.
CUTS = (18, 20, 22, 23, 25)  # The lengths at which banks and card networks cut a name.
BY_CARD = ("card", "stall", "online")

_MONTH = _any_of(
    "JAN(?:UARY)?, FEB(?:RUARY)?, MAR(?:CH)?, APR(?:IL)?, MAY, JUNE?, JULY?, AUG(?:UST)?, SEP(?:T|TEMBER)?,"
    "OCT(?:OBER)?, NOV(?:EMBER)?, DEC(?:EMBER)?"
)
_DATE = rf"(?:\d\d? ?{_MONTH}(?: ?\d\d+)?|{_MONTH} \d\d?\b|\d+[/.-]\d+(?:[/.-]\d+)?\b)"

_REFUND = _any_of(
    """(?:CARD |POS |VISA )?REFUND, PURCHASE RETURN, REVERSAL(?: OF)?, CHARGEBACK, REMBOURSEMENT, ERSTATTUNG,
    DEVOLUCION, MERCHANDISE RETURN, (?:ENTRY |PAYMENT )?REVERSED, REJECTED(?: BILL)?(?: PAYMENT)?, CORRECTION,
    FUNDS RETURNED(?: BY)?, RETURNED(?= X0000), RTN PY?MT,
    (?:CREDIT FOR )?DISPUTED (?:CHARGE|TRANSACTION)"""
)
_CARD = _any_of(
    """(?:VISA |MASTERCARD |RECURRING |CONTACTLESS |ONLINE )?(?:DEBIT |CREDIT |CHECK )?(?:CARD )?PURCHASE,
    (?:VISA |RECURRING |CONTACTLESS )?(?:DEBIT )?CARD (?:PAYMENT|TRANSACTION), RECURRING PAYMENT,
    DEBIT CARD, (?:VISA |MASTERCARD )DEBIT(?: CARD)?, VISA CREDIT(?! CARD), CONTACTLESS(?: PAYMENT)?,
    CHE?C?K ?CARD, DBT CRD, POINT OF SALE, POS(?: DEBIT| WITHDRAWAL)?, INTERAC(?: RETAIL)? PURCHASE,
    VISA, VIS, DEB, VD[CP], CLS, APPLE ?PAY, APLPAY, GOOGLE PAY, GPAY,
    (?:PAIEMENT |ACHAT |FACTURE )(?:PAR )?(?:CB|CARTE|PSC)(?: DU)?,
    CARTE(?= X?\\d), CB, KARTENZAHLUNG, GIROCARD, BEA(?=\\W+(?:BETAALPAS|NR|APPLE)), BETAALPAS,
    BETAALAUTOMAAT, KORTKOP, COMPRA(?: CON)?(?: TARJ(?:ETA)?)?(?: EN)?, PAGO(?: MOVIL| CON TARJETA)? EN,
    PAGAMENTO(?: POS| CARTA)?"""
)
_DEBIT = _any_of(
    """DIRECT DEBIT(?: PAYMENT)?, D/?DR?(?! ?\\*), ACH(?: DEBIT| WITHDRAWAL| PAYMENT| CREDIT)?,
    PRE-?AUTHORI[SZ]ED (?:DEBIT|PAYMENT), (?:ELECTRONIC|EXTERNAL) WITHDRAWAL, BANK GIRO CREDIT, BGC,
    BACS?, CR(?= \\w+ \\w| X?\\d), AUTOMATED CREDIT, (?:SEPA[ -])?(?:BASIS|FOLGE)?LASTSCHRIFT, PRLV(?: SEPA)?,
    PRELEVEMENT(?: SEPA)?, (?:SEPA )?INCASSO, RECIBO, ADDEBITO(?: SDD)?, PAYMENT(?= TO\\b), DEBIT,
    PENDING"""
)
_TRANSFER = _any_of(
    """(?:(?:BILL PAYMENT|STANDING ORDER) VIA )?FASTER PAYMENTS?(?: RECEIPT)?, STANDING ORDER, BILL PAYMENT,
    (?:ONLINE |MOBILE |BANK |WIRE |SEPA |INTERAC )?(?:BANKING )?(?:E-? ?)?TRANSFER(?: SENT| RECEIVED)?,
    MOBILE PAYMENT, PAYMENT(?= FROM\\b), (?:MONEY )?SENT(?= TO\\b), FP[IO]?, TFR, S/O, STO,
    SO(?= \\S+ \\w), BP(?= X0000 \\w), BBP, CHP, CHAPS, F/FLOW,
    F/O, B/O, ADVICE CONFIRMS,
    (?:SWIFT|ITL|INTL)(?= X0000), DPC, [IO]BP, OTR, MP[IO],
    ZELLE(?: PAYMENT| TRANSFER)?, VIR(?:EMENT)?(?: SEPA| INST| PERMANENT)?(?: EMIS| RECU)?(?: VERS| DE)?,
    (?:SEPA[ -])?UE?BERWEISUNG(?: AN)?, DAUERAUFTRAG(?: AN)?, (?:SEPA )?OVERBOEKING, TIKKIE,
    (?:BIZUM|TRANSFERENCIA|BONIFICO)(?: A FAVORE? D[EI]| DE| A)?"""
)
# Card readers that small traders use. No national bookmaker or lender takes payment through one.
_STALL = (
    _any_of("SUM ?UP, I?ZETTLE, ZTL, MYPOS, SQ(?= )")
    + r"|(?:SQU?|GOSQ|TST|IZ|SMP|DOJO|CLV|LSP?|CCV|NYX|NYA|YOCO) ?[*-]"
)
_ONLINE = (
    r"(?:PAYPAL|PYPL|PP|SPO?|CRV|CKO|WPY|STRIPE|MOL|MSP|BCK|FSP?|2CO|IN|BAM|SAGEPAY|WORLDPAY|GC) ?\*"
    r"|PAYPAL(?: INST XFER| PURCHASE| PAYMENT)?(?= +(?!CREDIT|PAY|EUROPE|UK|INC|INST|PURCHASE)[A-Z])"
    r"|SP(?= [A-Z]{3})|GOCARDLESS(?= [A-Z]{4})|WWW\b"
)
# Each bank joins these in its own way: BANK CREDIT, PAY CHAPS, TRANSFER INTO ACCOUNT.
_MOVEMENT = _any_of(
    """CREDIT(?! CARD| CRD| INTEREST| UNION), DEBIT(?! INTEREST), PAYMENTS?, PYMT, PMT, TRANSFER, TFR, TRF, XFER,
    DEPOSIT, RECEIPT, RECEIVED, RECD, SENT, BACS, CHAPS, FPS?, WIRE"""
)
_MANNER = _any_of(  # These also begin names, so wording never ends on one.
    """BANK, BANKING, ONLINE, INTERNET, MOBILE, DIGITAL, TELEPHONE, BRANCH, FASTER, INSTANT, DIRECT, AUTOMATED,
    AUTO, ELECTRONIC, GIRO, INWARD, OUTWARD, INCOMING, OUTGOING, INBOUND, OUTBOUND, EXTERNAL, DOMESTIC, FUNDS,
    THIRD PARTY, SAME DAY, BILL, PAY, PAID, VIA, BY"""
)
_DIRECTION = _any_of("(?:TO|FROM|INTO)(?: ACCOUNT| A/C)?, IN, OUT")
_NOISE = (
    rf"\d{{4}}(?:/\d| {_DATE}) C\b"  # After a card's number, C is for contactless. Elsewhere it is an initial.
    rf"|(?:AUTHORI[SZ]ED )?ON {_DATE}|{_DATE}"
    r"|(?:CARD |CD |X+)\d{4}\b|\d{4,}\b|HTTPS?\b|^BY\b|CREDIT FROM\b|REF\b(?:.* FROM\b)?"
)
_LEAD = re.compile(
    rf"\W*(?:(?:(?P<refund>{_REFUND})|(?P<card>{_CARD})|(?P<transfer>{_TRANSFER})|(?P<debit>{_DEBIT}))"
    rf"(?: (?:TO|FROM|AT)\b)?|(?P<stall>{_STALL})|(?P<online>{_ONLINE})|{_NOISE})"
)
_OTHER_LEAD = re.compile(
    rf"\W*(?:(?:(?:{_MANNER}|{_MOVEMENT}) +)+(?:{_MOVEMENT}(?: {_DIRECTION})?|{_DIRECTION})|(?:TO|FROM) A/C)"
    r"(?!\W*THANK)"
)
# What ends a name: a column gap, a date, a reference or a store number.
_BREAK_WORD = (
    rf"(?:ON )?{_DATE}|(?:CARD|CD) \d"
    r"|(?:REF(?:ERENCE)?|RE(?= \w)|VIA (?:MOBILE|ONLINE)|MANDATE|S/O|CONF|(?:PPD|WEB|CCD) ID|DES(?=:))\b"
    r"|(?=\w{5})(?:[A-Z]{0,4}\d+[A-Z]+\d\w*|[A-Z]{1,2}\d{3}\w*)"
)
_BREAK = re.compile(rf"\s\s\s+|[,\\#|;@]|//| - |\b(?=\w)(?:{_BREAK_WORD})")
# Some banks put the code for a transfer last.
_SENT = re.compile(r" (?:FT|BBP|STO)$| S/O\b| VIA (?:MOBILE|ONLINE)| FP \d")
_REFUNDED = re.compile(r" (?:REFUND|OVERPAYMENT)\b")
# What payers write as a reference. Some banks put it before the name.
PURPOSES = word_set(
    """A C X0000 AS FROM TO FOR OF AND NEW TOP UP ACC ACCT ACCOUNT FUNDS MONEY MOVE TRANSFER TFR PAYMENT PMT CAPITAL
    REDEMPTION WITHDRAWAL WDL REQUESTED INCOME INC DIV DIVS DIVIDEND INTEREST GROSS NET MONTHLY QUARTERLY QTRLY SALARY
    BONUS WAGES DRAWINGS PENSION RENT FEES INV INVOICE EXPENSES LOAN DRAWDOWN REFUND GIFT PRESENT BIRTHDAY XMAS MUM
    DAD THANKS THANK YOU RECEIVED SALE PROCEEDS"""
)
_CASH_MACHINE = re.compile(r"^(?:C/L|CPT) ")  # Banks' codes for one.
_FIELD_END = re.compile(r",|(?<=\w\w)\W*/")
_FULL_FIELD = re.compile(rf"[^|]{{{CUTS[0] - 1}}}\w ")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|\|")


class Payee(NamedTuple):
    words: list[str]  # Everything after the leading wording.
    name_end: int  # The first words are the name. Store numbers, places and references follow.
    channel: str  # "refund", "card", "stall", "online", "debit", "transfer", or "" if the text does not say.
    maybe_cut: bool  # The name fills its field, so it may have lost its end.
    lead: list[str]  # The words before it.
    is_sent: bool  # By transfer, on the word of any part of the text.
    in_shortest_field: int  # How many words exactly fill the shortest of CUTS, or 0.
    is_nameless: bool  # Its words are only the bank's own, as on a cheque.


def find_payee(text: str, money_in: bool | None = None) -> Payee:
    text = _CASH_MACHINE.sub("ATM ", fold(text[:LONGEST]).strip())
    channel, is_nameless = "", False
    if fields := split_fields(text, money_in):
        if fields.channel == Role.CASH:
            text = "ATM"
        else:
            channel, is_nameless = fields.channel, not fields.name
            text = f"{fields.name or fields.wording}|{fields.purpose}"
    start = field_start = 0
    while lead := _lead_at(text, start):
        start, way = lead
        if way not in ("stall", "online"):  # A processor's prefix uses up the name's own room.
            field_start = start
        if way and channel not in ("refund", "stall"):
            channel = way
    if not any(map(str.isalpha, text[start:])):
        start = 0  # Nothing but wording, as in "TRANSFER 0417", so that is the name.

    is_sent = channel == "transfer" or bool(_SENT.search(text))
    if not (channel or is_sent) and _REFUNDED.search(text):
        channel = "refund"

    rest = _BREAK.sub("|", _name_first(text[start:].lstrip(" *-:,")))
    before_star, star, after_star = rest.partition("*")
    if star and squash(before_star) in brands():  # In ZIP*BEST BUY, it is Zip that was paid.
        rest = f"{before_star}|{after_star}"
    words, name_end = _split_name(rest)
    room = start - field_start + len(rest.partition("|")[0].rstrip())
    return Payee(
        words,
        name_end,
        channel,
        room in CUTS,
        split_words(text[:start]),
        is_sent,
        len(_split_name(rest[: CUTS[0]])[0]) if _FULL_FIELD.match(rest) else 0,
        is_nameless,
    )


def _lead_at(text: str, start: int) -> tuple[int, str | None] | None:
    """Where the longest wording from `start` ends, and the channel that it gives."""
    known, other = _LEAD.match(text, start), _OTHER_LEAD.match(text, start)
    if other and not (known and known.end() >= other.end()):
        way = "debit" if "CREDIT" in other.group() else "transfer"
        return other.end(), (known and known.lastgroup) or way
    return known and (known.end(), known.lastgroup)


def _name_first(text: str) -> str:
    """GIFT/ANN LISTER/0417 is read as ANN LISTER, 0417, GIFT."""
    first, *others = _FIELD_END.split(text)

    def is_a_name(field: str) -> bool:
        return any(word.isalpha() and word not in PURPOSES for word in re.findall(r"\w+", field))

    if others and re.search(r"[A-Z]{3}", first) and not is_a_name(first) and is_a_name(others[0]):
        return ",".join([*others, first]).lstrip()
    return text


def _split_name(text: str) -> tuple[list[str], int]:
    """The words, and how many come before the first break or number. "PHO 88" keeps its number."""
    words: list[str] = []
    name_end = 0
    for previous, token in pairwise(["|", *_TOKEN.findall(text)]):
        is_store_number = token.isdigit() and (len(words) > 1 or len(token) > 2)
        if not name_end and (token == "|" or is_store_number) and not "".join(words).isdigit():
            name_end = len(words)
        # Some banks write JOE'S as JOE S.
        if token == "S" and len(previous) > 2 and previous[-1] != "S" and previous not in ("FROM", "AND"):
            words[-1] += token
        elif token not in ("|", "AND"):
            words.append(token)
    return words, name_end or len(words)
