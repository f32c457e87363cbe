"""Take an erased client's words out of the corrections that outlive them. Their own go with their record."""

from duckdb import DuckDBPyConnection
from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.ledger.corrections import Corrections, Example, PartyCorrection
from pipeline.ledger.files import read_table
from pipeline.ledger.tables import WORDINGS, no_rows
from pipeline.ledger.wordings import Reader, add_wordings, as_uploaded
from pipeline.run.summary import RunSummary, merge_boilerplate
from pipeline.store.client_mentions import ERASED, ClientMentions
from pipeline.store.corrections import of_parties
from pipeline.store.home import Store
from pipeline.store.kinds import Corrects
from pipeline.store.moves import book_moves
from pipeline.store.records import Correction, Run, now
from pipeline.uploads.moves import Move, moved_lines, survivors


def erase_from_corrections(
    store: Store, session: Session, book_id: str, key: int, runs: list[Run], mentions: ClientMentions
) -> None:
    """After their files. A correction that could quote them stays only under someone else's wording."""
    of_book = select(Correction).filter_by(book_id=book_id)
    records = list(session.scalars(of_book.where(Correction.applies_to != Corrects.BANK_CATEGORY)))
    sources = _earlier_holders(book_moves(session, book_id), key)
    if exposed := [each for each in records if each.client_key in (None, *sources) and each.text != ERASED]:
        with connect_for_steps() as sql:
            reader = _load_wordings(sql, store, runs, sources)
            for record, correction in zip(exposed, of_parties(exposed), strict=True):
                _reword(record, *_still_held(sql, correction, reader))
    for record in records:
        record.name = record.name and mentions.replace_in_full(record.name, ERASED)
        record.party = mentions.replace_in_full(record.party, ERASED)


def _earlier_holders(moves: list[Move], key: int) -> list[int]:
    """An account that they were given may have been corrected for the client who had it before."""
    owners, merged = moved_lines(moves), survivors(moves)
    return [
        merged.get(move.source, move.source)
        for move in moves
        if any(owners[upload, line] == key for upload, lines in (move.lines or {}).items() for line in lines)
    ]


def _load_wordings(sql: DuckDBPyConnection, store: Store, runs: list[Run], clients: list[int]) -> Reader:
    """Make `wordings`, of everyone who is left. Only those of `clients` need say whose they are."""

    def stored(table: str) -> str:
        return read_table(
            table, [path for run in runs for path in store.folder(run).glob(f"ledger/{table}/*.parquet")]
        )

    summary = next((RunSummary.model_validate(run.summary) for run in runs if run.summary["spending"]), None)
    reader = Reader({}, merge_boilerplate(summary.boilerplate) if summary else {})
    if summary is None or summary.method.gives_same_ledger:
        make_table(sql, "wordings", f"FROM {stored('wordings')}")
        return reader
    # An earlier release's ledger has no wordings, or has read them otherwise.
    texts = f"""
        SELECT if(client IN $clients::BIGINT[], client, 0) AS client, text, file_category, sign(amount) AS amount,
            min(row) AS row, min(date) AS date
        FROM {stored("transactions")} GROUP BY ALL
    """
    make_table(sql, "held", texts, clients=clients)
    make_table(sql, "wordings", f"FROM {no_rows(WORDINGS)}")
    add_wordings(sql, as_uploaded(sql.table("held")), reader)
    return reader


def _still_held(
    sql: DuckDBPyConnection, correction: PartyCorrection, reader: Reader
) -> tuple[Example | None, Example | None]:
    """The closest that the remaining clients have to its example, and to that of the party it is merged into."""
    found = sql.execute(
        f"""
        SELECT DISTINCT ON (is_target) is_target, coalesce(example, ''), money_in, file_category
        FROM {Corrections([correction], reader).matches(sql, "wordings")}
        ORDER BY money_in != ?, likeness, example
        """,
        [correction.example.money_in],
    ).fetchall()
    examples = {is_target: Example(*example) for is_target, *example in found}
    return examples.get(False), examples.get(True)


def _reword(record: Correction, example: Example | None, into: Example | None) -> None:
    if example is None or (record.merged_into and into is None):
        record.text = record.party = ERASED
        record.name = record.file_category = record.merged_into = None
        record.undone_by, record.undone_at = record.undone_by or "erasure", record.undone_at or now()
        return
    if record.party == record.text:  # It named nobody, and so went by its text.
        record.party = example.text
    record.text, record.money_in, record.file_category = example
    record.merged_into = into._asdict() if into else None
