"""What a column means is decided at import, and every later step uses that."""

from pipeline.views.segments import segment_totals
from tests.pipeline.store.uploads.ledger import undo

HEADER = "Client ID,Portfolio return %,Portfolio value,Pot"


def assets(desk):
    view = desk.run()
    profiled = view.records("SELECT sum(assets) AS assets FROM profiles")[0]["assets"] or 0
    assert segment_totals(view, []).assets.sum() == profiled
    return profiled


def test_a_choice_reaches_the_results_and_next_months_table(desk):
    desk.add([("A", 5.6, 1000, 10), ("B", 9.3, 2000, 20)], HEADER)
    assert assets(desk) == 3000
    chosen = desk.add([("A", 5.6, 1000, 11), ("B", 9.3, 2000, 22)], HEADER, columns={"assets": "Pot"})
    assert assets(desk) == 33
    next_month = desk.add([("A", 5.6, 1000, 12), ("B", 9.3, 2000, 24)], HEADER)
    assert assets(desk) == 36
    undo(desk, next_month)
    undo(desk, chosen)
    assert assets(desk) == 3000


def test_tables_may_name_assets_differently_and_the_later_counts(desk):
    desk.add([("A", 1000), ("B", 2000)], "Client ID,AUM")
    desk.add([("B", 2500), ("C", 4000)], "Client ID,Market value")
    assert assets(desk) == 7500
