"""Forget the remembered kinds of activity whose texts could tell of an erased client, or of whom they paid."""

import pyarrow.parquet as pq

from pipeline.intake.values.words import fold
from pipeline.store.client_mentions import ClientMentions
from pipeline.store.home import Store
from pipeline.store.records import Upload
from pipeline.store.uploads import row_owners


def erase_from_answers(
    store: Store, key: int, uploads: list[Upload], moved: dict[tuple[int, int], int], mentions: ClientMentions
) -> None:
    """Before their rows go. An answer is copied to later uploads, so it is forgotten in all of them."""
    answered = [(upload, kinds) for upload in uploads if (kinds := (upload.answers or {}).get("activities"))]
    texts = {text for _, kinds in answered for text in kinds}
    theirs: set[str] = set()
    others: set[str] = set()
    for upload, kinds in answered:
        own = {line: owner for (number, line), owner in moved.items() if number == upload.number}
        if key in row_owners(store, upload, own):
            theirs.update(kinds)
        rows = pq.read_table(
            store.folder(upload) / "rows.parquet", columns=["client", "line", "merchant"]
        ).to_pandas()
        merchants = rows.merchant[rows.line.map(own).fillna(rows.client) != key]
        written = "\n".join(f" {fold(each)} " for each in merchants.dropna().unique())
        others.update(text for text in texts if f" {fold(text)} " in written)
    forgotten = (theirs - others) | {text for text in texts if mentions.replace(text, "") != text}
    with store.transaction() as session:
        for upload, kinds in answered:
            kept = {text: kind for text, kind in kinds.items() if text not in forgotten}
            session.get_one(Upload, upload.id).answers = (upload.answers or {}) | {"activities": kept}
