"""Files that wait on the Data page."""

import io
import random

import pytest

from dashboard.jobs.tasks import do_job
from pipeline.core.errors import InputError
from pipeline.core.progress import silent
from pipeline.intake import Reading, ReadOptions
from pipeline.services.admin.erasure import erase_client
from pipeline.services.jobs import enqueue
from pipeline.services.uploads.adding import add_uploads
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.drafts import Drafts
from pipeline.services.uploads.staging import Staging
from pipeline.store.kinds import Task
from pipeline.store.moves import merged_clients
from pipeline.store.roster import client_keys
from pipeline.store.uploads import book_uploads
from pipeline.views.books import BookView
from pipeline.views.viewer import Viewer
from tests.books import day, weekly_shop, write_statement
from tests.pipeline.store.uploads.ledger import ACCOUNTS, undo


def read(desk, draft):
    drafts = Drafts(desk.store)
    drafts.read(draft)
    drafts.preview("tester", desk.id)
    return drafts.get(draft.id)


def drop(desk, content):
    drafts, viewer = Drafts(desk.store), Viewer("tester")
    book = BookView.open(desk.store, desk.id, viewer).book
    return read(desk, drafts.receive(io.BytesIO(content), "dropped.csv", viewer, book))


def test_a_question_between_two_waiting_files_goes_back_to_its_card(desk, store, tmp_path):
    files = (write_statement(tmp_path / "a.csv", weekly_shop(client)) for client in ("007", "7"))
    waiting = [drop(desk, path.read_bytes()) for path in files]
    assert waiting[0].effect.new_clients == 1 and waiting[1].question.option == "similar_ids"
    Drafts(store).save(waiting[1].model_copy(update={"question": None}))  # As if it arose only on adding.
    job = enqueue(
        store, Task.ANALYSE, desk.id, "tester", drafts=[draft.id for draft in waiting], manager=None
    )
    with pytest.raises(InputError, match="has a question"):
        do_job(store, job, silent, None)
    first, second = Drafts(store).waiting("tester", desk.id)
    assert first.is_ready and second.question.option == "similar_ids"


def test_a_corrected_date_order_offers_to_replace_the_first_reading(desk, store, tmp_path):
    path = write_statement(tmp_path / "a.csv", [("A", f"{n:02}/08/2025", -n, "TESCO") for n in range(1, 13)])
    desk.add_file(path, date_order="mdy")
    drafts, draft = Drafts(store), drop(desk, path.read_bytes())
    assert draft.is_ready and draft.effect.receipt is None
    draft = read(desk, drafts.reset(draft, options=ReadOptions(date_order="dmy")))
    assert not draft.is_ready and draft.question.option == "replace"
    draft = read(desk, drafts.reset(draft, choices=Choices(replace=draft.question.choices[0].value)))
    assert draft.is_ready and (draft.effect.replaces, draft.effect.receipt.kept) == (1, 12)


def test_the_encoding_can_be_named_and_a_wrong_one_loses_nothing(desk, store):
    drafts = Drafts(store)
    draft = drop(desk, "client_id,date,amount,merchant\nA,2025-01-20,-5,ŻABKA ŁÓDŹ\n".encode("iso8859-2"))
    draft = read(desk, drafts.reset(draft, options=ReadOptions(encoding="utf-16")))
    assert draft.problem and draft.is_kept
    draft = read(desk, drafts.reset(draft, options=ReadOptions(encoding="iso8859-2")))
    assert drafts.first_rows(draft, 1).merchant.item() == "ŻABKA ŁÓDŹ"


def statement(days, *account):
    return [(day(n), -n - 1, "TESCO", *account) for n in days]


FEED = "client_id,date,amount,merchant"
MIX = [  # Rows, their header, and whose they are said to be.
    (weekly_shop("A", days=range(0, 140, 7)) + weekly_shop("Gone"), FEED, None),
    (weekly_shop("A", days=range(70, 210, 7)) + weekly_shop("N", 5), FEED, None),
    (weekly_shop("N", 5), FEED, None),
    (weekly_shop("N", 5), FEED, None),
    (weekly_shop("Gone"), FEED, None),
    (statement(range(20), "11111111"), ACCOUNTS, None),
    (statement(range(10, 30), "11111111"), ACCOUNTS, "L"),
    (statement(range(9)), "date,amount,merchant", "Zoe Smith"),
    (statement(range(5, 15)), "date,amount,merchant", "Z"),
    ([("Z", "Zoe Smith", 1), ("Gone", "Gil Gone", 2), ("A", "Al", 3)], "client_id,name,aum", None),
    ([("L", "Lee", 1, "11111111"), ("Gone", "Gil Gone", 2, "22222222")], "client_id,name,aum,accounts", None),
]


def receive(desk, rows, header, owner=None):
    drafts, viewer = Drafts(desk.store), Viewer("tester")
    content = write_statement(desk.folder / "a.csv", rows, header).read_bytes()
    draft = drafts.receive(
        io.BytesIO(content), "a.csv", viewer, BookView.open(desk.store, desk.id, viewer).book
    )
    return drafts.read(drafts.reset(draft, client_id=owner, choices=Choices(similar_ids="same")))


def previewed(desk):
    Drafts(desk.store).preview("tester", desk.id)
    return Drafts(desk.store).waiting("tester", desk.id)


@pytest.mark.parametrize("seed", range(5))
def test_the_previews_of_any_mix_of_files_are_their_receipts(desk, store, seed):
    desk.add(weekly_shop("A", days=range(0, 35, 7)) + weekly_shop("Gone", 3))
    with store.transaction() as session:
        before = client_keys(session, desk.id)
    erase_client(store, desk.id, before["Gone"], "tester")
    dropped = [receive(desk, *each) for each in random.Random(seed).sample(MIX, len(MIX) - seed)]
    previewed(desk)
    Drafts(store).discard(dropped[seed].id)
    waiting = previewed(desk)
    assert all(draft.is_ready for draft in waiting)

    added = add_uploads(store, desk.id, list(map(Drafts(store).as_read_file, waiting)), "tester")
    with store.transaction() as session:
        stored = {each.id: each for each in book_uploads(session, desk.id, undone_too=True)}
        new = {*client_keys(session, desk.id).values()} - {
            *before.values(),
            *merged_clients(session, desk.id),
        }
    assert [(draft.effect.receipt, draft.effect.clients) for draft in waiting] == [
        (Reading(**stored[each.id].reading).receipt, each.clients) if each else (None, 0) for each in added
    ]
    assert sum(draft.effect.new_clients for draft in waiting) == len(new)


def test_a_preview_follows_the_book(desk):
    upload = desk.add(weekly_shop("A"))
    receive(desk, weekly_shop("A"), FEED), receive(desk, weekly_shop("A")[:30], FEED)
    assert [draft.effect.receipt and draft.effect.receipt.kept for draft in previewed(desk)] == [None, 0]
    undo(desk, upload)
    assert [draft.effect.receipt.kept for draft in previewed(desk)] == [40, 0]


def test_each_file_of_a_drop_is_tried_once(desk, monkeypatch):
    tried, add = [], Staging.add
    monkeypatch.setattr(Staging, "add", lambda *given: tried.append(1) or add(*given))
    for client in "ABCDE":
        receive(desk, weekly_shop(client), FEED)
    assert previewed(desk) == previewed(desk) and len(tried) == 5
