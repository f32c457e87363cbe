"""Each request is written in its own book's locale."""

import re

import pypdfium2

from pipeline.core.locales import LOCALE
from tests.books import Desk, day, key_of


def test_each_books_brief_has_its_own_dates_and_paper(web, store, tmp_path):
    briefs = {}
    for currency in ("USD", "GBP"):
        desk = Desk(store, tmp_path, currency, currency)
        desk.add([("A", day(number), -20, "TESCO STORES") for number in range(0, 280, 2)])
        view = desk.run()
        asked = {"book": desk.id, "run": view.run.id, "client": key_of(view, "A")}
        page = pypdfium2.PdfDocument(web.get("/export/brief.pdf", query_string=asked).data)[0]
        briefs[currency] = round(page.get_height()), page.get_textpage().get_text_range()
        assert LOCALE.get() == "en_GB"

    assert briefs["USD"][0] == 792 and re.search(r"to [A-Z]\w\w \d+, \d{4}", briefs["USD"][1])
    assert briefs["GBP"][0] == 842 and re.search(r"to \d+ [A-Z]\w\w \d{4}", briefs["GBP"][1])
