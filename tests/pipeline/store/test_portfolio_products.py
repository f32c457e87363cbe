import pytest

from pipeline.concerns.model import Kind
from pipeline.concerns.products import Answer, Product
from pipeline.core.category_names import Category
from pipeline.services.admin.catalogue import change_catalogue
from pipeline.services.admin.policy import change_policy
from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.views.products import answers
from tests.books import decide, result_table
from tests.copies import filled_once
from tests.pipeline.concerns.portfolio_book import opening, switch, write_files

FUND = Product(name="Equity fund", risk_class=5)
MILD = opening(WORLD=100_000, BOND=390_000)


@pytest.fixture
@filled_once
def book(desk, tmp_path):
    portfolios = dict.fromkeys(["cautious", "balanced", "unasked"], MILD)
    portfolios["leveraged"] = [MILD, switch(50, "BOND", "TRIPLE", 60_000)]
    profiles = {"cautious": {"risk_profile": "Cautious"}, "unasked": {"risk_profile": None}}
    for (path,) in write_files(tmp_path, portfolios, profiles).values():
        desk.add_file(path)
    change_catalogue(desk.store, desk.id, None, FUND, "tester")
    return desk.run()


def answers_to(view, product):
    return answers(view, product).set_index("client_id")


def test_a_risk_class_is_held_against_the_profile(book):
    found = answers_to(book, FUND)
    assert found.answer.to_dict() == {
        "cautious": Answer.DISCUSS_FIRST,
        "leveraged": Answer.DISCUSS_FIRST,
        "unasked": Answer.NOT_ENOUGH_INFORMATION,
        "balanced": Answer.NO_CONCERN_FOUND,
    }
    assert found.reasons["cautious"] == ["Its risk class is 5, and the risk profile allows 3"]
    assert found.reasons["unasked"] == ["There is no risk profile"]


def test_a_portfolio_says_nothing_of_gambling(book):
    found = answers_to(book, Product(name="Credit", categories=(Category.GAMBLING,)))
    assert found.reasons["balanced"] == ["There are no bank statements"]
    linked = answers_to(book, Product(name="Margin account", kinds=(Kind.LEVERAGED,))).answer
    assert (linked["leveraged"], linked["balanced"]) == (Answer.DO_NOT_PROMOTE, Answer.NO_CONCERN_FOUND)


def test_a_decision_replays_under_the_policy_of_its_run(desk, book):
    decisions = [decide(book, client, FUND.name) for client in ("cautious", "leveraged", "balanced")]
    change_policy(
        desk.store, desk.id, {"portfolios": {"cautious_class": 5, "smallest_sum": 1e6}}, "Why", "tester"
    )
    later = desk.run()
    assert set(answers_to(later, FUND).answer.drop("unasked")) == {Answer.NO_CONCERN_FOUND}
    assert result_table(later, "concerns").state.tolist() == ["resolved"]
    for each in decisions:
        assert replay_decision(desk.store, each.book_id, each.id, "tester") == MATCHES


def test_a_product_from_before_risk_classes_has_none():
    assert Product(id="a1", name="Card", categories=["Cafe"], kinds=[]).risk_class is None
