"""Recompute what a decision rested on, and note on the client's timeline whether it matches.

Where a stage of the method has moved on since, the run's own results for that stage feed the later checks.
"""

import pandas as pd

from pipeline import parties
from pipeline.concerns.continuity import RESOLVED
from pipeline.concerns.products import Product
from pipeline.core import formats
from pipeline.core.sql import connect_for_steps
from pipeline.ledger.building import build_ledger
from pipeline.ledger.files import among
from pipeline.ledger.names import household_names, household_numbers
from pipeline.ledger.tables import joined
from pipeline.ledger.wordings import Reader
from pipeline.run.summary import merge_boilerplate
from pipeline.services.casework.notes import add_note
from pipeline.store.corrections import run_corrections
from pipeline.store.home import Store
from pipeline.store.kinds import NoteKind
from pipeline.store.moves import book_moves
from pipeline.store.networks import weights_of
from pipeline.store.records import Decision, Upload
from pipeline.store.roster import client_names, table_ids
from pipeline.store.uploads import book_rows
from pipeline.uploads.counted import counted_rows
from pipeline.uploads.moves import survivors
from pipeline.views.books import BookView
from pipeline.views.client import ClientView
from pipeline.views.decisions import as_it_was
from pipeline.views.products import answers
from pipeline.views.run_tables import stored_run
from pipeline.views.viewer import Viewer

MATCHES = "Matches: the scores, concerns and answer, recomputed from the uploaded rows, are the same."
ENTRY_ERASED = "An entry on the watch list has since been erased, so the concerns stand as recorded."
_SCORES = ["category", "payments", "spend", "tetris_probability", "score"]
_CONCERNS = ["category", "kind", "severity", "start", "end", "amount", "payments", "usual", "state"]
_CHECKS = {"patterns": ["scores"], "concerns": ["concerns"], "products": ["answer"]}


def replay_decision(store: Store, book_id: str, decision_id: str, actor: str) -> str:
    client, decision = as_it_was(BookView.open(store, book_id, Viewer(actor)), decision_id)
    changed_stages = client.view.summary.method.changed_stages()
    if parties.fingerprint() != client.view.summary.category_tables and "categories" not in changed_stages:
        changed_stages.insert(0, "categories")
    with store.lock(book_id):
        same = _compare(client, decision, not {"categories", "ledger"}.isdisjoint(changed_stages))
    for stage in changed_stages:
        for check in _CHECKS.get(stage, []):
            same.pop(check, None)
    if same.get("concerns") is False and _has_lost_an_entry(client):
        del same["concerns"]
        verdict = f"{_in_words(same, changed_stages, is_whole=False)} {ENTRY_ERASED}"
    else:
        verdict = _in_words(same, changed_stages)
    add_note(store, book_id, client.key, NoteKind.REPLAY, verdict, actor, decision.id)
    return verdict


def _has_lost_an_entry(client: ClientView) -> bool:
    return not all(
        each.name or each.number for each in stored_run(client.view.store, client.view.run).watched()
    )


def _in_words(same: dict[str, bool], changed_stages: list[str], is_whole: bool = True) -> str:
    different = [name for name, is_same in same.items() if not is_same]
    if different:
        verdict = f"Does not match: these differ when recomputed: {', '.join(different)}."
    elif is_whole and not changed_stages:
        return MATCHES
    else:
        verdict = "Matches as far as it can be compared"
        verdict += f": the {formats.listing(list(same))} are the same." if same else "."
    if changed_stages:
        parts = ", ".join(changed_stages)
        verdict += f" The method has changed since this decision ({parts}), so those parts stand as recorded."
    return verdict


def _compare(client: ClientView, decision: Decision, keep_ledger: bool) -> dict[str, bool]:
    """Whether each thing comes out the same."""
    view, store = client.view, client.view.store
    same = {
        "answer": answers(view, Product(**decision.product), [client.key]).answer.item() == decision.answer
    }
    if not client.history:
        return same
    with store.transaction() as session:
        uploads = [session.get_one(Upload, upload_id) for upload_id in view.run.upload_ids]
        corrections, mappings = run_corrections(session, view.run)
        moves = book_moves(session, view.book.id, view.run.moves)
        names = pd.Series(
            client_names(session, view.book.id, table_ids(session, view.book.id, view.run), survivors(moves))
            | {client.key: decision.identity["name"]},
            dtype="str",
        )
    stored = book_rows(store, view.book.id).files
    files = [stored[each.number] for each in uploads if each.kind == "transactions"]
    run, own = stored_run(store, view.run), range(client.key, client.key + 1)
    households = view.query("SELECT client, household FROM profiles").set_index("client").household
    home = households[households == households.get(client.key)]
    with connect_for_steps() as sql:
        everyones = counted_rows(sql, files, moves=moves).create_view("everyones")
        household = household_names(names, home, household_numbers(sql, "everyones", home))
        uploaded = everyones.filter(among(own))
        reader = Reader(mappings, merge_boilerplate(view.summary.boilerplate))
        build_ledger(sql, uploaded, household, reader, view.run.as_of, corrections)
        afresh, kept = joined(), run.ledger(own)
        rows = [
            sql.sql(f"SELECT date, amount FROM {each} ORDER BY ALL").fetchall() for each in (afresh, kept)
        ]
        policy, weights = view.summary.policy, weights_of(store, view.summary.model)
        again = run.score_again(sql, kept if keep_ledger else afresh, own, policy, weights)

    scores, concerns = (view.of_client(client.key).query(f"FROM {table}") for table in ("scores", "concerns"))
    # Not in order of subject, which a concern can have from an earlier run.
    found, concerns = (
        each.sort_values(["kind", "category", "start", "amount"]) for each in (again.concerns, concerns)
    )
    return {
        "uploaded rows": rows[0] == rows[1],
        "scores": not _differs(
            again.scores.loc[again.scores.payments > 0, _SCORES], scores[scores.payments > 0]
        ),
        "concerns": not _differs(found[_CONCERNS], concerns[concerns.state != RESOLVED]),
    } | same


def _differs(recomputed: pd.DataFrame, stored: pd.DataFrame) -> bool:
    """Another processor's arithmetic can move the last digits of a score."""
    pair = recomputed.reset_index(drop=True), stored[recomputed.columns].reset_index(drop=True)
    try:
        pd.testing.assert_frame_equal(*pair, check_dtype=False, atol=1e-5, rtol=0)
    except AssertionError:
        return True
    return False
