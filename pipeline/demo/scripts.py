"""What the simulated managers record. The words are model-written."""

from typing import NamedTuple

from pipeline.concerns.model import EventKind, Family
from pipeline.concerns.products import Answer, Choice
from pipeline.store.kinds import Driver, Outcome


class Script(NamedTuple):
    driver: Driver | None
    call: str
    outcome: Outcome
    closing: str


SCRIPTS = {
    Family.TO_SOMEONE: Script(
        Driver.CAPABILITY,
        "Went through the payments together. The client could not account for all of them.",
        Outcome.SUPPORTED,
        "Agreed a daily limit, and a call from us before any large payment.",
    ),
    Family.CHASING: Script(
        Driver.HEALTH,
        "The client had not added the deposits up, and was surprised by the total.",
        Outcome.REFERRED,
        "Offered a block on these payments, and gave details of a support service.",
    ),
    Family.HEAVY_TRADING: Script(
        Driver.CAPABILITY,
        "Went through the year's trades. The client had not realised what they had cost.",
        Outcome.SUPPORTED,
        "Agreed to go back to the model, and to trade only after a conversation.",
    ),
    Family.TOO_RISKY: Script(
        Driver.CAPABILITY,
        "Showed what a bad month would now cost. It is more than the client could bear.",
        Outcome.SUPPORTED,
        "Agreed to sell down in steps, back to the risk profile.",
    ),
    Family.SOLD_IN_A_FALL: Script(
        Driver.RESILIENCE,
        "The fall frightened the client, who has no plan for the cash.",
        Outcome.SUPPORTED,
        "Agreed to reinvest over six months, at a lower risk.",
    ),
}
STRETCHED = Script(
    Driver.RESILIENCE,
    "Talked through what comes in and what goes out. Money has been tighter than we knew.",
    Outcome.SUPPORTED,
    "Agreed a cash-flow plan with the wealth planner.",
)
EXPLAINED = Script(None, "The client knew of every payment.", Outcome.EXPLAINED, "Planned, and affordable.")
IN_TOUCH = Script(None, "Called, and arranged to meet.", Outcome.NO_ACTION, "Met. The plan still fits.")
HARD_TIME = Script(
    Driver.LIFE_EVENT,
    "Called to ask how we can help.",
    Outcome.SUPPORTED,
    "No decisions until they are ready.",
)
HARD_TIMES = (EventKind.FUNERAL, EventKind.FAMILY_LAW, EventKind.CARE)

# One for each product, in order of name: the answer that a client had, and what was chosen.
_OFFERED = (Answer.NO_CONCERN_FOUND, Choice.OFFERED, None)
_WITHHELD = (Answer.DO_NOT_PROMOTE, Choice.WITHHELD, "Not while the concern is open.")
_DISCUSSED = (Answer.DISCUSS_FIRST, Choice.OFFERED, "Discussed in full, and the client asked again.")
DECISIONS = (_OFFERED, _DISCUSSED, _WITHHELD, _WITHHELD, _OFFERED, _OFFERED)
