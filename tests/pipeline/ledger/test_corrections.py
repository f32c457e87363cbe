"""What a person says about a party outranks everything else, and reaches just that party."""

import pytest

from pipeline.core.flows import Flow
from pipeline.ledger.corrections import EARNINGS, Example, PartyCorrection
from pipeline.parties.labels import LABELS
from pipeline.views.corrections import label_choices
from tests.ledgers import MONTHLY, ledger_of, paid, received


def said(text, money_in=False, client=1, **changes):
    return PartyCorrection(Example(text, money_in), client, **changes)


def by_text(parts, *corrections):
    rows = ledger_of(*parts, corrections=corrections).to_pandas()
    return rows.drop_duplicates("text").set_index("text")


def test_every_label_that_says_something_is_offered_and_gives_its_flows():
    offered = [label for group in label_choices(True).values() for label in group]
    assert set(LABELS) - set(offered) == {"Shop", "Bill"}
    # One client for each label. The same sum comes back to another account, as a transfer's leg would.
    rows = [paid("FPO QUORVEX", 50, 20_000), received("FPI QUORVEX", 49, 20_000, "savings")]
    rows += [paid("FPO QUORVEX", 20, 700), received("FPI QUORVEX", 300, 90_000)]
    parts = [part.assign(client=key) for key in range(len(offered)) for part in rows]
    corrections = [said("FPI QUORVEX", True, key, label=label) for key, label in enumerate(offered)]
    ledger = ledger_of(*parts, corrections=corrections).to_pandas()
    for key, name in enumerate(offered):
        label, own = LABELS[name], ledger[ledger.client == key].set_index("amount")
        assert own.kind[-90_000] == label.kind and own.source[-90_000] in ("correction", "flow")
        assert label.money_in in (None, own.flow[-90_000]), name
        if name not in EARNINGS:
            assert (own.kind[700], own.flow[700]) == (label.kind, label.money_out), name
        assert (own.flow[-20_000] == Flow.OWN_TRANSFER) == (label.money_in == Flow.OWN_TRANSFER), name


def test_it_follows_new_references_and_wordings_even_once_its_example_has_gone():
    texts = [
        "FPO QUORVEX HOLDINGS 03SEP26 884213",
        "BILL PAYMENT TO QUORVEX HOLDINGS LTD",
        "FPO QUORVEX HOLD",
    ]
    parts = [
        paid(texts, [10, 20, 30], 20_000),
        received("FPI QUORVEX HOLDINGS", 5, 300),
        paid("FPO ZEBRIL", 9, 50),
    ]
    found = by_text(parts, said("FPO QUORVEX HOLDINGS 01JAN25 100200", label="Investments"))
    assert set(found.flow[texts]) == {Flow.TO_INVESTMENTS}
    assert found.flow[["FPI QUORVEX HOLDINGS", "FPO ZEBRIL"]].tolist() == [
        Flow.FROM_INVESTMENTS,
        Flow.SPENDING,
    ]


@pytest.mark.parametrize("client", [1, None])
def test_a_namesake_is_left_alone(client):
    texts = ["FPO JANE WILLIAMSON", "FPO JOHN WILLIS", "FPO JAMES WILLIAMS"]
    found = by_text([paid(texts, [30, 20, 10], 900)], said(texts[1], client=client, label="Own account"))
    assert found.flow[texts].tolist() == [Flow.SPENDING, Flow.OWN_TRANSFER, Flow.SPENDING]


def test_a_clients_own_correction_outranks_the_books_and_reaches_nobody_else():
    parts = [paid("FPO QUORVEX", 9, 500).assign(client=key) for key in (1, 2)]
    corrections = [said("FPO QUORVEX", label="Tax"), said("FPO QUORVEX", client=None, label="Charity")]
    assert ledger_of(*parts, corrections=corrections)["kind"].to_pylist() == ["Tax", "Charity"]


def test_a_shop_can_also_be_the_employer():
    texts = ["TESCO STORES", "REFUND TESCO STORES", "BGC TESCO STORES"]
    parts = [paid(texts[0], MONTHLY, 80), received(texts[1], 8, 30), received(texts[2], MONTHLY, 3000)]
    assert by_text(parts, said(texts[0], label="Cafe")).category[texts].tolist() == ["Cafe", "Cafe", "Income"]
    assert by_text(parts, said(texts[2], True, label="Pay")).kind[texts].tolist() == ["Shop", "Shop", "Pay"]


def test_a_payment_that_comes_back_unpaid_is_still_returned():
    parts = [paid("DD QUORVEX", 30, 900), received("UNPAID DD QUORVEX", 29, 900)]
    assert by_text(parts, said("DD QUORVEX", label="Mortgage")).net.tolist() == [0, 0]


def test_a_cheque_is_corrected_alone_unless_all_so_worded_are_meant():
    texts = ["CHEQUE 001041", "CHEQUE 001042", "CHEQUE 001043"]
    parts = [paid(texts, [30, 20, 10], 900)]
    named = [said(text, label="Person", name="Her daughter") for text in texts[:2]]
    found = by_text(parts, *named).loc[texts]
    assert found.party.tolist() == ["Her daughter", "Her daughter", ""]
    assert found.party_id.iloc[0] == found.party_id.iloc[1] != found.party_id.iloc[2]
    found = by_text(parts, said(texts[0], label="Tax", splits=True))
    assert set(found.kind) == {"Tax"} and set(found.party) == {""}


def test_a_party_that_is_only_an_account_number_keeps_its_label_under_other_words():
    texts = ["TFR 40123456", "STANDING ORDER 40123456", "TFR 40999111"]
    found = by_text([paid(texts, [30, 20, 10], 900)], said(texts[0], label="Own account"))
    assert found.flow[texts].tolist() == [Flow.OWN_TRANSFER, Flow.OWN_TRANSFER, Flow.SPENDING]


def test_merged_parties_are_one_for_later_corrections():
    texts = ["FPO QUORVEX", "FPO ZEBRIL"]
    merge = said(texts[0], into=Example(texts[1]))
    found = by_text([paid(texts, [20, 10], 900)], merge, said(texts[1], label="Tax", name="The revenue"))
    assert found[["party", "kind"]].drop_duplicates().to_numpy().tolist() == [["The revenue", "Tax"]]
    assert found.party_id.nunique() == 1


def test_a_wording_that_is_split_off_leaves_the_rest_as_they_were_labelled():
    texts = ["FPO JOHN SMITH RENT", "FPO JOHN SMITH HELP"]
    parts = [paid(texts, [20, 10], 900)]
    assert by_text(parts).party_id.nunique() == 1
    split = said(texts[0], name="The landlord", splits=True)
    found = by_text(parts, said(texts[0], label="Staff"), split, said(texts[0], label="Rent")).loc[texts]
    assert found[["party", "kind"]].to_numpy().tolist() == [["The landlord", "Rent"], ["John Smith", "Staff"]]
    assert found.party_id.nunique() == 2
