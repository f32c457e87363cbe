"""Undo merges. Each client gets back the rows that came under their id, and the records that were handed over."""

from collections.abc import Collection, Sequence

from duckdb import DuckDBPyConnection
from sqlalchemy import or_, select, update
from sqlalchemy.orm import Session

from pipeline.core.errors import InputError
from pipeline.services.uploads.moving import changing_moves
from pipeline.services.uploads.receipts import restate_receipts, save_receipts
from pipeline.store import audit
from pipeline.store.book_rows import BookRows
from pipeline.store.home import Store
from pipeline.store.kinds import Action, NoteKind
from pipeline.store.moves import merged_clients, moves_in_force
from pipeline.store.notes import held_clients
from pipeline.store.records import Book, ClientMove, ClientNote, Record, new_id
from pipeline.uploads.files import Uploaded, all_rows, pointers
from pipeline.uploads.moves import Move, as_table, survivors, with_moves

# A record goes back with another if this column of its own has the value of that column of the other's.
_FOLLOWS = {
    "case_entries": ("case_id", "case_entries", "case_id"),
    "decisions": ("amends_id", "decisions", "id"),
    "client_notes": ("decision_id", "decisions", "id"),
}


def unmerge_client(store: Store, book_id: str, duplicate: str, actor: str) -> None:
    """Make an id that was merged into another a client of its own again."""
    with changing_moves(store, book_id) as (sql, rows, ids):
        if (key := ids.stored.get(duplicate)) not in ids.merged or key is None:
            raise InputError(f"The book has no merged client with the id “{duplicate}”.")
        if obstacle := unmerge_obstacles(sql, rows, [key]).get(key):
            raise InputError(obstacle)
        receipts = restate_receipts(sql, rows, unmerge_rows(rows, [key]))
        with store.transaction() as session:
            save_undoing(session, book_id, [key], actor)
            save_receipts(session, receipts)
            session.get_one(Book, book_id).revision = new_id()


def unmerge_obstacles(sql: DuckDBPyConnection, rows: BookRows, duplicates: Collection[int]) -> dict[int, str]:
    """Why some of these cannot be parted from their clients: later work has relied on their being one."""
    if not duplicates:
        return {}
    left, merged, found = without_merges(rows.moves, duplicates), survivors(rows.moves), {}
    uploads = rows.holding({merged[key] for key in duplicates})
    first = next(at for at, move in enumerate(rows.moves) if move.lines is None and move.source in duplicates)
    touched = [
        (upload, line, int(move.lines is None))
        for move in left[first:]
        for upload, line in (
            *(row for pair in move.twins for row in pair),
            *((upload, line) for upload, lines in (move.lines or {}).items() for line in lines),
        )
    ]
    if touched:
        then = with_moves(sql, all_rows(uploads), rows.moves[:first])
        later = as_table(sql, "upload, line, is_merge", touched)
        for key, is_merge in sql.execute(
            f"SELECT client, min(is_merge) FROM {then} JOIN {later} USING (upload, line) GROUP BY ALL"
        ).fetchall():
            found[key] = (
                "A later merge found repeats among the duplicate’s payments. Undo that merge first."
                if is_merge
                else "One of the duplicate’s accounts has been moved since, so this merge cannot be undone."
            )
    in_force = [each for each in uploads if each.number not in rows.undone]
    for number, *keys in repeats_split_by_unmerge(sql, uploads, in_force, rows.moves, left):
        found |= dict.fromkeys(
            keys,
            f"Upload {number} came after the merge, and has rows that were taken for repeats of the other "
            "client’s. Undo that upload first, and add its file again afterwards.",
        )
    return {key: why for key, why in found.items() if key in duplicates}


def repeats_split_by_unmerge(
    sql: DuckDBPyConnection,
    uploads: Sequence[Uploaded],
    among: Sequence[Uploaded],
    before: Sequence[Move],
    after: Sequence[Move],
) -> list[tuple[int, int, int]]:
    """Uploads `among` these whose repeats would be one client's, and their originals another's; with both keys."""
    if not any(each.overlap.sources for each in among):
        return []
    then, now = (
        f"""(
            FROM {pointers(among)}
            JOIN (SELECT upload, line, client FROM {owned}) USING (upload, line)
            JOIN (SELECT upload AS of_upload, line AS of_line, client AS other FROM {owned}) USING (of_upload, of_line)
            WHERE client != other
        )"""
        for owned in (with_moves(sql, all_rows(uploads), moves) for moves in (before, after))
    )
    return sql.execute(
        f"SELECT DISTINCT upload, client, other FROM {now} ANTI JOIN {then} USING (upload, line) ORDER BY ALL"
    ).fetchall()


def without_merges(moves: Sequence[Move], duplicates: Collection[int]) -> list[Move]:
    return [move for move in moves if move.lines is not None or move.source not in duplicates]


def unmerge_rows(rows: BookRows, duplicates: Collection[int]) -> set[int]:
    """Part them in `rows`. Returns the uploads whose receipts may have changed."""
    undone = (move for move in rows.moves if move.lines is None and move.source in duplicates)
    twinned = {upload for move in undone for pair in move.twins for upload, _ in pair}
    rows.moves = without_merges(rows.moves, duplicates)
    return twinned


def save_undoing(session: Session, book_id: str, duplicates: Collection[int], actor: str) -> None:
    """The latest first. A legal hold stays on both, since only compliance can say whom it was meant for."""
    if not duplicates:
        return
    merged, held = merged_clients(session, book_id), held_clients(session, book_id)
    parted = set()

    def note(key: int, kind: NoteKind, text: str) -> None:
        session.add(ClientNote(book_id=book_id, client_key=key, kind=kind, text=text, actor=actor))

    for merge in reversed(moves_in_force(session, book_id)):
        if merge.lines is None and merge.source in duplicates:
            duplicate, kept = merge.source, merged[merge.source]
            records = _hand_back(session, merge, kept)
            session.add(
                ClientMove(
                    book_id=book_id,
                    actor=actor,
                    source=kept,
                    target=duplicate,
                    twins=[],
                    records=records,
                    undoes=merge.id,
                )
            )
            for key, other in ((duplicate, kept), (kept, duplicate)):
                note(key, NoteKind.UNMERGED, "A merge with another record was undone.")
                audit.record(session, actor, Action.UNMERGED, book_id, key, f"from client {other}")
            parted |= {duplicate, kept}
    for key in (parted & held) - held_clients(session, book_id):
        note(key, NoteKind.HOLD_PLACED, "Carried over when a merge was undone.")


def _hand_back(session: Session, merge: ClientMove, holder: int) -> dict[str, list]:
    """With what has since been added to those cases and decisions. Returns their ids, by table."""
    tables = Record.metadata.tables
    records: dict[str, list] = {name: [] for name in (*merge.records, *_FOLLOWS)}
    while True:  # An amendment can itself be amended, or reviewed.
        before = sum(map(len, records.values()))
        for name, ids in records.items():
            table = tables[name]
            theirs = [table.c.id.in_(merge.records.get(name, []))]
            if name in _FOLLOWS:
                own, other, column = _FOLLOWS[name]
                led = tables[other].alias()
                theirs.append(table.c[own].in_(select(led.c[column]).where(led.c.id.in_(records[other]))))
            handing = update(table).filter_by(client_key=holder).where(or_(*theirs))
            ids += session.scalars(handing.values(client_key=merge.source).returning(table.c.id))
        if sum(map(len, records.values())) == before:
            return records
