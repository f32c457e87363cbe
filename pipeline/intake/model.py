"""What goes into reading a file and what comes out. Every model can be stored as JSON."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from pipeline.core.activity import Activity
from pipeline.core.errors import InputError

FileKind = Literal["transactions", "clients", "prices"]
Format = Literal[
    "text",
    "workbook",
    "parquet",
    "ofx",
    "camt.053",
    "mt940",
    "qif",
    "interactive brokers",
    "json",
    "labelled text",
    "pdf",
]
DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal["point", "comma"]
SpendingSign = Literal["negative", "positive"]
DatedBy = Literal["purchase", "posting", "unknown"]
CurrencyCode = Annotated[
    str, StringConstraints(strip_whitespace=True, to_upper=True, pattern="^[A-Za-z]{3}$")
]
Rate = Annotated[float, Field(gt=0, allow_inf_nan=False)]
EVERY_SHEET = "*"  # which no sheet can be called
ADDS_UP = "Adds up to the bank's balances."

# Any of these makes a file a portfolio's.
PORTFOLIO_ROLES = {
    "activity": "Kind of activity",
    "isin": "ISIN, CUSIP or SEDOL",
    "symbol": "Ticker",
    "security": "Security’s name",
    "security_type": "Kind of security",
    "quantity": "Quantity",
    "price": "Price",
    "price_currency": "Currency of the price",
    "exchange_rate": "Exchange rate",
    "value": "Value of a holding",
    "commission": "Commission",
    "placed_by": "Placed by",
}
# What the analysis uses of a client table. These columns stay among its features or details.
MEANINGS = {
    "assets": "Assets",
    "net_worth": "Net worth",
    "age": "Age",
    "birth": "Date of birth",
    "household": "Household",
    "vulnerable": "Vulnerability",
    "risk": "Risk profile",
    "last_contact": "Last contact",
    "last_review": "Last review",
    "next_review": "Next review",
}
AGE_FROM_BIRTH = "Age"  # The feature that is added to a table with dates of birth and no ages.
ROLES: dict[FileKind, dict[str, str]] = {
    "transactions": {
        "client": "Client",
        "account": "Account or card",
        "pocket": "Sub-account",
        "date": "Date",
        "posting_date": "Date to use where that is blank",
        "amount": "Amount",
        "debit": "Money out",
        "credit": "Money in",
        "fee": "Fee",
        "direction": "In or out marker",
        "balance": "Balance",
        "merchant": "Merchant or payee",
        "payer": "Payer",
        "description": "Description",
        "reference": "More text",
        "category": "Category",
        "mcc": "Merchant category code",
        "currency": "Currency",
        "status": "Status",
        "id": "Transaction id",
        **PORTFOLIO_ROLES,
    },
    "clients": {
        "client": "Client id",
        "name": "Name",
        "manager": "Manager",
        "accounts": "Account numbers",
        **MEANINGS,
    },
    "prices": {"date": "Date", "instrument": "Instrument", "price": "Closing price"},
}


LEAVE_OUT = "Leave out"
ACTIVITY_ANSWERS = [*(activity.value for activity in Activity if activity != Activity.HOLDING), LEAVE_OUT]


def _activity_answer(given: str) -> str:
    for answer in ACTIVITY_ANSWERS:
        if answer.casefold() == given.strip().casefold():
            return answer
    raise ValueError(f"choose one of {', '.join(ACTIVITY_ANSWERS)}")


class ReadOptions(BaseModel):
    """Corrections and answers. Whatever is left out is worked out from the file."""

    model_config = ConfigDict(extra="forbid")

    kind: FileKind | None = None
    sheet: str | None = None
    columns: dict[str, str] = {}  # role → header, with "" for "no such column"
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    spending_sign: SpendingSign | None = None
    money_out: str | None = None  # the direction column's value for it, its own column's header, or "all"
    currency: CurrencyCode | None = None  # the one that the amounts should end up in
    rates: dict[CurrencyCode, Rate] = {}  # in `currency`
    # Likewise, by the day from which each holds. Before a currency's first day, `rates` does.
    dated_rates: dict[CurrencyCode, dict[date, Rate]] = {}
    activities: dict[str, Annotated[str, AfterValidator(_activity_answer)]] = {}  # by how a row's text starts
    holdings_date: date | None = None  # for holdings that give none
    encoding: str | None = None  # of a text file, by any name that Python knows
    accept_unproved: bool = False  # the go-ahead for a file whose proof fails

    @classmethod
    def checked(cls, given: Mapping[str, Any]) -> "ReadOptions":
        try:
            return cls(**given)
        except ValidationError as error:
            problem = error.errors()[0]
            raise InputError(
                f"“{problem['input']}” will not do for {problem['loc'][0]}: {problem['msg']}."
            ) from None


class Outline(BaseModel):
    """How the head of a file looks, and what each column is taken to be."""

    kind: FileKind
    format: Format
    sheets: list[str] = []
    sheet: str | None = None
    headers: list[str]
    sample: list[list[str]]
    columns: dict[str, str]  # role → header, for the roles that have a column
    layout: str  # a fingerprint of the headers

    @property
    def is_portfolio(self) -> bool:
        return self.kind == "transactions" and not PORTFOLIO_ROLES.keys().isdisjoint(self.columns)

    @property
    def roles(self) -> dict[str, str]:
        """Those worth offering. For a bank's file, two are enough to make it a portfolio's."""
        is_banks = self.kind == "transactions" and not self.is_portfolio
        hidden = PORTFOLIO_ROLES.keys() - {"activity", "value"} if is_banks else set()
        return {role: label for role, label in ROLES[self.kind].items() if role not in hidden}


class LeftOut(BaseModel):
    reason: str
    rows: int
    total: float  # money out less money in, where an amount could be read


class Receipt(BaseModel):
    """`rows_in` equals `kept` plus the rows of `left_out`. Titles, header and blank lines do not count."""

    rows_in: int
    kept: int
    left_out: list[LeftOut] = []
    payments: int = 0
    money_out: float = 0
    money_in: float = 0
    corrected: LeftOut | None = None  # the rows of other uploads that it replaces or removes

    def leave_out(self, reason: str, rows: int, total: float = 0) -> None:
        """Some of those that were kept."""
        if rows:
            self.left_out.append(LeftOut(reason=reason, rows=rows, total=round(total, 2)))
            self.kept -= rows

    def left_out_for(self, *reasons: str) -> list[LeftOut]:
        return [part for part in self.left_out if part.reason in reasons]


class Proof(BaseModel):
    """Whether the rows that were kept add up to the file's own balances and totals."""

    status: Literal["holds", "fails", "none"] = "none"
    sentence: str = "Not checked against balances or totals."

    def with_money_left_out(self) -> "Proof":
        if self.status != "holds":
            return self
        return Proof(sentence="Not proved: the rows add up, but some of the file's money may be left out.")

    @staticmethod
    def combined(proofs: Iterable["Proof"]) -> "Proof":
        """The first that fails, or else the first that holds."""
        return min(proofs, key=lambda proof: ["fails", "holds", "none"].index(proof.status))


