"""Recompute what a decision rested on, and note on the client's timeline whether it matches."""

import pandas as pd
from sqlalchemy import select

from pipeline import categories
from pipeline.continuity import RESOLVED
from pipeline.products import Evidence, Product, product_answers
from pipeline.replay import differs
from pipeline.run_files import table_files
from pipeline.store.home import Store
from pipeline.store.notes import NoteKind, add_note
from pipeline.store.queries.client import ClientView
from pipeline.store.queries.products import answers
from pipeline.store.records import Book, CategoryRule, Decision, Run, Upload
from pipeline.store.rules import corrections, mappings
from pipeline.store.stored_runs import stored_run
from pipeline.store.view import RunView, Viewer

MATCHES = (
    "Matches: the scores, contours, concerns and answer, recomputed from the uploaded rows, are the same."
)


def replay_decision(store: Store, decision_id: str, actor: str) -> str:
    with store.transaction() as session:
        decision = session.get_one(Decision, decision_id)
        view = RunView(
            store,
            session.get_one(Book, decision.book_id),
            session.get_one(Run, decision.run_id),
            Viewer(actor),
        )
    client = ClientView.open(view, decision.client_key)
    assert client
    with store.lock(view.book.id):
        different = _differences(client, decision)
    verdict = (
        f"Does not match: these differ when recomputed: {', '.join(different)}." if different else MATCHES
    )
    if different and categories.fingerprint() != view.summary.category_tables:
        verdict += " The category tables have changed with a later release."
    add_note(store, view.book.id, client.key, NoteKind.REPLAY, verdict, actor, decision.id)
    return verdict


def _differences(client: ClientView, decision: Decision) -> list[str]:
    view, store, product = client.view, client.view.store, Product(**decision.product)
    if not client.history:
        return (
            [] if answers(view, product, str, [client.key]).answer.item() == decision.answer else ["answer"]
        )

    with store.transaction() as session:
        uploads = [session.get_one(Upload, upload_id) for upload_id in view.run.upload_ids]
        rules = list(
            session.scalars(
                select(CategoryRule).where(CategoryRule.id.in_(view.run.rule_ids)).order_by(CategoryRule.id)
            )
        )
    files = [store.folder(upload) / "rows.parquet" for upload in uploads if upload.kind == "transactions"]
    run = stored_run(store, view.run, view.summary.model)
    again, contours = run.recompute(
        client.key, files, corrections(rules), mappings(rules), view.summary.policy
    )

    def stored(table: str) -> pd.DataFrame:
        return pd.read_parquet(table_files(run.folder, table), filters=[("client", "=", client.key)])

    concerns = stored("concerns")
    found = Evidence(again.clients.set_index("client").shortfall, again.scores, again.concerns)
    answer = product_answers(product, found).item()
    checks = {
        "scores": differs(again.scores, stored("scores")),
        "contours": differs(contours, stored("contours")),
        "concerns": differs(
            again.concerns.drop(columns=["change", "carried"]), concerns[concerns.state != RESOLVED]
        ),
        "answer": answer != decision.answer,
    }
    return [name for name, is_different in checks.items() if is_different]
