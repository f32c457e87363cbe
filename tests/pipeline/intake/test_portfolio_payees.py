import numpy as np
import pytest

from pipeline.intake.portfolio.payees import goes_to_another
from pipeline.intake.values.cells import TextColumn


def is_to_another(text, by_default):
    return goes_to_another(TextColumn.constant(text, 1), np.array([True]), np.array([by_default])).item()


@pytest.mark.parametrize(
    "text",
    [
        "Payment to MRS PHILIPPA DEMIR",
        "Wire to Darren Cole",
        "FASTER PAYMENT K OKONKWO REF LOAN 12",
        "WIRE OUT QUARTZ HOLDINGS LLC",
    ],
)
def test_a_withdrawal_that_names_someone_is_a_payment(text):
    assert is_to_another(text, by_default=False)


@pytest.mark.parametrize(
    "text",
    [
        "Regular Income Payment",
        "Withdrawal - May drawdown",
        "To A/C 12345678",
        "Transfer to a savings account",
        "Transfer to JP Morgan Chase",
        "Withdrawal to Lloyds Banking Group Ltd",
    ],
)
def test_one_that_names_nobody_or_a_bank_is_what_its_type_says(text):
    assert not is_to_another(text, by_default=False) and is_to_another(text, by_default=True)


def test_a_payment_to_the_nominated_account_is_a_withdrawal():
    assert not is_to_another("Payment to nominated account", by_default=True)
