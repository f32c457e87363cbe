from itertools import permutations

import pytest

from pipeline.core.errors import InputError

MONEY, SMALL, WORDS = ("454366", "2564206"), ("5.6", "9.3"), ("Low", "High")
DAYS, LARGER = ("2025-03-14", "2025-04-30"), ("954366", "8564206")


def meanings(read, columns, **chosen):
    headers, cells = zip(*columns, strict=True)
    rows = [("Client ID", *headers), *zip(("C1", "C2"), *cells, strict=True)]
    reading = read("".join(",".join(row) + "\n" for row in rows), columns=chosen).reading
    return {role: header for header, role in reading.meanings.items() if role}


@pytest.mark.parametrize(
    ("role", "right", "wrong"),
    [
        ("last_contact", ("Last contacted", DAYS), ("Last contact attempt", DAYS)),
        ("last_contact", ("Date of last meeting", DAYS), ("Next contact", DAYS)),
        ("assets", ("Portfolio value", MONEY), ("Portfolio return %", SMALL)),
        ("assets", ("Portfolio", MONEY), ("Assets held", ("5", "12"))),
        ("assets", ("Client AUM", ("£1.2m", "£850k")), ("AUM growth", MONEY)),
        ("assets", ("Invested", MONEY), ("Assets (%)", ("40", "100"))),
        ("assets", ("AUM", MONEY), ("AUM (prior year)", LARGER)),
        ("assets", ("AUM 2025", MONEY), ("AUM 2024", LARGER)),
        ("assets", ("Managed assets", MONEY), ("Assets held away", LARGER)),
        ("assets", ("All assets", LARGER), ("Pension assets", MONEY)),
        ("assets", ("FIN", MONEY), ("NETWORTH", LARGER)),
        ("assets", ("Vermögen", MONEY), ("Portfolio ID", LARGER)),
        ("net_worth", ("Net worth", MONEY), ("Net worth change", MONEY)),
        ("age", ("Client age", ("40", "71")), ("Age at retirement", ("65", "67"))),
        ("birth", ("DOB", DAYS), ("Place of birth", ("Leeds", "York"))),
        ("household", ("Household", ("H1", "H2")), ("Household income", MONEY)),
        ("vulnerable", ("Vulnerable?", ("Y", "N")), ("Vulnerability reviewed", DAYS)),
        ("risk", ("Risk level", WORDS), ("AML risk rating", WORDS)),
        ("risk", ("Risk tolerance", WORDS), ("Risk score", ("2", "4"))),
        ("next_review", ("Review Date", DAYS), ("Last Review Date", DAYS)),
        ("last_review", ("Last annual review", DAYS), ("Next Review Date", DAYS)),
    ],
)
def test_a_meaning_goes_to_the_right_column_in_either_order(read, role, right, wrong):
    for columns in permutations([right, wrong]):
        assert meanings(read, columns)[role] == right[0]


@pytest.mark.parametrize(
    "column",
    [("Portfolio return %", SMALL), ("AUM", ("100k-250k", "250k-500k")), ("Age", ("18-24", "25-34"))],
)
def test_rates_and_bands_have_no_meaning(read, column):
    assert meanings(read, [column, ("Trades", ("1", "2"))]) == {}


def test_a_person_has_the_last_word(read):
    columns = [("AUM", MONEY), ("Pot", LARGER), ("Care", ("Y", "N"))]
    assert meanings(read, columns, assets="pot", vulnerable="Care") == {"assets": "Pot", "vulnerable": "Care"}
    assert meanings(read, columns, assets="") == {}
    with pytest.raises(InputError, match='no numbers in column "Care", so it cannot give assets'):
        meanings(read, columns, assets="Care")


@pytest.mark.parametrize(
    ("header", "cell", "assets"),
    [
        ("AUM (£m)", "2.5", 2_500_000),
        ("AUM (£m)", "2.5m", 2_500_000),
        ("Portfolio value 2025 (GBPm)", "2.5", 2_500_000),
        ("Assets $000s", "2500", 2_500_000),
        ("AUM in Mio. EUR", "2.5", 2_500_000),
        ("Assets 401(k)", "2500", 2_500),
        ("AUM", "2500", 2_500),
    ],
)
def test_a_scale_in_the_header_applies_to_wealth(read, header, cell, assets):
    result = read(f"Client ID,Name,{header}\nA1,Ann Lee,{cell}\nB2,Bo Ray,{cell}\n")
    assert result.reading.outline.columns["assets"] == header
    assert result.rows[header] == [assets, assets]
