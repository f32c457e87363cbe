from pathlib import Path

import pytest

SECTIONS = (Path(__file__).parent / "layouts.txt").read_text(encoding="utf-8").split("\n## ")[1:]
LAYOUTS = dict(section.split("\n", 1) for section in SECTIONS)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_transactions(read, layout):
    result = read(LAYOUTS[layout].encode())
    merchants = [merchant.partition(",")[0] for merchant in result.merchant]
    assert sorted(zip(result.days, result.amount, merchants, result.client_id, strict=True)) == [
        ("2025-03-14", 12.5, "Kettle Cafe", None),
        ("2025-03-15", 1200, "Oak Furniture", None),
        ("2025-03-17", -2000, "Vellum Works", None),
    ]