class ReadWith(BaseModel):
    """The same bytes give the same rows for as long as these are the same."""

    reader: int  # its version
    options: str  # a hash of them
    size: int  # of the file, so that most files need no hashing to be found new


class Reading(BaseModel):
    outline: Outline
    receipt: Receipt
    notes: list[str] = []
    warnings: list[str] = []  # always shown: money that is not counted, and answers that were not used
    currency: str | None = None
    without_rates: list[str] = []  # currencies whose rows were left out, as nothing is spent in them
    first: date | None = None
    last: date | None = None
    dated_by: DatedBy = "unknown"
    features: list[str] = []
    details: list[str] = []  # a client table's other columns, which are kept as text
    instruments: int = 0  # in a file of prices
    holdings: int = 0  # of the rows that were kept
    has_corrections: bool = False  # of entries that other files may hold
    proof: Proof = Proof()
    read_with: ReadWith | None = None  # set for a file that is to join a book

    @property
    def meanings(self) -> dict[str, str | None]:
        """What each feature and detail of a client table means to the analysis, if anything."""
        roles = {header: role for role, header in self.outline.columns.items() if role in MEANINGS}
        if AGE_FROM_BIRTH not in self.outline.headers:
            roles[AGE_FROM_BIRTH] = "age"
        return {name: roles.get(name.removesuffix(" (in file)")) for name in (*self.features, *self.details)}


class PossibleAnswer(BaseModel):
    value: str
    label: str
    rows: list[list[str]] = []  # under the question's `headers`


class Question(BaseModel):
    """One thing that a file does not settle. The answer goes into the ReadOptions field named `option`.

    For "rates" there are no choices: it asks what one unit of each of `currencies` is worth in `currency`,
    and the answer sets both `rates` and `currency`. Any of `choices_of_currency` may be the target instead:
    setting `currency` to it asks again, about the others.
    For "activities", each of `texts` needs one of the choices. For "holdings_date", the answer is any date.
    """

    option: str
    text: str
    headers: list[str] = []
    choices: list[PossibleAnswer] = []
    currencies: list[str] = []
    currency: str | None = None
    choices_of_currency: list[str] = []
    texts: list[PossibleAnswer] = []


class NoRows(InputError):
    """A sound file with no transactions or clients in it, such as a dormant account's. It can be skipped."""


class Ambiguous(InputError):
    """The file can be read in more than one way. The message names the option that settles it."""

    def __init__(self, message: str, question: Question, option: str = "") -> None:
        super().__init__(message, option)
        self.args = (message, question)  # so that it can be copied to another process
        self.question = question
