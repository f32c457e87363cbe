"""Look after the records: verify the audit trail, back up, restore and erase."""

import getpass
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from dashboard.commands.console import say
from dashboard.commands.options import BookOption, ExistingFile
from pipeline.core import formats
from pipeline.core.errors import InputError

audit = typer.Typer(help="Check or export the audit trail.", no_args_is_help=True)


@audit.command()
def verify(
    head: Annotated[
        str | None, typer.Option(help="A head printed earlier, which the chain must still hold.")
    ] = None,
) -> None:
    """Check that no row has been edited or removed, and print the chain's head. Exits 1 if one has."""
    from pipeline.services.admin import audit_trail
    from pipeline.services.opening import get_store

    result = audit_trail.verify(get_store(), head)
    if result.fault:
        say(f"The audit trail is broken. {result.fault}")
        raise typer.Exit(1)
    print(f"The audit trail is intact: {result.rows:,} rows.\nHead: {result.head or 'none yet'}")


@audit.command("export")
def export_trail(
    file: Annotated[Path, typer.Argument(help="The CSV file to write.", dir_okay=False)],
    first: Annotated[
        datetime | None, typer.Option("--from", formats=["%Y-%m-%d"], help="The first day.")
    ] = None,
    last: Annotated[datetime | None, typer.Option("--to", formats=["%Y-%m-%d"], help="The last day.")] = None,
) -> None:
    """Write the audit trail, oldest row first. It names clients by their ids."""
    from dashboard.reports.audit_trail import trail_sheet
    from dashboard.reports.spreadsheets import write_csv
    from pipeline.core.files import replacing
    from pipeline.views.audit_trail import TrailFilter

    chosen = TrailFilter(first=first.date() if first else None, last=last.date() if last else None)
    sheet = trail_sheet(chosen, getpass.getuser())
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file) as unfinished, unfinished.open("wb") as output:
        write_csv(sheet, output)
    print(file)


def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.", dir_okay=False)]) -> None:
    """Copy every book, run, record and account into one file. It holds client data, unencrypted."""
    from pipeline.services.admin.backups import back_up, nothing_to_back_up
    from pipeline.services.opening import StoreSettings, get_store

    settings = StoreSettings()
    if not (settings.home.exists() or settings.database_url):  # Opening it would create it.
        raise nothing_to_back_up(settings.home)
    moved = back_up(get_store(), file, getpass.getuser())
    say(f"Backed up {settings.home}: {_in_words(moved.counts)}.")
    print(file)
    for damage in moved.damage:
        say(f"{damage} The backup is without those files.")
    raise typer.Exit(int(bool(moved.damage)))


def restore(
    file: ExistingFile,
    replace: Annotated[
        bool, typer.Option("--replace", help="Give up the books that the data folder has now.")
    ] = False,
) -> None:
    """Put a backup in the data folder. Erasures, legal holds and accounts stay as they are now."""
    from pipeline.services.admin import backups
    from pipeline.services.admin.damaged_records import has_damaged_records, restore_over_damage
    from pipeline.services.admin.users import has_users
    from pipeline.services.opening import StoreSettings, get_store
    from pipeline.views.books import list_books

    settings = StoreSettings()
    if replace and not settings.database_url and has_damaged_records(settings.home):
        moved, aside = restore_over_damage(settings.home, file, getpass.getuser())
        say(
            f"The damaged records and their files are set aside in {aside}. The next erasure or restore deletes "
            "that folder, so move it first if you need it. Restart the server if it is running."
        )
    else:
        store = get_store()
        if not replace and (has_users(store) or any(not book.simulated for book in list_books(store))):
            raise InputError(
                "The data folder is in use, and whatever is newer than the backup would be lost. "
                "To go on, add --replace."
            )
        moved = backups.restore(store, file, getpass.getuser())
    if moved.unreadable:
        lost = formats.listing(list(moved.unreadable))
        say(f"These could not be read from them, and are as in the backup: {lost}. Redo any later change.")
    for damage in moved.damage:
        say(f"In this backup: {damage}")
    print(f"Restored. Clients erased again: {moved.erased_again:,}.")
    print(f"{settings.home} now holds {_in_words(moved.counts)}.")


def _in_words(counts: dict[str, int]) -> str:
    return formats.listing([formats.count(count, thing) for thing, count in counts.items()])


def erase(
    client: Annotated[str, typer.Argument(help="The client's id.")],
    book: BookOption = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
) -> None:
    """Erase a client from every file, run and record of a book, and keep them out of later files."""
    from pipeline.services.admin.erasure import erase_client
    from pipeline.services.admin.readmission import erased_key
    from pipeline.services.opening import get_store
    from pipeline.views.books import BookView, named_book
    from pipeline.views.viewer import Viewer

    store = get_store()
    found = named_book(store, book)
    if key := BookView(store, found, Viewer(getpass.getuser())).key_of(client):
        if not yes:
            typer.confirm(f"Erase {client} for good?", abort=True, err=True)
    elif key := erased_key(store, found.id, client):
        say("That id has been erased already. Clearing anything that was left.")
    else:
        raise InputError(f"“{found.name}” has no client with that id.")
    erase_client(store, found.id, key, getpass.getuser())
    print("Erased.")


def readmit(client: Annotated[str, typer.Argument(help="The client's id.")], book: BookOption = None) -> None:
    """Let an erased client who has come back be imported again."""
    from pipeline.services.admin import readmission
    from pipeline.services.opening import get_store
    from pipeline.views.books import named_book

    store = get_store()
    readmission.readmit(store, named_book(store, book).id, client, getpass.getuser())
    print("Their rows will be kept from the next import on.")
