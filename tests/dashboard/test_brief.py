import io
import re

import pytest
from pypdf import PdfReader

from dashboard.reports.brief import meeting_brief
from pipeline.core.category_names import SCORED
from pipeline.views.client import ClientView
from tests.books import casino_nights, day, key_of, weekly_shop


def brief_of(view, client_id):
    (page,) = PdfReader(io.BytesIO(meeting_brief(ClientView.open(view, key_of(view, client_id))))).pages
    return " ".join(page.extract_text().split())


def test_it_says_what_changed_and_holds_no_score_flag_or_other_client(desk):
    returned = [("A", day(240), -900, "CURRYS"), ("A", day(245), 900, "CURRYS")]
    desk.add(
        weekly_shop("A")
        + casino_nights("A", [250, 252, 255])
        + returned
        + weekly_shop("Other", days=range(280))
    )
    desk.add([("A", "Zoë #set *Brontë* <b>", 5), ("Other", "Zarathand", 6)], "client_id,name,aum")
    text = brief_of(desk.run(), "A")
    assert "Zoë #set *Brontë* <b>" in text and "31 Aug to 30 Nov 2025" in text
    assert "You spent £835 a month, against £435" in text
    assert "Gambling: £400 a month, after nothing before." in text and "Supermarket:" not in text
    assert not re.search("score|concern|habit|risk|severity|high|clear|heavy|Zarathand", text, re.IGNORECASE)


@pytest.mark.parametrize(
    ("days", "said"),
    [
        (range(266, 280, 7), "You spent £200. "),
        (range(182, 280, 7), "not yet enough history"),
        (range(0, 190, 7), "Nothing moved"),
    ],
)
def test_a_short_or_lapsed_history_invents_no_change(desk, days, said):
    desk.add(weekly_shop("A", days=days) + weekly_shop("Other", days=range(280)))
    text = brief_of(desk.run(), "A")
    assert said in text and "went on" not in text


def test_the_fullest_brief_is_one_page(desk):
    rows = [
        ("A", day(n), -(5000 if (n > 190) == (at % 2) else 10), name, name)
        for at, name in enumerate([*SCORED, ""])
        for n in range(0, 280, 7)
    ]
    desk.add(rows, "client_id,date,amount,merchant,category")
    desk.add([("A", "Wilhelmina " * 40, 5)], "client_id,name,aum")
    assert "Everything else" in brief_of(desk.run(), "A")
