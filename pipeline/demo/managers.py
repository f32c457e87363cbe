"""What the simulated managers do after a run, through the services that real ones use."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from datetime import date, timedelta

from pipeline.concerns.products import Choice
from pipeline.demo.book import ACTOR, SIMULATED
from pipeline.demo.cast import CAST, PAYEE
from pipeline.demo.catalogue import LOMBARD_LOAN
from pipeline.demo.dating import dated
from pipeline.demo.scripts import DECISIONS, EXPLAINED, HARD_TIME, HARD_TIMES, IN_TOUCH, SCRIPTS, STRETCHED
from pipeline.services.casework.cases import USUALLY_DUE_IN, Entry, Plan, add_to_case, join_case, open_case
from pipeline.services.casework.decisions import record_decision
from pipeline.simulation.sampling import Sampler
from pipeline.store.home import Store
from pipeline.store.kinds import Driver, Step
from pipeline.views.books import BookView
from pipeline.views.client import ClientView
from pipeline.views.findings import client_findings
from pipeline.views.products import book_answers, products_of
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer

COMPLIANCE = "Imogen Fairlie"
FOLLOW_UP, LOOK_AGAIN = timedelta(weeks=6), timedelta(weeks=26)


class Managers:
    """They work for up to 19 days from `first_day`. `harmed` are the ids of clients whose story is of harm."""

    def __init__(self, store: Store, book_id: str, first_day: date, harmed: set[str]) -> None:
        self._store, self._book_id, self._first_day, self._harmed = store, book_id, first_day, harmed
        self._views: dict[str, RunView] = {}
        # One of each is enough to show, and more would crowd the worklist's first band.
        self._left_overdue = self._left_escalated = False
        self.view = self._seen_by(ACTOR)
        self._roster = {row["client"]: row for row in self.view.roster.to_pylist()}
        keys = {row["client_id"]: key for key, row in self._roster.items()}
        self.cast = {role: keys[client] for role, (client, _) in CAST.items()}

    def name_of(self, key: int) -> str:
        return self._roster[key]["name"]

    def work_the_list(self, left_open: float) -> None:
        waiting = self.view.query(
            "SELECT client FROM concerns UNION SELECT client FROM events WHERE get_in_touch"
        )
        for key in self._without_the_cast(waiting.client):
            self._work_on(self._client(key), left_open)

    def decide_on_products(self) -> None:
        rng = Sampler(f"decisions {self.view.run.number}")
        for (entry, product), (answer, choice, reason) in zip(
            products_of(self.view).items(), DECISIONS, strict=True
        ):
            answers = book_answers(self.view, product)
            if keys := self._without_the_cast(answers.index[answers == answer]):
                with self._on(rng.randrange(18)):
                    record_decision(self._client(rng.choice(keys)), entry, choice, reason)

    def offer_the_loan(self) -> str:
        """Before the first payment to the friend. Returns the decision's id."""
        entry = next(
            entry for entry, each in products_of(self.view).items() if each.name == LOMBARD_LOAN.name
        )
        with self._on(1):
            reason = "She asked for it, so as not to sell shares that her husband left her."
            return record_decision(self._client(self.cast["friend"]), entry, Choice.OFFERED, reason).id

    def ask_about_the_friend(self) -> str:
        """Returns the case's id."""
        client = self._client(self.cast["friend"])
        finding, first = client_findings(client.view, client.key)[0], PAYEE.split()[0]
        with self._on(0):
            opening = Entry(Step.NOTE, "She has never mentioned him. I will ring her.")
            case = open_case(client, _plan(client, Driver.CAPABILITY), opening, finding.reference)
        with self._on(1):
            add_to_case(client, case, Entry(Step.NO_ANSWER, "A man answered, and said that she was resting."))
        with self._on(3):
            said = f"She says that {first} helps in the house and will pay it all back. He was in the room."
            add_to_case(client, case, Entry(Step.CONTACT, said), due=date.today() + FOLLOW_UP)
        with self._on(4):
            add_to_case(client, case, Entry(Step.ESCALATED, "I doubt that she could speak freely."))
        with self._on(7):
            answer = Entry(Step.ANSWERED, "See her alone, at the office. Tell me at once if the sums grow.")
            add_to_case(self._client(client.key, COMPLIANCE), case, answer)
        return case

    def _work_on(self, client: ClientView, left_open: float) -> None:
        client_id = client.identity["client_id"]
        rng = Sampler(f"{client_id} {self.view.run.number}")
        news = [
            each for each in client_findings(client.view, client.key) if each.is_live and each.needs_a_case
        ]
        if not news:
            return
        if not news[0].is_concern:
            script = HARD_TIME if news[0].now.kind in HARD_TIMES else IN_TOUCH
        elif client_id in self._harmed:
            script = SCRIPTS.get(news[0].row.family, STRETCHED)
        else:
            script = EXPLAINED
        opened, stays_open = rng.randint(0, 2), rng.chance(left_open)
        with self._on(opened):
            case = open_case(client, _plan(client, script.driver), Entry(Step.NOTE), news[0].reference)
            for other in news[1:]:
                join_case(client, case, other.reference, None)
        if stays_open and not self._left_overdue:
            self._left_overdue = True
            with self._on(opened + 1):
                add_to_case(client, case, Entry(Step.NO_ANSWER, "Left a message."))
            return
        with self._on(called := opened + rng.choice((1, 1, 2, 7))):
            add_to_case(client, case, Entry(Step.CONTACT, script.call), due=date.today() + FOLLOW_UP)
        if script in SCRIPTS.values() and (not self._left_escalated if stays_open else rng.chance(0.4)):
            self._left_escalated |= stays_open
            with self._on(called, hour=15):
                add_to_case(client, case, Entry(Step.ESCALATED, "The sums are large. Please advise."))
            client = self._client(client.key, COMPLIANCE)
        if not stays_open:
            with self._on(called + 7):
                closing = Entry(Step.CLOSED, script.closing, None, script.outcome, date.today() + LOOK_AGAIN)
                add_to_case(client, case, closing)

    def _without_the_cast(self, keys: Iterable[int]) -> list[int]:
        """In order of id, since keys are random."""
        others = {int(key) for key in keys} - set(self.cast.values())
        return sorted(others, key=lambda key: self._roster[key]["client_id"])

    def _on(self, days_later: int, hour: int = 11) -> AbstractContextManager:
        return dated(self._store, self._book_id, self._first_day + timedelta(days_later), hour)

    def _client(self, key: int, person: str | None = None) -> ClientView:
        """As their manager sees them, or someone else."""
        client = ClientView.open(self._seen_by((person or self._roster[key]["manager"]) + SIMULATED), key)
        assert client
        return client

    def _seen_by(self, name: str) -> RunView:
        if name not in self._views:
            self._views[name] = RunView(BookView.open(self._store, self._book_id, Viewer(name)))
        return self._views[name]


def _plan(client: ClientView, driver: Driver | None) -> Plan:
    return Plan(client.identity["manager"], date.today() + USUALLY_DUE_IN, driver)
