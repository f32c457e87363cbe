"""The detectors' limits that a firm can change in its policy. Cheap to import."""

from typing import Annotated

from pydantic import BaseModel, Field

RiskClass = Annotated[
    int, Field(ge=1, le=7, description="The highest risk class, from 1 to 7, that suits this profile.")
]


class ConcernLimits(BaseModel, frozen=True, allow_inf_nan=False):
    extra_weeks: float = Field(
        1.25,
        ge=0.5,
        le=52,
        title="Smallest rise",
        description="Spending above the usual that a concern needs, in the client's baseline weeks.",
    )
    income_share: float = Field(
        0.1,
        ge=0,
        le=3,
        title="Smallest share of income",
        description="Where pay is shown, a rise must also reach this share of a month's income.",
    )
    deviations: float = Field(
        4.5,
        ge=2,
        le=10,
        title="How unusual",
        description="How far a rise must lie outside the client's normal variation, in standard deviations.",
    )
    gambling_share: float = Field(
        0.1,
        ge=0.01,
        le=2,
        title="Heavy week of gambling",
        description="A week's gambling counts once it passes this share of a baseline week.",
    )
    marker_weeks: float = Field(
        1.25,
        ge=0.1,
        le=52,
        title="Smallest gambling or credit",
        description="What heavy gambling or stacked credit must add up to, in baseline weeks.",
    )
    credit_plans: int = Field(
        3,
        ge=2,
        le=10,
        title="Stacked credit",
        description="How many lenders or repayment plans within eight weeks count as stacking.",
    )
    payee_months: float = Field(
        1,
        ge=0.05,
        le=60,
        title="Money going to someone",
        description="What repeated payments to one payee must add up to, in months of the client's means.",
    )
    repeated_payments: int = Field(
        4, ge=2, le=50, title="Repeated", description="How many payments to one payee count as repeated."
    )
    rise: float = Field(
        3,
        ge=1.2,
        le=100,
        title="Rising",
        description="The multiple of their earlier pace that payments to a known payee must reach.",
    )
    large_months: float = Field(
        3,
        ge=0.5,
        le=120,
        title="A large sum",
        description="For savings sent on within days, in months of the client's means.",
    )
    venture_months: float = Field(
        1,
        ge=0.05,
        le=60,
        title="Heavy funding",
        description="What new funding of crypto, CFDs or e-wallets must add up to, in months of the client's means.",
    )
    overdrawn_days: int = Field(
        28, ge=1, le=182, title="Lasting overdraft", description="Days overdrawn within half a year."
    )
    low_cash: float = Field(
        0.18,
        ge=0,
        le=3,
        title="Cash all but gone",
        description="A week's average cash under this share of a month's income, with nothing to draw on.",
    )
    runway_years: float = Field(
        5,
        ge=0.5,
        le=40,
        title="Beyond their means",
        description="Spending above income counts if it would use up cash and assets within this many years.",
    )
    affordable_share: float = Field(
        0.05,
        ge=0,
        le=1,
        title="Affordable rise",
        description="A spree under this share of cash and assets is an event, and no concern.",
    )
    lapse_weeks: int = Field(
        26,
        ge=1,
        le=40,
        title="Lapse after",
        description="Weeks after its last payment that a concern lapses.",
    )


class PortfolioLimits(BaseModel, frozen=True, allow_inf_nan=False):
    turnover: float = Field(
        6,
        ge=1,
        le=100,
        title="High turnover",
        description="A year's purchases, as a multiple of the mean value.",
    )
    careful_turnover: float = Field(
        2,
        ge=1,
        le=100,
        title="High turnover, with care",
        description="The same for a cautious client, or against a quiet past.",
    )
    costs: float = Field(
        0.2,
        ge=0.01,
        le=1,
        title="High costs",
        description="A year's fees, commissions and margin interest, as a share of the mean value.",
    )
    careful_costs: float = Field(
        0.06,
        ge=0.01,
        le=1,
        title="High costs, with care",
        description="The same for a cautious client, or against a quiet past.",
    )
    one_company: float = Field(
        0.25,
        ge=0.05,
        le=1,
        title="Concentrated",
        description="The share of a client's known wealth in one company that counts as too much.",
    )
    smallest_sum: float = Field(
        2500,
        ge=0,
        title="Smallest sum at stake",
        description="In the book's currency. A portfolio's concern or event needs at least this.",
    )
    cautious_class: RiskClass = Field(3, title="Cautious")
    moderately_cautious_class: RiskClass = Field(4, title="Moderately cautious")
    balanced_class: RiskClass = Field(5, title="Balanced")
    moderately_adventurous_class: RiskClass = Field(6, title="Moderately adventurous")
    adventurous_class: RiskClass = Field(7, title="Adventurous")

    @property
    def risk_classes(self) -> list[int]:
        """From the most cautious profile to the most adventurous."""
        return [
            self.cautious_class,
            self.moderately_cautious_class,
            self.balanced_class,
            self.moderately_adventurous_class,
            self.adventurous_class,
        ]
