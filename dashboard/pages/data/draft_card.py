"""One waiting file: how it was read, and whatever must be settled before it is added."""

import dash_mantine_components as dmc
from dash import html
from dash.development.base_component import Component

from dashboard.components.actions import action
from dashboard.components.controls import date_input, select
from dashboard.components.layout import card, disclosure, note
from dashboard.components.tables import Column, table
from dashboard.pages.data.draft_checks import checks_on
from dashboard.pages.data.draft_edits import AUTOMATIC, NO_COLUMN, field_values
from dashboard.pages.data.whose_file import account_name, effect_note, whose_file
from dashboard.reports.receipts import KINDS, describe_contents, describe_kind, describe_receipt
from pipeline.core import formats
from pipeline.intake import Outline, Question, Reading
from pipeline.intake.model import EVERY_SHEET, MEANINGS
from pipeline.segments.vocabulary import holds_years
from pipeline.services.opening import get_store
from pipeline.services.uploads.drafts import Draft, Drafts

PREVIEW_ROWS = 5
PREVIEW_FEATURES = 8
_ALL_SHEETS = "All with these columns"
_FORMATS = {
    "date_order": (
        "Date order",
        {"dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"},
    ),
    "decimal": ("Decimal mark", {"point": "Point: 1,234.56", "comma": "Comma: 1.234,56"}),
    "spending_sign": ("Spending is", {"negative": "Negative", "positive": "Positive"}),
}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European (Windows-1252)",
    "iso8859-15": "Western European (ISO 8859-15)",
    "cp850": "Western European (DOS)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp949": "Korean",
}


def draft_card(draft: Draft, is_brief: bool) -> Component:
    """`is_brief` folds the preview away, for when many files are dropped at once."""
    reading = draft.reading
    if reading and draft.effect and draft.effect.receipt:
        reading = reading.model_copy(update={"receipt": draft.effect.receipt})
    parts: list[Component | None] = []
    if draft.is_pending:
        parts.append(html.P([dmc.Loader(size="xs"), " Reading…"], role="status"))
    elif draft.problem:
        parts.append(note(draft.problem, " Nothing has been added.", kind="error"))
    elif draft.question:
        parts.append(_question(draft, draft.question))
    if reading or draft.is_known:
        parts.append(None if draft.names_clients else whose_file(draft))
        parts.append(None if draft.names_accounts else account_name(draft))
        parts.append(effect_note(draft.effect) if draft.effect else None)
    if reading:
        parts += checks_on(draft, reading)
        preview = [_preview(draft, reading), html.P(" ".join(reading.notes), className="small muted")]
        parts += [disclosure("How it was read", *preview)] if is_brief else preview
    if draft.is_kept and not draft.is_pending:
        parts.append(_corrections(draft, draft.outline) if draft.outline else _encoding(draft))
    return card(
        [draft.name, html.Span(describe_kind(reading), className="badge") if reading else None],
        *parts,
        subtitle=f"{describe_receipt(reading)}. {describe_contents(reading, reading.currency)}."
        if reading
        else None,
        tools=action("Remove", "draft-action", {"draft": draft.id, "remove": True}, "button small"),
    )


def _field(draft: Draft, name: str) -> dict[str, str]:
    return {"draft": draft.id, "field": name}


def _preview(draft: Draft, reading: Reading) -> Component:
    first = Drafts(get_store()).first_rows(draft, PREVIEW_ROWS)
    rows = first.astype(object).where(first.notna(), None).to_dict("records")
    if reading.outline.kind == "clients":
        meant = {name: role for name, role in reading.meanings.items() if role}
        shown = [*meant, *(name for name in reading.features if name not in meant)]
        shown = shown[: max(PREVIEW_FEATURES, len(meant))]
        columns = [Column(title, optional=True) for title in ("Client id", "Name", "Manager")]
        columns += [
            Column(_with_meaning(name, meant.get(name)), numeric=name in reading.features) for name in shown
        ]
        cells = [
            [
                row["client_id"],
                row["name"],
                row["manager"],
                *(_feature(name, row[name]) if name in reading.features else row[name] for name in shown),
            ]
            for row in rows
        ]
    elif reading.outline.kind == "prices":
        columns = [Column("Instrument"), Column("Date"), Column("Price", numeric=True)]
        cells = [
            [row["instrument"], formats.day(row["date"], weekday=True), formats.digits(row["price"])]
            for row in rows
        ]
    elif reading.outline.is_portfolio:
        columns = [
            Column(title, optional=True) for title in ("Client", "Date", "Activity", "Security or text")
        ]
        columns += [Column(title, numeric=True, optional=True) for title in ("Quantity", "Cash", "Value")]
        cells = [_portfolio_row(row, reading.currency) for row in rows]
    else:
        columns = [
            Column(title, optional=True) for title in ("Client", "Date", "Merchant", "File’s category")
        ]
        columns += [Column("Money out", numeric=True), Column("Money in", numeric=True)]
        cells = [
            [
                row["client_id"] or row["account"],
                formats.day(row["date"], weekday=True),
                row["merchant"] or None,
                row["file_category"],
                *(
                    formats.money(amount, reading.currency, exact=True) if amount > 0 else ""
                    for amount in (row["amount"], -row["amount"])
                ),
            ]
            for row in rows
        ]
    return table(columns, cells, f"The first rows of {draft.name}, as read")


