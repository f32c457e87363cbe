"""Floors for the figures in docs/quality.md."""

import re

import pandas as pd

import clientlens
from pipeline.simulation.private_bank import PrivateBank
from pipeline.simulation.private_bank.second_stories import SECOND_STORIES
from tests.measures.stories import measure_stories

FITTING = {
    "Money going to someone": "carer|scam|ATM|Duplicate",
    "Chasing losses": "Crypto|CFD|[Gg]ambling|casino",
    "Under strain": "Salary|Returned|overdraft|Payday",
    "Beyond their means": "twice income",
    "Funeral or probate": "Bereavement",
    "Family-law fees or maintenance": "Separation",
    "Care fees starting": "care home",
    "Accounts gone silent": "silent",
    "Windfall": "Sold business",
    "New child": "baby",
    "Money leaving for another manager": "rival",
    "Pay giving way to a pension": "Retires",
}


def test_the_simulated_banks_flows_cash_and_stories():
    found = measure_stories(PrivateBank(105, seed=11, stories=SECOND_STORIES, share=0.6))
    assert found.flows_right >= 0.99 and found.cash_exact == 1
    assert found.harm_found >= 0.96 and found.others_flagged <= 0.02


def test_the_outside_private_bank(shared):
    folder = shared / "data/private_bank"
    results = clientlens.analyse(
        folder / "transactions.csv.gz",
        folder / "clients.xlsx",
        currency="GBP",
        rates={"EUR": 0.85, "USD": 0.78},
    )
    truth, concerns = pd.read_csv(folder / "truth.csv"), results.concerns.query("state == 'open'")

    def fitting(found, column):
        pairs = found.merge(truth, on="client_id")
        return {
            row.client_id
            for row in pairs.itertuples()
            if re.search(FITTING.get(getattr(row, column), "^$"), row.story)
        }

    assert len(fitting(concerns, "family") & set(truth.client_id[truth.group == "protect"])) >= 14
    assert len(fitting(results.events.query("get_in_touch"), "kind")) >= 7
    assert len(set(concerns.client_id) - set(truth.client_id[truth.group != "harmless"])) <= 2
    repayments = results.transactions[results.transactions.text.str.contains("CARD PAYMENT$|THANK YOU")]
    assert len(repayments) > 1000 and set(repayments.flow) == {"Own transfer"}
