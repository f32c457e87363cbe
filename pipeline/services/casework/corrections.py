"""Correct a party or a bank's category name, or undo that. Whatever takes an open concern away goes to compliance."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.core import formats
from pipeline.core.category_names import CATEGORIES, Category
from pipeline.core.errors import InputError, NotFound
from pipeline.ledger.corrections import EARNINGS, label_of
from pipeline.parties.labels import LABELS
from pipeline.services.casework.cases import escalate_findings
from pipeline.services.runs.correction_trials import Effect, concerns_lost, is_same_concern, try_corrections
from pipeline.store import audit
from pipeline.store.home import Store
from pipeline.store.kinds import Action, Corrects, Role
from pipeline.store.moves import current_key
from pipeline.store.records import Correction, now
from pipeline.views.client import ClientView
from pipeline.views.corrections import described, label_in_words
from pipeline.views.findings import client_findings
from pipeline.views.parties import Payment, find_payment
from pipeline.views.run_view import RunView

MAX_NAME_LENGTH = 80


@dataclass(frozen=True)
class Change:
    """What is asked for the party of one transaction."""

    label: str | None = None
    name: str | None = None
    into: int | None = None  # A transaction of the party to merge it into.
    splits: bool = False
    is_for_book: bool = False


def of_party(client: ClientView, row: int, change: Change) -> Correction:
    """Checked, and not yet saved."""
    view, payment = client.view, find_payment(client, row)
    label, name = change.label, " ".join((change.name or "").split()) or None
    target = None if change.into is None else find_payment(client, change.into)
    if name == payment.party:
        name = None
    _check(payment, label, name, target, change.splits)
    if target:
        # A client who deals with only one of the two gets the same label and name.
        label, name = label or _label_for(payment, target), name or target.party
    return Correction(
        book_id=view.book.id,
        client_key=None if change.is_for_book else client.key,
        applies_to=Corrects.WORDING if change.splits else Corrects.PARTY,
        **payment.example._asdict(),
        party=payment.party or payment.example.text,
        label=label,
        name=name,
        merged_into=target.example._asdict() if target else None,
        actor=view.viewer.name,
    )


def of_bank_category(view: RunView, name: str, category: str) -> Correction:
    if category not in CATEGORIES or category == Category.INCOME:
        raise InputError("Choose a category from the list.", field="label")
    if not view.records("SELECT 1 FROM transactions WHERE file_category = $name LIMIT 1", name=name):
        raise NotFound("This run has no payments under that name.")
    return Correction(
        book_id=view.book.id,
        applies_to=Corrects.BANK_CATEGORY,
        text=name,
        party=name,
        label=category,
        actor=view.viewer.name,
    )


def may_change(view: RunView, correction: Correction) -> bool:
    """One for a client is open to whoever corrects that client. One for the book needs an admin."""
    if correction.client_key is None:
        return view.viewer.role in (None, Role.ADMIN) and view.viewer.manager is None
    return ClientView.open(view, correction.client_key) is not None


def preview_correction(view: RunView, correction: Correction) -> Effect:
    _refuse_unless_allowed(view, correction)
    in_force = view.of_book.corrections
    return try_corrections(view, in_force, [*in_force, correction])


def make_correction(view: RunView, correction: Correction) -> int:
    """Returns how many concerns were sent to compliance."""
    _refuse_unless_allowed(view, correction)
    with view.store.lock(f"corrections-{view.book.id}"):
        view = _reload_run(view)
        in_force = view.of_book.corrections
        note = f"A correction takes this concern away. {_for_a_case(correction)}."
        sent = _escalate(view, in_force, [*in_force, correction], note)
        save_correction(view.store, correction)
    return sent


def undo_correction(view: RunView, correction_id: int) -> int:
    """Returns how many concerns were sent to compliance."""
    with view.store.lock(f"corrections-{view.book.id}"):
        view = _reload_run(view)
        in_force = view.of_book.corrections
        correction = next((each for each in in_force if each.id == correction_id), None)
        if correction is None or not may_change(view, correction):
            raise NotFound("That correction has been undone already, or is not yours to undo.")
        note = f"Undoing a correction takes this concern away. {_for_a_case(correction)}."
        sent = _escalate(view, in_force, [each for each in in_force if each is not correction], note)
        actor, detail = view.viewer.name, f"correction {correction_id}"
        with view.store.transaction() as session:
            record = session.get_one(Correction, correction_id)
            record.undone_by, record.undone_at = actor, now()
            audit.record(session, actor, Action.CORRECTION_UNDONE, view.book.id, record.client_key, detail)
    return sent


def save_correction(store: Store, correction: Correction) -> None:
    is_mapping = correction.applies_to == Corrects.BANK_CATEGORY
    action = Action.CATEGORY_CORRECTED if is_mapping else Action.PARTY_CORRECTED
    with store.transaction() as session:
        if correction.client_key is not None:
            correction.client_key = current_key(session, correction.book_id, correction.client_key)
        session.add(correction)
        session.flush()
        detail = f"correction {correction.id}"
        audit.record(session, correction.actor, action, correction.book_id, correction.client_key, detail)


def _check(
    payment: Payment, label: str | None, name: str | None, target: Payment | None, splits: bool
) -> None:
    if not (label or name or target):
        raise InputError("Choose what it is, give it another name, or choose a party to merge it with.")
    if label and (label not in LABELS or (label in EARNINGS and not payment.example.money_in)):
        raise InputError("Choose a label from the list.", field="label")
    if name and len(name) > MAX_NAME_LENGTH:
        raise InputError(
            f"A name can have up to {formats.count(MAX_NAME_LENGTH, 'character')}.", field="name"
        )
    if target and (not target.party or target.party_id == payment.party_id):
        raise InputError("Choose another party to merge it with.", field="into")
    if splits and payment.party and not (name or target):
        raise InputError(f"Give it a name of its own, to tell it from {payment.party}.", field="name")


def _label_for(payment: Payment, target: Payment) -> str | None:
    label = label_of(target.kind, target.category)
    return None if label in EARNINGS and not payment.example.money_in else label


def _refuse_unless_allowed(view: RunView, correction: Correction) -> None:
    if view.mask.is_on or not may_change(view, correction):
        raise InputError("Only an admin can correct the whole book. Correct it for your own client.")


def _reload_run(view: RunView) -> RunView:
    """The latest run, and the corrections as they are now. A page may have been open for a while."""
    return RunView(view.of_book.open(view.store, view.book.id, view.viewer))


def _for_a_case(correction: Correction) -> str:
    """One for the book can quote another client's statement, which must stay out of this client's case."""
    if correction.client_key is not None:
        return described(correction)
    return (
        f"For the whole book: {label_in_words(correction.label) if correction.label else 'a change of name'}"
    )


def _escalate(view: RunView, before: Sequence[Correction], after: Sequence[Correction], note: str) -> int:
    """It comes before the saving, so that no interruption can hide a concern unseen."""
    sent = 0
    for key, lost in concerns_lost(view, before, after).groupby("client"):
        if client := ClientView.open(view, int(key)):
            rows = list(lost.itertuples())
            findings = [
                each
                for each in client_findings(view, client.key)
                if each.is_concern and each.is_live and any(is_same_concern(each.row, row) for row in rows)
            ]
            escalate_findings(client, findings, note)
            sent += len(findings)
    return sent
