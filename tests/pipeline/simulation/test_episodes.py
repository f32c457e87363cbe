from datetime import date

import pandas as pd
import pyarrow as pa
import pytest

from pipeline.core.errors import InputError
from pipeline.core.window import Window
from pipeline.parties import categorise
from pipeline.simulation import Town
from pipeline.simulation.episodes import Episode, EventfulTown, plant_episodes, plant_season
from pipeline.simulation.episodes.planter import SHAPES


def rows_of(town):
    rows = pa.concat_tables(town.statements()).to_pandas(date_as_object=False)
    return rows.assign(amount=-rows.amount)


@pytest.fixture(scope="module")
def rows():
    return rows_of(Town(200))


@pytest.fixture(scope="module")
def planted(rows):
    return plant_episodes(rows, 0)


def test_a_fifth_are_harmed_and_a_fifth_given_lookalikes_of_every_kind(planted):
    truth = planted.truth
    assert truth.client_id.is_unique
    assert set(truth.kind) == set(SHAPES)
    assert set(truth.client_id) == set(planted.rows.client_id)
    assert truth.harmful.sum() == (~truth.harmful).sum() == pytest.approx(40, abs=2)


def test_harm_keeps_to_its_dates_and_sizes(rows, planted):
    harm = planted.truth[planted.truth.harmful]
    added = planted.rows.merge(harm, on="client_id")
    assert added.date.dt.date.between(added.start, added.end).all()
    assert harm.start.min() >= Window(rows.date.max().date()).start
    assert harm["size"].between(1.99, 16.01).all()


def test_the_seed_decides_and_row_order_does_not(rows, planted):
    assert plant_episodes(rows.sample(frac=1, random_state=0), 0).rows.equals(planted.rows)
    assert not plant_episodes(rows, 1).truth.equals(planted.truth)


def test_planted_text_earns_its_category(planted):
    added = planted.rows
    verdicts = categorise(added[["merchant", "mcc"]].assign(money_in=added.amount < 0))
    assert verdicts.category.tolist() == added.category.tolist()


def test_a_season_lasts_three_weeks_and_reaches_most_clients(rows):
    season = plant_season(rows, 0)
    assert (season.date.max() - season.date.min()).days == 20
    assert season.client_id.nunique() > 150


def test_the_eventful_town_is_the_plain_one_plus_its_episodes(rows):
    story = Episode(rows.client_id[0], "rising gambling", date(2026, 8, 1), date(2026, 11, 29), 12)
    town = EventfulTown(200, harmed=0, lookalikes=0, chosen=[story])
    added = pd.concat([rows_of(town), rows]).drop_duplicates(keep=False)
    assert set(zip(added.client_id, added.category, strict=True)) == {(story.client_id, "Gambling")}
    assert town.truth()["size"].tolist() == pytest.approx([12], rel=0.01)


def test_an_episode_needs_a_client(rows):
    with pytest.raises(InputError, match="nobody"):
        plant_episodes(rows, 0, chosen=[Episode("nobody", "holiday", date(2026, 8, 1), date(2026, 8, 9), 3)])
