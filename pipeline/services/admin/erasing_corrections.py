"""Take an erased client's words out of the corrections that outlive them. Their own go with their record."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.core.sql import connect_for_steps
from pipeline.ledger.corrections import Corrections, Example, PartyCorrection
from pipeline.ledger.files import read_table
from pipeline.ledger.wordings import Reader
from pipeline.run.summary import RunSummary, of_the_book
from pipeline.store.client_mentions import ERASED, ClientMentions
from pipeline.store.corrections import of_parties
from pipeline.store.home import Store
from pipeline.store.kinds import Corrects
from pipeline.store.moves import book_moves
from pipeline.store.records import Correction, Run, now
from pipeline.uploads.moves import moved_lines, survivors


def erase_from_corrections(
    store: Store, session: Session, book_id: str, key: int, runs: list[Run], mentions: ClientMentions
) -> None:
    """After their files. A correction that could quote them stays only under someone else's wording."""
    of_book = select(Correction).filter_by(book_id=book_id)
    records = list(session.scalars(of_book.where(Correction.applies_to != Corrects.BANK_CATEGORY)))
    # An account that they were given may have been corrected by its earlier holder.
    moves = book_moves(session, book_id)
    owners, merged = moved_lines(moves), survivors(moves)
    sources: set[int | None] = {None}
    for move in moves:
        if any(owners[upload, line] == key for upload, lines in (move.lines or {}).items() for line in lines):
            sources.add(merged.get(move.source, move.source))
    wordings = read_table(
        "wordings", [path for run in runs for path in store.folder(run).glob("ledger/wordings/*.parquet")]
    )
    reader = Reader({}, of_the_book(RunSummary.model_validate(runs[0].summary).boilerplate) if runs else {})
    exposed = [each for each in records if each.client_key in sources and each.client_key != key]
    for record, correction in zip(exposed, of_parties(exposed), strict=True):
        example, into = _still_held(correction, reader, wordings)
        if example is None or (correction.into and into is None):
            record.text = record.party = ERASED
            record.name = record.file_category = record.merged_into = None
            record.undone_by, record.undone_at = record.undone_by or "erasure", record.undone_at or now()
        else:
            if record.party == record.text:  # It named nobody, and so went by its text.
                record.party = example.text
            record.text, record.money_in, record.file_category = example
            record.merged_into = into._asdict() if into else None
    for record in records:
        record.name = record.name and mentions.replace_in_full(record.name, ERASED)
        record.party = mentions.replace_in_full(record.party, ERASED)


def _still_held(
    correction: PartyCorrection, reader: Reader, wordings: str
) -> tuple[Example | None, Example | None]:
    """The closest that the remaining clients have to its example, and to that of the party it is merged into."""
    with connect_for_steps() as sql:
        found = sql.execute(
            f"""
            SELECT DISTINCT ON (is_target) is_target, coalesce(example, ''), money_in, file_category
            FROM {Corrections([correction], reader).matches(sql, wordings)}
            ORDER BY money_in != ?, likeness, example
            """,
            [correction.example.money_in],
        ).fetchall()
    examples = {is_target: Example(*example) for is_target, *example in found}
    return examples.get(False), examples.get(True)
