import pandas as pd
import pytest

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.drafts import Drafts
from pipeline.services.uploads.undoing import set_undone
from pipeline.views.viewer import Viewer

SEVERAL = Choices(accounts_of="several")
TABLE = "Client ID,Name,Accounts\nA,Ann Lee,770010001; U12; 4417\nB,Bo Ray,770010003; 770010001\n"
ONE_PERSONS = """Date,Account,Account Number,Merchant,Amount
2025-03-13,Checking,{},Tesco,-1
2025-03-14,Roth IRA,{},Tesco,-2
"""


def rows(*accounts, day=13):
    lines = (f"2025-03-{day},{account},Tesco,-{n}\n" for n, account in enumerate(accounts, 1))
    return "Date,Account,Merchant,Amount\n" + "".join(lines)


@pytest.fixture
def saved(tmp_path):
    def saved(name, text):
        (tmp_path / f"{name}.csv").write_text(text)
        return tmp_path / f"{name}.csv"

    return saved


def holders(desk):
    found = desk.run().query(
        "SELECT DISTINCT account, client_id FROM transactions JOIN roster USING (client)"
    )
    return sorted(found.itertuples(index=False, name=None))


EXPECTED = [("004417", "A"), ("7700-10003", "B"), ("770010001", "A"), ("U12", "A")]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_accounts_go_to_those_who_list_them_whichever_file_is_first(desk, saved, order):
    files = saved("clients", TABLE), saved("feed", rows(*dict(EXPECTED)))
    for at in order:
        desk.add_file(files[at], choices=SEVERAL)
    desk.add_file(saved("next", rows(*dict(EXPECTED), day=14)))
    assert holders(desk) == EXPECTED


def test_files_that_come_together_make_no_client_of_an_account(clientlens, saved, tmp_path):
    files = (
        saved("feed", rows("770010001", "770010003")),
        saved("short", rows("U12")),
        saved("clients", TABLE),
    )
    assert clientlens("import", *files).exit_code == 0
    clientlens("export", "--out", tmp_path / "stored")
    given = "--transactions", files[0], "--transactions", files[1], "--clients", files[2]
    clientlens("analyse", *given, "--out", tmp_path / "once")
    for folder in ("stored", "once"):
        found = pd.read_parquet(tmp_path / folder / "transactions.parquet")
        assert dict(zip(found.account, found.client_id, strict=True)) == {
            "770010001": "A",
            "U12": "A",
            "770010003": "B",
        }


def test_an_account_that_is_listed_in_two_forms_counts_once(desk, saved):
    for account in ("GB29NWBK60161331926819", "31926819"):
        desk.add_file(saved(account, rows(account)))
    desk.add_file(
        saved("clients", "Client ID,Name,Account numbers\nA,Ann,GB29NWBK60161331926819; 31926819\n")
    )
    assert len(desk.run().query("FROM transactions")) == 1


def test_a_short_account_is_nobodys_unless_it_is_listed(desk, saved):
    desk.add_file(saved("feed", rows("U12", "U13")), choices=SEVERAL)
    with pytest.raises(InputError, match="Say whose file it is"):
        desk.add_file(saved("short", rows("U12", day=14)))


def test_a_client_whose_id_is_anothers_short_account_is_not_merged(desk, saved):
    desk.add_file(saved("feed", "Client,Date,Account,Merchant,Amount\n4417,2025-03-13,X,Tesco,-1\n"))
    desk.add_file(saved("clients", TABLE))
    assert holders(desk) == [("X", "4417")]


def test_a_table_that_gives_away_an_account_with_rows_is_asked_about(desk, saved):
    desk.add_file(saved("statement", rows("770010003")), owner="C")
    with pytest.raises(Ambiguous, match="Is it B’s instead"):
        desk.add_file(saved("clients", TABLE))


def test_a_list_holds_while_any_table_in_force_has_it(desk, saved):
    first = desk.add_file(saved("monday", TABLE))
    second = desk.add_file(saved("tuesday", TABLE + "C,Cy Young,770010009\n"))
    set_undone(desk.store, desk.id, first.id, True, "tester")
    desk.add_file(saved("short", rows("U12")))
    assert holders(desk) == [("U12", "A")]
    set_undone(desk.store, desk.id, second.id, True, "tester")
    with pytest.raises(InputError, match="Say whose file it is"):
        desk.add_file(saved("other", rows("4417")))


def test_one_persons_accounts_are_asked_about_once(desk, saved):
    with pytest.raises(InputError, match="Say whose file it is"):
        desk.add_file(file := saved("march", ONE_PERSONS.format("Z40817265", "238810457")))
    desk.add_file(file, owner="A")
    desk.add_file(saved("april", ONE_PERSONS.format("Z40817265", "555000111")))
    assert {client for _, client in holders(desk)} == {"A"}


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_waiting_table_says_whose_a_waiting_file_is(store, saved, order):
    drafts, files = Drafts(store), (saved("short", rows("U12")), saved("clients", TABLE))
    for at in order:
        with files[at].open("rb") as stream:
            drafts.read(drafts.receive(stream, files[at].name, Viewer("tester"), None))
        drafts.preview("tester", None)
    (short,) = (draft for draft in drafts.waiting("tester", None) if draft.name == "short.csv")
    assert (short.is_ready, short.effect.only_client) == (True, "A")
