"""What a person chose about a client and a product, with what they saw. An amendment is a further decision."""

from pipeline.concerns.products import Answer, Choice, goes_against
from pipeline.core.errors import InputError
from pipeline.services.casework.notes import checked_text
from pipeline.store import audit
from pipeline.store.kinds import Action
from pipeline.store.records import Decision, new_id
from pipeline.views.client import ClientView
from pipeline.views.decisions import IDENTITY, decisions
from pipeline.views.products import answers, find_product


def record_decision(
    client: ClientView,
    entry_id: int,
    choice: Choice,
    reason: str | None,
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

    found = answers(view, product, [client.key]).iloc[0]
    needed = None
    if amends:
        needed = "the reason for the amendment"
    elif goes_against(choice, Answer(found.answer)):
        needed = f"why you are going against “{found.answer}”"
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
        identity={field: client.identity[field] for field in IDENTITY},
        actor=view.viewer.name,
    )
    with view.store.transaction() as session:
        session.add(decision)
        audit.record(
            session, decision.actor, Action.DECIDED, view.book.id, client.key, f"decision {decision.id}"
        )
    return decision
