"""What a detector gives back."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from datetime import date

from pipeline.concerns.client import Client
from pipeline.concerns.model import EventKind, Kind
from pipeline.concerns.payments import Payments


@dataclass(frozen=True)
class Finding:
    kind: Kind | EventKind
    client: Client
    reason: str
    payments: Payments = field(default_factory=Payments)
    _: KW_ONLY
    usual: float | None = None
    account: str | None = None
    # Where these are not given, they come from the payments.
    amount: float | None = None
    period: tuple[date, date] | None = None
    rate: float | None = None  # A week.
    severity: float | None = None


Findings = Iterator[Finding]
