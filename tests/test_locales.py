"""A book's locale reaches what people read, and no other book."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest

from pipeline.concerns.wording import period_in_words
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.core.locales import LOCALES, checked_locale, in_locale, locale_for
from pipeline.segments.describe import feature_value
from pipeline.segments.model import Feature, Quartiles
from pipeline.services.admin.books import set_locale
from pipeline.services.runs.replays import MATCHES, replay_decision
from tests.books import casino_nights, day, decide

DAY = date(2026, 9, 3)


@pytest.mark.parametrize(
    ("locale", "written", "money", "paper"),
    [
        ("en_GB", "Thu 3 Sep 2026", "−£1,234,567.50", "a4"),
        ("en_US", "Thu, Sep 3, 2026", "−£1,234,567.50", "us-letter"),
        ("en_IN", "Thu 3 Sep 2026", "−£12,34,567.50", "a4"),
        ("en_DE", "Thu 3 Sep 2026", "−£1.234.567,50", "a4"),
        ("en_CH", "Thu 3 Sep 2026", "−£1'234'567.50", "a4"),
    ],
)
def test_a_locale_writes_dates_and_numbers_its_own_way(locale, written, money, paper):
    with in_locale(locale):
        assert formats.day(DAY, weekday=True) == written
        assert formats.money(-1234567.5, "GBP", exact=True) == money
        assert formats.paper() == paper


def test_sentences_put_the_month_first_in_dollars():
    with in_locale(locale_for("USD")):
        assert formats.period(DAY, date(2026, 12, 31)) == "Sep 3 to Dec 31, 2026"
        assert period_in_words(DAY, DAY, DAY) == "on September 3"
        assert period_in_words(DAY, DAY, date(2028, 1, 1)) == "on September 3, 2026"
    assert locale_for(None) == locale_for("GBP") == "en_GB"


def test_threads_keep_their_own_locales():
    both = Barrier(2)

    def write(locale):
        with in_locale(locale):
            both.wait()
            written = formats.day(DAY)
            both.wait()
        return written

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(write, ["en_US", "en_GB"])) == ["Sep 3, 2026", "3 Sep 2026"]


def test_an_unknown_locale_is_refused_with_the_choices():
    assert checked_locale("en-us") == "en_US"
    with pytest.raises(InputError, match="en_GB, en_US"):
        checked_locale("fr_FR")


@pytest.mark.parametrize("locale", LOCALES)
def test_a_year_has_no_separator(locale):
    def shown(name):
        quartiles = Quartiles(lower=2009, median=2015, upper=2020)
        feature = Feature(name=name, label=name, money=False, logged=False, missing=0, quartiles=quartiles)
        return feature_value(2015, feature, None)

    with in_locale(locale):
        assert shown("Client since") == "2015"
        assert shown("Income") == f"2{formats.separators()[1]}015"


def test_a_new_locale_rewrites_sentences_and_an_older_decision_still_replays(desk, store):
    usual = [("A", day(number), -20, "TESCO STORES") for number in range(0, 280, 2)]
    desk.add(usual + casino_nights("A", range(230, 280, 3), stake=4000))
    before = desk.run()
    decision = decide(before, "A")

    set_locale(store, desk.id, "en_DE")
    assert desk.view(before.run).of_book.unanalysed == ["date and number formats"]
    after = desk.run()
    assert not after.of_book.unanalysed
    assert "£68,000" in " ".join(before.query("FROM concerns").reason)
    assert "£68.000" in " ".join(after.query("FROM concerns").reason)
    assert replay_decision(store, desk.id, decision.id, "tester") == MATCHES
