import pandas as pd
import pytest

import clientlens
from pipeline.core.flows import KINDS
from pipeline.core.flows import PartyKind as Kind
from pipeline.parties import categorise
from pipeline.parties.phrases import Role
from pipeline.parties.tables import packs
from pipeline.parties.vocabulary import Vocabulary
from tests.pipeline.parties.corpus import read_corpus

WIRE = "WIRE TYPE:WIRE OUT DATE:260314 ORIG:ANN LISTER ID:40371902 BNF:DARREN COLE ID:88120451"


def read(text, money_in=False):
    return categorise(pd.DataFrame({"merchant": [text], "money_in": money_in})).iloc[0]


@pytest.mark.parametrize(
    ("text", "party", "kind"),
    [
        (
            "ORIG CO NAME:FID BKG SVC LLC ORIG ID:8261049571 IND NAME:ANN LISTER",
            "Fid BKG SVC",
            Kind.INVESTMENT,
        ),
        ("VIR SEPA EMIS /MOTIF AIDE /BEN M PAUL ROUX /REFDO 395131415973", "Paul Roux", Kind.PERSON),
        ("HUNZIKER, THOMAS; Belastung UBS TWINT", "Thomas Hunziker", Kind.PERSON),
        ("Brunner AG;6340 Baar; CH e-banking-Vergütungsauftrag", "Brunner", Kind.BUSINESS),
        ("E-BANKING-VERGUETUNGSAUFTRAG", "", Kind.BUSINESS),
        ("CHECK 1042", "", Kind.BUSINESS),
        ("Cheque 000057", "", Kind.BUSINESS),
    ],
)
def test_a_banks_wording_is_never_the_party(text, party, kind):
    assert read(text)[["party_name", "party_kind"]].tolist() == [party, kind]


def test_a_wire_names_the_other_side():
    assert [read(WIRE, money_in).party_name for money_in in (False, True)] == ["Darren Cole", "Ann Lister"]


def test_a_pack_has_nothing_that_would_be_passed_over():
    for pack in packs():
        assert set(pack) <= {"wording", "parties", "brands", "words", "given_names", "vocabulary"}
        assert set(pack.get("vocabulary", {})) <= set(Vocabulary._fields)
        assert set(pack["wording"]) <= set(Role) and set(pack.get("parties", {})) <= set(KINDS)
        for lists in pack.get("parties", {}).values():
            assert set(lists) <= {"words", "names", "hints", "parts"}


def test_the_corpus_keeps_its_kinds():
    right = read_corpus().groupby("country").is_right.mean()
    assert right[["us", "de", "ch", "fr"]].min() >= 0.93 and right["gb"] >= 0.83


def test_an_american_clients_income_and_spending(shared):
    folder = shared / "data/awkward_clients"
    months = clientlens.analyse(folder / "us_transactions.csv", folder / "us_clients.csv").months
    year = months[months.client_id == "U1"].tail(12)
    assert (round(year.income.sum()), round(year.spending.sum())) == (127_187, 84_518)
