"""What a person chose about a client and a product, with what they saw. An amendment is a further decision."""

import numpy as np
from sqlalchemy import select

from pipeline.errors import InputError
from pipeline.products import Answer, Choice, Product, goes_against
from pipeline.store import audit
from pipeline.store.notes import NoteKind, checked_text
from pipeline.store.queries.client import ClientView
from pipeline.store.queries.products import Money, answers, find_product
from pipeline.store.records import ClientNote, Decision, new_id
from pipeline.store.veil import veil_product
from pipeline.store.view import RunView

_PERSON = ("client_id", "name", "manager", "label")


def record_decision(
    client: ClientView,
    entry_id: int,
    choice: Choice,
    reason: str | None,
    money: Money,
    amends: str | None = None,
) -> Decision:
    view = client.view
    product = find_product(view, entry_id)
    if not (view.is_latest and client.is_in_run):
        raise InputError(
            "The book has changed since this page was drawn. Reload it, and decide on the latest."
        )
    if amends and amends not in {each.id for each in decisions(view, client.key)}:
        raise InputError("This client has no such decision.")

    found = answers(view, product, money, [client.key]).iloc[0]
    against = goes_against(choice, Answer(found.answer))
    needed = (
        "the reason for the amendment"
        if amends
        else f"why you are going against “{found.answer}”"
        if against
        else None
    )
    decision = Decision(
        id=new_id(),
        book_id=view.book.id,
        client_key=client.key,
        run_id=view.run.id,
        policy_version=view.run.policy_version,
        model=view.summary.model,
        product=product.model_dump(mode="json"),
        answer=found.answer,
        reasons=found.reasons,
        choice=choice,
        reason=checked_text(reason, needed),
        amends_id=amends,
        person={field: client.person[field] for field in _PERSON},
        actor=view.viewer.name,
    )
    with view.store.transaction() as session:
        session.add(decision)
        audit.record(
            session, decision.actor, audit.Event.DECIDED, view.book.id, client.key, f"decision {decision.id}"
        )
    return decision


def decisions(view: RunView, key: int | None = None) -> list[Decision]:
    """Those on the viewer's clients, or on one of them. The latest first."""
    wanted = select(Decision).filter_by(book_id=view.book.id, **({} if key is None else {"client_key": key}))
    with view.store.transaction() as session:
        found = list(session.scalars(wanted.order_by(Decision.created_at.desc())))
    if found and view.viewer.manager is not None:
        visible = set(view.people["client"].to_pylist())
        found = [decision for decision in found if decision.client_key in visible]
    if found and view.is_veiled:
        people = view.people.to_pandas().set_index("client")[list(_PERSON)].replace({np.nan: None})
        for decision in found:
            decision.person = people.loc[decision.client_key].to_dict()
            decision.product = veil_product(Product(**decision.product)).model_dump()
    return view.shown(found)


def outcomes(view: RunView) -> dict[str | None, str]:
    """Compliance's last word on each decision that has one, by its id."""
    judged = select(ClientNote.decision_id, ClientNote.kind).filter_by(book_id=view.book.id)
    judged = judged.where(ClientNote.kind.in_([NoteKind.UPHELD, NoteKind.NOT_UPHELD])).order_by(ClientNote.id)
    with view.store.transaction() as session:
        return dict(session.execute(judged).all())
