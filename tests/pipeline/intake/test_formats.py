"""The same rows from every format, and a clear refusal for everything else."""

import gzip
import io
import zipfile
from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous, limits, read_file
from pipeline.intake.formats import contents, delimited

CSV = "client_id,date,merchant,amount\n417,2025-03-14,Café,2.375\n418,2025-03-15,Shop,1200.5\n"
SHEET = [
    ["client_id", "date", "merchant", "amount"],
    [417, datetime(2025, 3, 14, 23, 30), "Café", 2.375],
    [418, date(2025, 3, 15), "Shop", "1.200,50"],
]
CLIENTS = [["client_id", "aum"], [417, 5], [418, 6]]
OFX = """OFXHEADER:100\nENCODING:USASCII\n\n<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>USD
<BANKACCTFROM><ACCTID>4711</BANKACCTFROM><BANKTRANLIST>
<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20250314223000[-5:EST]<TRNAMT>-12.50<FITID>1
<NAME>Café &amp; Co<MEMO></STMTTRN>
</BANKTRANLIST></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>"""
CAMT = """<?xml version="1.0"?><Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02">
<BkToCstmrStmt><Stmt><Acct><Id><Othr><Id>4711</Id></Othr></Id></Acct><Ntry><Amt Ccy="USD">12.50</Amt>
<CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>2025-03-14</Dt></BookgDt><NtryDtls><TxDtls><AmtDtls>
<InstdAmt><Amt Ccy="JPY">1900</Amt></InstdAmt></AmtDtls><RltdPties><Cdtr><Nm>Café &amp; Co</Nm></Cdtr>
</RltdPties></TxDtls></NtryDtls></Ntry></Stmt></BkToCstmrStmt></Document>"""
PREFIXED_CAMT = (
    CAMT.replace("<", "<n:").replace("<n:/", "</n:").replace("<n:?", "<?").replace("xmlns", "xmlns:n")
)
MT940 = """:20:1\n:25:4711\n:28C:1\n:60F:C250313USD100,00\n:61:2503140314D12,50NMSCNONREF\n:86:Café & Co
:62F:C250314USD87,50\n"""


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def archive(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        for name, text in parts.items():
            packed.writestr(name, text)
    return file.getvalue()


def open_document():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ("".join(map(cell.format, line.split(","))) for line in CSV.splitlines())
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="A">{body}</table:table>',
        }
    )


def parquet():
    days = [datetime(2025, 3, day, 23, 30, tzinfo=ZoneInfo("America/New_York")) for day in (14, 15)]
    amounts = [Decimal("2.375"), Decimal("1200.500")]
    columns = {"client_id": [417, 418], "date": days, "merchant": ["Café", "Shop"], "amount": amounts}
    pq.write_table(pa.table(columns | {"tags": [[1], []]}), file := io.BytesIO())
    return file.getvalue()


SAME = {
    "gzip": gzip.compress(CSV.encode()),
    "utf-16 without a mark": CSV.encode("utf-16-le"),
    "gzipped utf-16": gzip.compress(CSV.encode("utf-16")),
    "windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "xlsx": workbook(Notes=[["Exported for review"]], Rows=SHEET),
    "zip": archive({"a.csv": CSV, "__MACOSX/._a.csv": "\0", "a.pdf": "%PDF-1.7"}),
    "ods": open_document(),
    "parquet": parquet(),
}
WRONG = {
    "is empty": b" \n\n",
    "header and no rows": b"date,amount\n",
    "a PDF": b"%PDF-1.7\n1 0 obj",
    "an image": b"\x89PNG\r\n\x1a\n\0\0",
    "JSON": b'{"colours": [{"red": 5}]}',
    "pence or cents": b'[{"date": "2025-01-01", "amount": 5}]',
    "incomplete JSON": b'[{"date": "2025-01-01", "amo',
    "plain text": b"Dear client,\nThank you for your letter, which came on the first of the month.\nYours,\n",
    "not text": bytes(range(256)) * 20,
    "is a PDF that is damaged": archive({"a.pdf": "%PDF-1.7", "b.pdf": "%PDF-1.7"}),
    "not a workbook": archive({"[Content_Types].xml": "", "word/document.xml": ""}),
    "password": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "cannot be unpacked": gzip.compress(CSV.encode())[:-12],
    "damaged or cut short": workbook(Rows=SHEET)[:900],
    "damaged Parquet": parquet()[:-20],
    "incomplete OFX": OFX[:-60].encode(),
    "incomplete CAMT": CAMT[:-60].encode(),
    "single cell": workbook(Rows=[[line] for line in CSV.splitlines()]),
    "5,001 columns": b"a," * 5000 + b"a\n",
    "cell over the limit.*line 4": CSV.encode() + b"419,2025-03-16," + b"x" * 40_000 + b",5\n",
}


@pytest.mark.parametrize("form", SAME)
def test_every_format_gives_the_same_rows(read, form):
    assert read(SAME[form]).rows | {"line": None} == read(CSV).rows | {"line": None}


