"""An ordinary life: varied and noisy, within its means, and with no sign of harm."""

from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.ordinary.bills import pay_commitments
from pipeline.simulation.private_bank.ordinary.income import earn
from pipeline.simulation.private_bank.ordinary.occasions import add_occasions
from pipeline.simulation.private_bank.ordinary.shopping import shop


def live(life: Life) -> None:
    earn(life)
    pay_commitments(life)
    shop(life)
    add_occasions(life)
