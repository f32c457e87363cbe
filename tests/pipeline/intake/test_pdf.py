"""A PDF statement is read rightly, or refused with the reason."""

import io
import zipfile
from functools import cache
from pathlib import Path

import pytest
from pypdf import PdfReader, PdfWriter

from pipeline.core.errors import InputError
from pipeline.intake import limits
from tests.pipeline.intake import printed
from tests.pipeline.intake.printed import LAYOUTS, LEDGER, ROWS, pdf, say

SAMPLE = Path(__file__).parent / "wealth/84_pdf_columns.pdf"
each_layout = pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)


@cache
def made(layout):
    return pdf(layout())


def rewritten(content, change):
    writer, out = PdfWriter(clone_from=io.BytesIO(content)), io.BytesIO()
    change(writer)
    writer.write(out)
    return out.getvalue()


def assert_is_the_month(result):
    assert result.reading.proof.status == "holds"
    found = sorted(zip(result.date, (round(-100 * a) for a in result.amount), result.merchant, strict=True))
    expected = sorted((day, pence, payee) for day, payee, pence in ROWS)
    assert [row[:2] for row in found] == [row[:2] for row in expected]
    for (*_, text), (*_, payee) in zip(found, expected, strict=True):
        assert {other for _, other, _ in ROWS if other in text} == {payee}


def test_the_sample(read):
    result = read(SAMPLE)
    assert (result.reading.receipt.payments, result.reading.receipt.money_out) == (4, 9611.2)
    assert result.merchant[3] == "FPO WEXCOMBE SCHOOL SUMMER TERM FEES"
    assert (result.days[0], result.account[0], float(result.balance[-1])) == (
        "2025-04-03",
        "40918273",
        20278.09,
    )


@each_layout
def test_every_layout_gives_the_same_rows(read, layout):
    assert_is_the_month(read(made(layout)))


@each_layout
def test_no_page_of_rows_can_be_lost_unnoticed(read, layout):
    for n, page in enumerate(PdfReader(io.BytesIO(made(layout))).pages):
        if "BET365" in page.extract_text():
            with pytest.raises(InputError):
                read(rewritten(made(layout), lambda writer, n=n: writer.remove_page(n)))


@pytest.mark.parametrize(
    ("lost", "message"), [(0, "lack a page before"), (1, "not add up on page 2"), (2, "lack a page after")]
)
def test_a_lost_page_is_noticed_without_page_numbers(read, lost, message):
    whole = pdf(printed.once_a_day(has_numbers=False))
    assert_is_the_month(read(whole))
    with pytest.raises(InputError, match=message):
        read(rewritten(whole, lambda writer: writer.remove_page(lost)))


@pytest.mark.parametrize("blank", [0, -1])
def test_an_unreadable_page_at_either_end_is_noticed(read, blank):
    def wipe(writer):
        del writer.pages[blank]["/Contents"]

    with pytest.raises(InputError, match="may lack a page"):
        read(rewritten(made(printed.newest_first), wipe))


def test_an_unreadable_page_after_a_summary_is_noticed(read):
    source = printed.summary_page_first().replace("#pagebreak()", "#pagebreak()" * 2)
    with pytest.raises(InputError, match="may lack a page before page 3"):
        read(pdf(source))


def test_a_total_balance_still_shows_that_rows_are_lost(read):
    with pytest.raises(InputError, match="add up"):
        read(pdf(printed.deposits_held(LEDGER[:-1])))


def test_the_oldest_amount_is_checked_by_totals(read):
    with pytest.raises(InputError, match="add up"):
        read(pdf(printed.figures_above_labels().replace('"-2.50"', '"-3.50"')))


def test_a_wrong_amount_is_refused_by_page(read):
    ledger = [
        (day, payee, pence - 100 * (n == 44), balance)
        for n, (day, payee, pence, balance) in enumerate(LEDGER)
    ]
    with pytest.raises(InputError, match=r"on page 3: the balance after 07 Jan 25 is out by 1\.00"):
        read(pdf(printed.once_a_day(ledger)))


@each_layout
def test_a_changed_amount_is_refused_with_the_difference(read, layout):
    names_no_balance = layout in (printed.totals_only, printed.dates_below_the_text)
    with pytest.raises(InputError, match="add up" if names_no_balance else r"add up.* by 9\.00"):
        read(pdf(layout().replace("234.56", "243.56").replace("234,56", "243,56")))


@pytest.mark.parametrize(
    ("currency", "form", "group"), [("JPY", "¥{}", ","), ("ISK", "{} kr.", "."), ("HUF", "{}", " ")]
)
def test_amounts_with_no_decimals(read, currency, form, group):
    def whole(amount):
        return "-" * (amount < 0) + form.format(f"{abs(amount):,}".replace(",", group))

    result = read(pdf(printed.summary_below(whole, currency)))
    assert result.reading.proof.status == "holds"
    assert [-amount for amount in result.amount] == [amount for *_, amount in ROWS]
    assert result.reading.currency == currency


def test_three_decimals_are_not_taken_for_thousands(read):
    with pytest.raises(InputError):
        read(pdf(printed.summary_below(lambda fils: f"{fils / 1000:.3f}", "KWD")))


def test_a_proof_by_totals_claims_no_balances(read):
    assert read(made(printed.totals_only)).reading.proof.sentence == "Adds up to the statement's own totals."


def test_accounts_are_kept_apart(read):
    assert set(read(made(printed.two_accounts)).account) == {"5012-3344", "7700-9911"}


def test_a_card_balance_is_money_owed(read):
    assert float(min(read(made(printed.british_card)).balance)) <= -printed.OWED / 100


def test_a_page_that_is_stored_sideways(read):
    def turn(writer):
        for page in writer.pages:
            page.rotate(90).transfer_rotation_to_content()

    assert_is_the_month(read(rewritten(made(printed.french), turn)))


def test_a_zip_of_nothing_but_pdfs(read):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.pdf", SAMPLE.read_bytes())
        archive.writestr("b.pdf", made(printed.once_a_day))
    assert read(packed.getvalue()).reading.receipt.kept == 66


REFUSED = {
    "is a scan": lambda: pdf("#rect(width: 100%, height: 100%, fill: gray)"),
    "password": lambda: rewritten(SAMPLE.read_bytes(), lambda writer: writer.encrypt("secret")),
    "damaged": lambda: SAMPLE.read_bytes()[:900],
    "not a bank or card statement": lambda: pdf(
        say("Dear client,", "Our fee is £25.00 from 1 May 2025.", "Yours")
    ),
    "201 pages, and the limit is 200": lambda: pdf("#pagebreak()" * limits.MAX_PDF_PAGES),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_what_cannot_be_read_is_refused_by_name(read, reason):
    with pytest.raises(InputError, match=reason):
        read(REFUSED[reason]())
