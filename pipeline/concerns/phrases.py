"""The parts that detectors make their sentences from. They describe payments, never people."""

from dataclasses import dataclass
from datetime import date

from pipeline.concerns.client import Client, Rise
from pipeline.concerns.payments import Payments
from pipeline.concerns.periods import ENOUGH_MONTHS, HISTORY_MONTHS, MONTH_DAYS
from pipeline.concerns.wording import PARTY, period_in_words
from pipeline.core import formats


@dataclass(frozen=True)
class Phrases:
    today: date
    currency: str | None

    def money(self, amount: float) -> str:
        return formats.money(amount, self.currency)

    def when(self, payments: Payments) -> str:
        return period_in_words(payments.first.date, payments.last.date, self.today)

    def on(self, day: date) -> str:
        return period_in_words(day, day, self.today)

    def who(self, payments: Payments) -> str:
        others = len(payments.parties) - 1
        return f"{PARTY} and {formats.count(others, 'other')}" if others else PARTY

    def paid(self, payments: Payments, to: str = "", what: str = "payment") -> str:
        """Such as "£120,080 to {party} in 26 payments from September to November"."""
        to = to or f"to {self.who(payments)}"
        count = f" in {formats.count(len(payments), what)}" if len(payments) > 1 else ""
        return f"{self.money(payments.total)} {to}{count} {self.when(payments)}"

    def before(self, client: Client, payments: Payments, earlier: Payments) -> str:
        """Such as "£1,800 in the 18 months before"."""
        months = client.months_before(payments)
        if months < ENOUGH_MONTHS:
            return "the statements show too little before that to compare"
        earlier = earlier.in_last(HISTORY_MONTHS * MONTH_DAYS)
        return f"{self.money(earlier.total) if earlier else 'none'} in the {months} months before"

    def risen(self, client: Client, rise: Rise) -> str:
        return f"{self.paid(rise.payments)}; {self.before(client, rise.payments, rise.earlier)}"
