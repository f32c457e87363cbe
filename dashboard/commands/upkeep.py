"""Look after the data folder: check it, and prune old runs."""

import getpass
from typing import Annotated

import typer

from dashboard.commands.options import BookOption
from pipeline.core import formats


def check() -> None:
    """Read every file of every book, and the audit trail. Exits 1 if anything is damaged or half erased."""
    from pipeline.services.admin.audit_trail import verify
    from pipeline.services.admin.upkeep import find_damage, find_shared_damage
    from pipeline.services.opening import get_store
    from pipeline.views.books import BookView, list_books
    from pipeline.views.viewer import Viewer

    store = get_store()
    faults: list[str] = []
    books = list_books(store)
    for book in books:
        with store.lock(book.id):
            faults += map(str, find_damage(store, book))
            if BookView(store, book, Viewer(getpass.getuser())).being_erased:
                faults.append(
                    f"An erasure in “{book.name}” did not finish. Erase the client again, or analyse the book."
                )
    faults += map(str, find_shared_damage(store))
    if fault := verify(store).fault:
        faults.append(f"The audit trail is broken. {fault}")
    print(*faults or [f"No damage in {formats.count(len(books), 'book')}, or in the audit trail."], sep="\n")
    raise typer.Exit(int(bool(faults)))


def prune(
    book: BookOption = None,
    keep: Annotated[int, typer.Option(help="How many of the latest runs to keep.", min=1)] = 1,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
) -> None:
    """Remove old runs that no decision or case cites. Timelines and reports keep what those runs found."""
    from pipeline.services.admin.upkeep import prune_runs
    from pipeline.services.opening import get_store
    from pipeline.views.books import named_book

    store = get_store()
    numbers = prune_runs(store, named_book(store, book).id, keep, getpass.getuser(), dry_run)
    listed = f": {', '.join(map(str, numbers))}" if numbers else ""
    print(f"{'Would remove' if dry_run else 'Removed'} {formats.count(len(numbers), 'run')}{listed}.")
