"""Read a file with what its book remembers: exchange rates, and the answers given for that bank's earlier files."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from pipeline import intake
from pipeline.core.errors import InputError
from pipeline.core.sql import connect, parquet
from pipeline.intake import Ambiguous, Question, Reading, ReadOptions
from pipeline.intake.portfolio.meanings import answer_for
from pipeline.services.uploads.accounts import account_number, client_accounts
from pipeline.services.uploads.client_ids import ClientIds
from pipeline.services.uploads.rates import with_rates
from pipeline.store.book_rows import BookRows
from pipeline.store.home import Store
from pipeline.store.records import Book, Upload
from pipeline.store.roster import details
from pipeline.store.uploads import book_rows, book_uploads
from pipeline.uploads.files import all_rows

_QUESTIONS = {
    "date_order": "date order",
    "decimal": "decimal mark",
    "spending_sign": "sign of spending",
    "money_out": "marker of money out",
}
# A sheet belongs to one workbook, and a go-ahead to one file.
_CORRECTIONS = {"kind", "columns", "activities"}
_REMEMBERED = {*_CORRECTIONS, *_QUESTIONS}
_SEEN_BEFORE = """
WITH earlier AS (SELECT account, regexp_extract(lower(merchant), '\\pL+') AS word FROM {earlier}),
new AS (SELECT account, regexp_extract(lower(merchant), '\\pL+') AS word FROM {new})
SELECT coalesce(avg((word IN (SELECT word FROM earlier))::INT), 0) >= 1 / 3,
    count(account) > 0 AND EXISTS (FROM earlier WHERE account IS NOT NULL),
    EXISTS (FROM new SEMI JOIN earlier USING (account))
FROM new
"""


def answers_in(options: ReadOptions) -> dict[str, Any] | None:
    """What an upload keeps for later files."""
    return options.model_dump(include=_REMEMBERED, exclude_defaults=True) or None


class Memory:
    """A manager's answers are theirs alone: they must not change how the firm's scheduled imports are read."""

    def __init__(self, store: Store, book: Book | None, manager: str | None = None) -> None:
        self._store, self.book = store, book
        self.uploads: list[Upload] = []  # Those in force, the latest first.
        if book:
            with store.transaction() as session:
                self.uploads = book_uploads(session, book.id)[::-1]
        self._answered = [each for each in self.uploads if each.answers and each.manager in (None, manager)]

    @cached_property
    def corrections(self) -> list[Upload]:
        """The uploads whose columns or kinds of activity were corrected, the latest first."""
        return [each for each in self._answered if _CORRECTIONS & set(each.answers or ())]

    def with_columns(self, source: Path, options: ReadOptions, name: str) -> ReadOptions:
        """With the corrections made to the book's latest file that had the same headers."""
        corrected = self.corrections
        layout = corrected and intake.outline(source, options, name).layout
        if not (found := [each.answers for each in corrected if each.reading["outline"]["layout"] == layout]):
            return options
        earlier = ReadOptions(**found[0] or {})
        if options.kind and options.kind != (earlier.kind or options.kind):
            return options
        return options.model_copy(
            update={
                "kind": options.kind or earlier.kind,
                "columns": earlier.columns | options.columns,
                "activities": earlier.activities | options.activities,
            }
        )

    def answers_as_for(self, upload: Upload, options: ReadOptions) -> bool:
        """Whether its answers are still the first to be tried, for the questions that `options` leave open."""
        layout = upload.reading["outline"]["layout"]
        return all(
            next(iter(self._answers(option, layout)), None) == answer
            for option, answer in (upload.answers or {}).items()
            if option in _QUESTIONS and not getattr(options, option)
        )

    def read(
        self, source: Path, into: Path, options: ReadOptions, name: str, client_id: str | None
    ) -> tuple[Reading, ReadOptions]:
        """An earlier answer goes only to a question that the file raises, so what a file shows outranks it."""
        try:
            return intake.read_in_full(source, into, with_rates(options, self.book), name), options
        except Ambiguous as ambiguous:
            option = ambiguous.question.option
            if known := self._activities(ambiguous.question, options):
                answered = options.model_copy(update={"activities": known | options.activities})
                return self.read(source, into, answered, name, client_id)
            if option not in _QUESTIONS or getattr(options, option) or not self._answered:
                raise
            layout = intake.outline(source, options, name).layout
            for answer, uploads in self._answers(option, layout).items():
                with suppress(InputError):
                    answered = options.model_copy(update={option: answer})
                    reading, used = self.read(source, into, answered, name, client_id)
                    if earlier := next(self._from_the_same_bank(uploads, into, reading, client_id), None):
                        reading.notes.append(
                            f"The {_QUESTIONS[option]} is as answered for upload {earlier.number}."
                        )
                        return reading, used
            raise

    def _activities(self, question: Question, options: ReadOptions) -> dict[str, str]:
        """What the texts that are asked about were said to be, in a file of any layout."""
        known: dict[str, str] = {}
        for upload in reversed(self._answered):
            known |= (upload.answers or {}).get("activities", {})
        asked = (each.value for each in question.texts if each.value not in options.activities)
        return {text: answer for text in asked if (answer := answer_for(text, known))}

    def _answers(self, option: str, layout: str) -> dict[str, list[Upload]]:
        """The latest first."""
        found: dict[str, list[Upload]] = {}
        for upload in self._answered:
            answer = (upload.answers or {}).get(option)
            if answer and upload.reading["outline"]["layout"] == layout:
                found.setdefault(answer, []).append(upload)
        return found

    def _from_the_same_bank(
        self, uploads: list[Upload], folder: Path, reading: Reading, client_id: str | None
    ) -> Iterator[Upload]:
        """Many banks use the same headers. One is known by its accounts, or else by its clients and their payees."""
        if reading.outline.kind != "transactions":
            yield from (upload for upload in uploads if upload.kind == reading.outline.kind)
            return
        rows, ids, holders = self._clients
        pairs = client_accounts(folder)
        keys = {ids.find(each) for each in (*pairs.client_id.dropna(), client_id or "")}
        keys |= {holders.get(account_number(account)) for account in pairs.account.dropna()}
        known = set(filter(None, keys))
        names_clients = (
            "client" in reading.outline.columns
        )  # As a firm's extract does, whose clients come and go.
        new = parquet([folder / "rows.parquet"])
        with connect(folder) as sql:
            for upload in uploads:
                if upload.kind == "transactions" and (names_clients or rows.holding(known, [upload.number])):
                    query = _SEEN_BEFORE.format(earlier=all_rows([rows.files[upload.number]]), new=new)
                    ((same_payees, has_accounts, same_account),) = sql.execute(query).fetchall()
                    if same_account if has_accounts else same_payees:
                        yield upload

    @cached_property
    def _clients(self) -> tuple[BookRows, ClientIds, dict[str, int]]:
        assert self.book
        with self._store.transaction() as session:
            ids = ClientIds(session, self.book.id)
            holders = {number: ids.survivor(key) for key, number in details(session, self.book.id, "account")}
        return book_rows(self._store, self.book.id), ids, holders