@pytest.mark.parametrize(
    "statement", [OFX, CAMT, PREFIXED_CAMT, MT940], ids=["ofx", "camt", "prefixed", "mt940"]
)
def test_statements_keep_the_local_day_and_the_booked_amount(read, statement):
    result = read(statement)
    assert (result.days, result.amount, result.merchant) == (["2025-03-14"], [12.5], ["Café & Co"])
    assert (result.client_id, result.account, result.reading.currency) == ([None], ["4711"], "USD")


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_file_is_named_for_what_it_is(read, cause):
    with pytest.raises(InputError, match=rf"file\.csv.*{cause}"):
        read(WRONG[cause])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_can_come_late(read, monkeypatch, encoding):
    start = "date,amount,merchant\n" + "2025-03-14,5.00,Shop\n" * 50 + "2025-03-14,5.00,Caf"
    monkeypatch.setattr(contents, "BLOCK_BYTES", (len(start) + 1) // 2)  # a block ends inside the accent
    assert read((start + "é\n").encode(encoding)).merchant[-1] == "Café"


def test_lines_are_those_of_the_sheet(read):
    assert read(workbook(Rows=[[], [], *([None, *row] for row in SHEET)])).line == [4, 5]


def test_the_kind_picks_the_sheet(read):
    book = workbook(Clients=CLIENTS, Payments=SHEET)
    assert read(book, kind="clients").aum == [5, 6]
    assert read(book, kind="transactions").reading.outline.sheet == "Payments"


def test_sheets_with_the_same_columns_are_asked_about(read):
    book = workbook(March=SHEET[:2], April=SHEET)
    with pytest.raises(Ambiguous, match=r"March, April.*--sheet"):
        read(book)
    assert read(book, sheet="March").amount == [2.375]


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_built(read):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(file := io.BytesIO())
    with pytest.raises(InputError, match="limit"):
        read(file.getvalue())


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("MAX_FILE_BYTES", CSV),
        ("MAX_UNPACKED_BYTES", SAME["gzip"]),
        ("MAX_WORKBOOK_BYTES", SAME["xlsx"]),
        ("MAX_STATEMENT_BYTES", OFX),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_sizes_are_limited(read, monkeypatch, limit, content):
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(InputError, match="over the limit"):
        read(content)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(
    edits=st.lists(
        st.tuples(st.integers(0, len(CSV)), st.integers(0, 30), st.text(',;"\n\r\t -.09é\0', max_size=4))
    )
)
def test_a_damaged_file_is_accounted_for_or_refused(read, edits):
    text = CSV
    for start, length, inserted in edits:
        text = text[:start] + inserted + text[start + length :]
    try:
        assert read(text.encode()).reading.receipt.kept
    except InputError as error:
        assert "file.csv" in str(error)


def test_a_long_row_far_down_a_file_loses_and_repeats_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "PARSE_BYTES", 4096)
    lines = [f"C{n},2025-01-20,-{n + 1}.50,SHOP" + ",extra,cells" * (n == 1500) for n in range(2000)]
    (path := tmp_path / "long.csv").write_text("\n".join(["client_id,date,amount,merchant", *lines]))
    assert read_file(path, tmp_path).receipt.rows_in == 2000
    rows = pd.read_parquet(tmp_path / "rows.parquet")
    assert list(rows.line) == list(range(2, 2002)) and list(rows.amount) == [n + 1.5 for n in range(2000)]


@pytest.mark.parametrize("line", [30, 700, 1500])
def test_a_quotation_mark_left_open_in_a_large_file_is_placed(read, monkeypatch, line):
    monkeypatch.setattr(delimited, "PARSE_BYTES", 16_384)
    lines = ["2025-01-20,-1.50," + '"' * (n == line) + "SHOP" for n in range(2, 3000)]
    with pytest.raises(InputError, match=rf"line {line}\. .* quotation mark"):
        read("\n".join(["date,amount,merchant", *lines]).encode())


def test_an_encoding_can_be_named(read):
    text = "date,amount,merchant\n2025-03-14,5.00,Магазин\n".encode("koi8-r")
    assert read(text, encoding="KOI8-R").merchant == ["Магазин"]
    for wrong in ("utf-8", "klingon", "hex"):
        with pytest.raises(InputError, match="encoding"):
            read(text, encoding=wrong)


@pytest.mark.parametrize("stray", ["A50000", "ZZ4"])
def test_a_stray_cell_adds_no_rows_or_columns(read, stray):
    book = openpyxl.load_workbook(io.BytesIO(workbook(Rows=SHEET)))
    book.active[stray] = "x"
    book.save(file := io.BytesIO())
    result = read(file.getvalue())
    assert (result.reading.outline.headers, result.line) == (SHEET[0], [2, 3])


def test_number_formats_are_read_wherever_the_table_starts(read):
    book = openpyxl.load_workbook(io.BytesIO(workbook(Rows=[[], *([None, None, *row] for row in SHEET[:2])])))
    book.active["C3"].number_format, book.active["F3"].number_format = "00-0000", '#,##0.00\\ "€"'
    book.save(file := io.BytesIO())
    result = read(file.getvalue())
    assert (result.client_id, result.reading.currency) == (["00-0417"], "EUR")


def test_a_zip_that_lost_some_bytes_is_called_damaged(read):
    packed = archive({"a.csv": CSV})
    with pytest.raises(InputError, match="damaged"):
        read(packed[:50] + packed[60:])
