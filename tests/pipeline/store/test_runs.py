import stat
from datetime import date

import pandas as pd
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from pipeline.core.errors import InputError
from pipeline.ledger import files
from pipeline.services.admin.books import delete_book
from pipeline.services.admin.policy import change_policy
from pipeline.services.runs import making
from pipeline.store.records import Record
from pipeline.store.runs import latest_run
from pipeline.views.books import list_books
from pipeline.views.risk import SORTS, RiskFilter, RiskTable, risk_rows
from pipeline.views.viewer import Viewer
from tests.books import Desk, day, result_table, scores_of, weekly_shop


def test_the_migrations_build_the_declared_tables(store):
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Record.metadata) == []


def test_only_its_owner_can_read_the_data_folder(store):
    assert stat.S_IMODE(store.home.stat().st_mode) == 0o700


def test_results_ignore_keys_row_order_and_buckets(desk, store, tmp_path, town_files, monkeypatch):
    for path in town_files:
        desk.add_file(path)
    first = desk.run()

    shuffled = Desk(store, tmp_path, "Shuffled")
    for path in town_files:
        pd.read_csv(path, dtype=str).sample(frac=1, random_state=0).to_csv(tmp_path / path.name, index=False)
        shuffled.add_file(tmp_path / path.name)
    monkeypatch.setattr(files, "ROWS_PER_BUCKET", 9000)
    second = shuffled.run()
    for name in ("scores", "contours", "concerns", "segments"):
        pd.testing.assert_frame_equal(result_table(first, name), result_table(second, name), check_exact=True)


def test_the_threshold_is_provisional_then_set_once_and_kept(desk, tmp_path, town_files):
    desk.add([("Early", date(2026, 11, 1), -5, "COSTA")])
    assert (desk.run().spending.threshold, desk.run().spending.provisional) == (0.512, True)

    desk.add_file(town_files[0])
    view = desk.run()
    scores = scores_of(view).score.dropna()
    assert view.spending.threshold == pytest.approx(scores.mean() + 2 * scores.std(ddof=0))
    assert (view.run.policy_version, view.spending.provisional) == (2, False)

    desk.add(
        [
            (f"New {n}", date(2026, 8, 1) + pd.Timedelta(days=d), -50, "COSTA")
            for n in range(90)
            for d in range(110)
        ]
    )
    later = desk.run()
    assert (later.spending.threshold, later.run.policy_version) == (view.spending.threshold, 2)
    assert later.spending.threshold_has_drifted

    change_policy(desk.store, desk.id, {"ranks": {"a": 3}}, "Test", "tester")
    assert desk.run().spending.threshold != view.spending.threshold


def test_short_stale_or_uncategorised_history_is_never_clear(desk):
    desk.add(
        weekly_shop("Fine")
        + weekly_shop("Short", days=range(210, 280, 7))
        + weekly_shop("Stale", days=range(0, 245, 7))
        + weekly_shop("Opaque")
        + [("Opaque", day(n), -500, "XQZV 77") for n in range(0, 280, 7)]
    )
    status = scores_of(desk.run()).status.xs("Supermarket", level="category")
    assert status.to_dict() == {"Fine": "Clear"} | dict.fromkeys(
        ["Short", "Stale", "Opaque"], "Not enough data"
    )


def test_an_as_of_date_leaves_out_what_came_later(desk):
    desk.add(weekly_shop("A"))
    assert scores_of(desk.run(as_of=day(139))).payments.item() == 20
    with pytest.raises(InputError, match="as-of date"):
        desk.run(as_of=date(2001, 1, 1))


def test_a_failed_run_leaves_the_previous_one_and_no_files(desk, store, monkeypatch):
    desk.add(weekly_shop("A"))
    before = desk.run()

    def fail(inputs, folder, *_):
        (folder / "scores.parquet").write_text("half")
        raise MemoryError

    monkeypatch.setattr(making, "run_stages", fail)
    with pytest.raises(MemoryError):
        desk.run()
    with store.transaction() as session:
        assert latest_run(session, desk.id).id == before.run.id
    assert list(store.folder(before.run).parent.iterdir()) == [store.folder(before.run)]


def test_a_view_for_a_manager_holds_only_their_clients(desk):
    desk.add(weekly_shop("A") + weekly_shop("B"))
    desk.add([("A", "North", 5), ("B", "South", 7)], "client_id,manager,aum")
    view = desk.view(desk.run().run, Viewer("someone", manager="north"))
    for name in (
        "roster",
        "clients",
        "features",
        "scores",
        "segments",
        "contours",
        "transactions",
        "months",
    ):
        assert view.query(f"SELECT DISTINCT client FROM {name}").client.size == 1


def test_runs_hold_no_real_id_or_name(desk, store):
    desk.add(weekly_shop("ID-7Q4Z"))
    desk.add([("ID-7Q4Z", "Quillon Zarathand", 5)], "client_id,name,aum")
    view = desk.run()
    for path in store.folder(view.run).rglob("*.*"):
        text = pd.read_parquet(path).to_string() + str(view.run.summary)
        assert "7Q4Z" not in text and "Zarathand" not in text


def test_deleting_a_book_removes_its_files(desk, store):
    desk.add(weekly_shop("A"))
    desk.run()
    delete_book(store, desk.id, "tester")
    assert not list_books(store) and not list(store.home.rglob("*.parquet"))


def test_every_page_of_the_risk_table_is_a_slice_of_a_plain_sort(desk, town_files):
    for path in town_files:
        desk.add_file(path)
    view = desk.run()
    for sort in [sign + name for name in SORTS for sign in ("", "-")]:
        chosen = RiskFilter(sort=sort)
        (plain,), table = risk_rows(view, chosen), RiskTable(view, chosen)
        for offset in (0, 300, table.rows - 7):
            page = table.page(20, offset)
            assert page[["client", "category"]].equals(
                plain[["client", "category"]][offset : offset + 20].reset_index(drop=True)
            )
        if (column := sort.removeprefix("-")) in ("category", "payments", "spend", "score"):
            assert plain[column].equals(
                plain[column].sort_values(ascending=column == sort, ignore_index=True)
            )
    bins = table.distribution
    assert table.rows == len(plain)
    assert bins.heatmaps.sum() == plain.score.count()
    assert bins.heatmaps[bins.above_threshold].sum() == plain.above_threshold.sum()


def test_a_card_number_among_the_amounts_is_left_out_and_the_largest_sums_add_up(desk):
    largest = [("B", day(n), -99_999_999_999_999, "TESCO STORES") for n in range(250, 280)]
    upload = desk.add([*weekly_shop("A"), ("A", day(9), -4929123412341234, "BOOTS"), *largest])
    assert [part["rows"] for part in upload.reading["receipt"]["left_out"]] == [1]
    assert scores_of(desk.run()).spend.tolist() == pytest.approx([4000, 3e15])