def _with_meaning(header: str, role: str | None) -> str:
    label = MEANINGS[role] if role else header
    return label if label.casefold() == header.casefold() else f"{label}: {header}"


def _portfolio_row(row: dict, currency: str | None) -> list[str | None]:
    return [
        row["client_id"] or row["account"],
        formats.day(row["date"], weekday=True),
        row["activity"],
        row["security"] or row["merchant"] or None,
        formats.digits(row["quantity"], ",.10g") if row["quantity"] else None,
        *(
            formats.money(money, currency, exact=True) if money else None
            for money in (-row["amount"], row["value"])
        ),
    ]


def _question(draft: Draft, question: Question) -> Component:
    if question.currencies:
        rates = [
            dmc.NumberInput(
                id={"draft": draft.id, "answer": code},
                label=f"1 {code} in {question.currency}",
                min=0,
                hideControls=True,
                value=draft.options.rates.get(code, ""),
            )
            for code in question.currencies
        ]
        use = action(
            "Use these rates",
            "draft-action",
            {"draft": draft.id, "rates_in": question.currency},
            "button primary",
        )
        target = select(_field(draft, "currency"), "Work in", question.choices_of_currency, question.currency)
        answers = html.Div([target if draft.book_id is None else None, *rates, use], className="filters")
    elif question.texts:
        answers = _kinds_of_activity(draft, question)
    elif question.option == "holdings_date" and not question.choices:
        day = date_input({"draft": draft.id, "answer": question.option}, "Date", None)
        request = {"draft": draft.id, "typed": question.option}
        answers = html.Div(
            [day, action("Use this date", "draft-action", request, "button primary")], className="filters"
        )
    else:
        answers = html.Div(
            [
                html.Div(
                    [
                        action(
                            choice.label,
                            "draft-action",
                            {"draft": draft.id, "field": question.option, "value": choice.value},
                            "button primary",
                        ),
                        table(question.headers, choice.rows, choice.label) if choice.rows else None,
                    ]
                )
                for choice in question.choices
            ],
            className="columns halves",
        )
    return html.Div([html.H3(question.text), answers], className="question")


def _kinds_of_activity(draft: Draft, question: Question) -> html.Div:
    kinds = [choice.value for choice in question.choices]
    asked = [
        html.Div(
            [
                select(
                    {"draft": draft.id, "answer": n}, f"“{text.label}” is", kinds, None, placeholder="Choose"
                ),
                table(question.headers, text.rows, f"Rows with “{text.label}”"),
            ]
        )
        for n, text in enumerate(question.texts)
    ]
    request = {"draft": draft.id, "texts": [text.value for text in question.texts]}
    return html.Div(
        [
            html.Div(asked, className="columns halves"),
            html.P("The book remembers these for later files.", className="small muted"),
            action("Use these answers", "draft-action", request, "button primary"),
        ]
    )


def _corrections(draft: Draft, outline: Outline) -> Component:
    values = field_values(draft)

    def chooser(name: str, label: str, choices: dict) -> Component:
        return select(_field(draft, name), label, choices, values[name], size="xs")

    headers = {NO_COLUMN: "None"} | {header: header for header in outline.headers}
    fields = [chooser("kind", "The file holds", KINDS)]
    fields += (
        [chooser("sheet", "Sheet", {name: name for name in outline.sheets} | {EVERY_SHEET: _ALL_SHEETS})]
        if len(outline.sheets) > 1
        else []
    )
    fields += [chooser(f"columns.{role}", label, headers) for role, label in outline.roles.items()]
    fields += [
        chooser(name, label, {AUTOMATIC: "Work it out"} | choices)
        for name, (label, choices) in _FORMATS.items()
        if outline.kind == "transactions" or name != "spending_sign"
    ]
    fields += [] if outline.format in ("workbook", "parquet", "pdf") else [_encoding(draft)]
    now = _ALL_SHEETS.lower() if values["sheet"] == EVERY_SHEET else f"“{outline.sheet}”"
    return disclosure(
        "Correct the columns" + (f" or the sheet (now {now})" if len(outline.sheets) > 1 else ""),
        html.Div(fields, className="fields"),
        table(outline.headers, outline.sample[:3], f"{draft.name}, as saved"),
        is_open=bool(draft.problem or draft.options.columns or draft.options.kind or draft.options.encoding),
    )


def _encoding(draft: Draft) -> Component:
    choices = {AUTOMATIC: "Work it out"} | _ENCODINGS
    return select(
        _field(draft, "encoding"), "Text encoding", choices, field_values(draft)["encoding"], size="xs"
    )


def _feature(name: str, value: float | None) -> str:
    return f"{value:.0f}" if value and holds_years(name, value) else formats.number(value)
