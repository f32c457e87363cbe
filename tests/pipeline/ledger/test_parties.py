import numpy as np
import pytest

from pipeline.concerns.model import Kind
from tests.ledgers import EVERYDAY, MONTHLY, ledger_of, paid, scored


def parties(*texts):
    """The texts' positions, in groups of one party."""
    rows = ledger_of(paid(texts, np.arange(len(texts), 0, -1), 50)).to_pandas()
    return sorted(map(list, rows.groupby("party_id").indices.values()))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["JAMES WILLIAMS", "JOHN WILLIS", "JANE WILLIAMSON"], [[0], [1], [2]]),
        (["J WILLIAMS", "JAMES WILLIA", "JAMES A WILLIAMS", "WILLIAMS J"], [[0, 1, 2, 3]]),
        (["JAMES WILLIAMS", "J WILLIS", "JOHN WILLIS", "J WILLIAMS"], [[0, 3], [1, 2]]),
        (["TOIVO KOSKELO", "TOIVO KOSKINEN", "TOIVO KOSKE", "TOIVO KOSKINEN VUOKRA"], [[0, 2], [1, 3]]),
        (["ROCHAT LUCIE", "LUCIE ROCHAT", "L ROCHAT", "BONVIN LUCIE"], [[0, 1, 2], [3]]),
        (["JAMES WILLIAMS", "JANE WILLIAMS", "J WILLIAMS"], [[0], [1], [2]]),
    ],
)
def test_two_names_are_one_person_only_if_one_is_a_cut_or_an_initial_and_no_other_conflicts(names, expected):
    assert parties(*(f"FPO {name}" for name in names)) == expected


def test_a_concern_names_the_person_who_was_paid_and_not_their_namesake():
    allowance = paid("FPO JANE WILLIAMSON", MONTHLY, 1500)
    sums = paid("FPO JOHN WILLIS", [80, 71, 66, 50, 47, 31, 20, 16, 4], np.linspace(1000, 5000, 9))
    found = scored(*EVERYDAY, allowance, sums).concerns
    assert found[["kind", "party", "amount"]].values.tolist() == [[Kind.NEW_PAYEE, "John Willis", 27_000]]


def test_texts_that_name_nobody_are_never_one_payee():
    cheques = paid([f"CHECK {1040 + n}" for n in range(9)], np.arange(4, 76, 8), np.linspace(1000, 5000, 9))
    assert scored(*EVERYDAY, cheques).concerns.empty
    assert scored(*EVERYDAY, cheques.assign(amount=900.0)).concerns.empty
