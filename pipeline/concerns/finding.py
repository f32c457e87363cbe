"""What a detector gives back."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from datetime import date

from pipeline.concerns.client import Client
from pipeline.concerns.model import EventKind, Kind
from pipeline.concerns.payments import Payments, merged


@dataclass(frozen=True)
class Finding:
    kind: Kind | EventKind
    client: Client
    reason: str
    payments: Payments = field(default_factory=Payments)
    _: KW_ONLY
    # More of its rows, such as the sales that paid for it.
    behind: Payments = field(default_factory=Payments)
    usual: float | None = None
    account: str | None = None
    # Where these are not given, they come from the payments.
    amount: float | None = None
    period: tuple[date, date] | None = None
    rate: float | None = None  # A week.
    severity: float | None = None
    seen_until: date | None = None  # Its age is counted to this. By default, the client's last transaction.

    @property
    def rows(self) -> list[int]:
        return [each.row for each in merged([self.payments, self.behind])]


Findings = Iterator[Finding]
