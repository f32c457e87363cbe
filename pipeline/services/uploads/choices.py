"""What a person settles about how a file joins a book, and the questions that ask for it."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel

from pipeline.intake import Ambiguous, PossibleAnswer, Question

SimilarIds = Literal["same", "different"]
HeldAccount = Literal["move", "joint"]
AccountsOf = Literal["one", "several"]
SHOWN_ROWS = 5


class Choices(BaseModel, extra="forbid"):
    similar_ids: SimilarIds | None = None  # Whether new ids that look like the book's are those clients.
    held_account: HeldAccount | None = None  # Where the book has a stated client's account as another's.
    replace: bool = False  # Whether to undo the same file's earlier reading.
    # For rows that name none.
    account: Annotated[str | None, AfterValidator(lambda name: " ".join((name or "").split()) or None)] = None
    accounts_of: AccountsOf | None = None  # How many clients, where a file has only accounts.


def ask_about_similar_ids(name: str, pairs: list[tuple[str, str]], by_name: bool = False) -> Ambiguous:
    """`pairs` has each id in the file, with the one in the book that it looks like."""
    (new, old), more = pairs[0], f", and so do {len(pairs) - 1:,} more" if len(pairs) > 1 else ""
    likeness = "has the name of" if by_name else "looks like"
    found = f"In {name}, “{new}” {likeness} the book’s client “{old}”{more}."
    rows = pairs[:SHOWN_ROWS]
    same = [[new, f"{new}, with the rows of {old}" if by_name else old] for new, old in rows]
    choices = [
        PossibleAnswer(value="same", label="The same clients", rows=same),
        PossibleAnswer(
            value="different", label="New clients", rows=[[new, f"{new} (new)"] for new, _ in rows]
        ),
    ]
    return Ambiguous(
        f"{found} Say whether they are the same.",
        Question(
            option="similar_ids",
            text=f"{found} Are they the same?",
            headers=["In the file", "Goes to"],
            choices=choices,
        ),
        option="Use --similar-ids same or --similar-ids different.",
    )


def ask_about_account(name: str, holder: str, stated: str, may_move: bool) -> Ambiguous:
    found = f"The book has the account in {name} as {holder}’s."
    move = PossibleAnswer(value="move", label=f"Move it to {stated}, with all its rows")
    joint = PossibleAnswer(value="joint", label="It is a joint account")
    asked = f"Is it {stated}’s instead, or as well?" if may_move else "Only an admin can move it."
    return Ambiguous(
        f"{found} {asked}",
        Question(
            option="held_account", text=f"{found} {asked}", choices=[move, joint] if may_move else [joint]
        ),
        option="Use --held-account move or --held-account joint.",
    )


def ask_about_shared_file(name: str, number: int, stated: str) -> Ambiguous:
    found = (
        f"{name} has also been given to another client, as upload {number}. Is it {stated}’s as well? "
        "If not, take it away from one of them."
    )
    joint = PossibleAnswer(value="joint", label="It is a joint account")
    return Ambiguous(
        found,
        Question(option="held_account", text=found, choices=[joint]),
        option="If it is a joint account, use --held-account joint.",
    )


def ask_which_account(found: str, accounts: dict[str, list[str]], unused: str, own: list[str]) -> Ambiguous:
    """Each account that it may continue comes with its dates and last balance, as `own` has the file's."""
    choices = [
        PossibleAnswer(value=name, label=f"It continues {name}", rows=[brief])
        for name, brief in accounts.items()
    ]
    choices.append(PossibleAnswer(value=unused, label="It is another account", rows=[own]))
    known = " or ".join(
        f'--account "{name}" ({", ".join(filter(None, brief))})' for name, brief in accounts.items()
    )
    return Ambiguous(
        f"{found} Nothing has been added.",
        Question(
            option="account",
            text=f"{found} Which account is it?",
            headers=["Dates", "Last balance"],
            choices=choices,
        ),
        option=f'Use {known}, or --account "{unused}" for another account.',
    )


def ask_whose_accounts(name: str, accounts: list[str]) -> Ambiguous:
    found = f"{name} has {len(accounts)} accounts, and names no client."
    shown = accounts[:SHOWN_ROWS]
    choices = [
        PossibleAnswer(
            value="one", label="One client has them all", rows=[[each, "One client"] for each in shown]
        ),
        PossibleAnswer(value="several", label="Each is a client", rows=[[each, each] for each in shown]),
    ]
    return Ambiguous(
        f"{found} Say whether they are one client’s.",
        Question(
            option="accounts_of",
            text=f"{found} Whose are they?",
            headers=["Account", "Goes to"],
            choices=choices,
        ),
        option="Use --client ID if they are, or --accounts-of several.",
    )


def ask_to_replace(name: str, number: int, before: str, now: str) -> Ambiguous:
    found = f"The book already has {name}, as upload {number}, but it was read differently."
    answer = PossibleAnswer(value="true", label="Replace the earlier upload", rows=[[before, now]])
    return Ambiguous(
        f"{found} Then: {before}. Now: {now}. Nothing has been added.",
        Question(option="replace", text=found, headers=["In the book", "As now read"], choices=[answer]),
        option="Use --replace to put this reading in its place.",
    )
