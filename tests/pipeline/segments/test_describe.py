import pytest

from pipeline.segments.describe import fit_in_words, how_client_differs
from pipeline.segments.model import Feature, Profile, Quartiles, Segment

PEERS = {"Trades": (3, 5, 8), "Debt": (0, 0, 0), "Worth": (-9000, -4000, -1000)}
QUARTILES = {name: Quartiles(lower=low, median=mid, upper=up) for name, (low, mid, up) in PEERS.items()}
FEATURES = [
    Feature(name=name, label=name, money=name != "Trades", logged=True, missing=0, quartiles=quartiles)
    for name, quartiles in QUARTILES.items()
]
PROFILE = {
    name: Profile(quartiles=quartiles, clients=50, difference=0) for name, quartiles in QUARTILES.items()
}
SEGMENT = Segment(id=0, name="", size=9, silhouette=0.5, centre_x=1, centre_y=0, profile=PROFILE)


@pytest.mark.parametrize(
    ("values", "sentence"),
    [
        ({"Trades": 30, "Debt": 0, "Worth": -5000}, "Trades: 6 times what is typical of the segment"),
        ({"Trades": 0, "Debt": None}, "Trades: 0, where 5 is typical of the segment"),
        ({"Trades": 5, "Debt": 1200}, "Debt: £1,200, where £0 is typical of the segment"),
        ({"Worth": -80_000}, "Worth: −£80,000, where −£4,000 is typical of the segment"),
        ({"Trades": 6, "Debt": 0}, "Much like the rest of the segment"),
        ({"Trades": float("nan")}, "No values to compare with the segment"),
    ],
)
def test_the_sentence_names_the_largest_difference(values, sentence):
    assert how_client_differs(values, SEGMENT, FEATURES, symbol="£") == sentence


def test_fits_in_words():
    assert [fit_in_words(value) for value in (0.5, 0.3, 0, -0.1)] == [
        "Typical",
        "Good fit",
        "Loose fit",
        "Nearer another segment",
    ]


def test_a_modest_difference_is_named_on_request():
    def sentence(trades):
        return how_client_differs({"Trades": trades, "Debt": 0}, SEGMENT, FEATURES, always=True)

    assert sentence(6) == "Trades: 6, where 5 is typical of the segment"
    assert sentence(5).startswith("Much like")
