"""Commands that put rows into a book, and onto the right client."""

import getpass
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Literal

import typer

from dashboard.commands import options
from dashboard.commands.console import progress_bar, say
from pipeline.core.errors import InputError
from pipeline.core.locales import in_locale
from pipeline.intake.model import ReadOptions


@options.with_reading_options()
def import_files(
    read_with: ReadOptions,
    files: Annotated[
        list[Path] | None, typer.Argument(exists=True, dir_okay=False, show_default=False)
    ] = None,
    book: Annotated[str, typer.Option(help="The book's name. It is created if it is new.")] = "Clients",
    query: Annotated[
        str | None,
        typer.Option(help="Also add this query's rows, from CLIENTLENS_SOURCE_URL.", metavar="SQL"),
    ] = None,
    client: options.ClientOption = None,
    account: Annotated[
        str | None, typer.Option(help="Which account these files are of, if they do not say.", metavar="NAME")
    ] = None,
    accounts_of: options.AccountsOfOption = None,
    analyse: Annotated[bool, typer.Option(help="Make a new run once the files are in.")] = True,
    replace: Annotated[
        bool,
        typer.Option(
            "--replace", help="Where the book has a file but read it differently, use this reading."
        ),
    ] = False,
    similar_ids: Annotated[
        Literal["same", "different"] | None,
        typer.Option(
            help="Whether new ids such as 417 are the book's clients such as 0417.", show_default=False
        ),
    ] = None,
    held_account: Annotated[
        Literal["move", "joint"] | None,
        typer.Option(
            help="With --client, where the book has the account as another client's.", show_default=False
        ),
    ] = None,
    locale: options.LocaleOption = None,
) -> None:
    """Add files, or a SQL query's rows, to a book, all of them or none, and print their receipts."""
    from dashboard.jobs.workers import choose_workers
    from dashboard.reports.receipts import describe_import
    from dashboard.settings import Settings
    from pipeline.run.summary import RunSummary
    from pipeline.services.admin.books import set_locale
    from pipeline.services.opening import get_store
    from pipeline.services.runs.making import make_run
    from pipeline.services.uploads import importing
    from pipeline.services.uploads.choices import Choices
    from pipeline.services.uploads.queries import query_file
    from pipeline.views.books import BookView
    from pipeline.views.late_clients import late_clients_warning
    from pipeline.views.run_view import RunView
    from pipeline.views.viewer import Viewer

    if not (files or query):
        raise InputError("There is nothing to import. Give files, or --query SQL.")
    store, actor, paths = get_store(), getpass.getuser(), list(files or [])
    choices = Choices(
        similar_ids=similar_ids,
        held_account=held_account,
        replace=replace,
        account=account,
        accounts_of=accounts_of,
    )
    with progress_bar() as progress:
        progress("Reading files", 0)
        with ExitStack() as stack:
            if query:
                address = Settings().clientlens_source_url
                source = address.get_secret_value() if address else None
                paths.append(stack.enter_context(query_file(store, source, query)))
            target, imported = importing.import_files(store, book, paths, read_with, actor, client, choices)
    if locale:
        set_locale(store, target.id, locale)
    of_book = BookView.open(store, target.id, Viewer(actor))
    # Before the run, since the files are in whatever becomes of it.
    with in_locale(of_book.book.locale):
        print(*map(describe_import, imported), sep="\n", flush=True)
    run = of_book.latest_run
    damaged = of_book.damage
    if run and damaged:
        say(f"Run {run.number} is damaged ({damaged[0].name}), so nothing is taken from its damaged files.")
    if analyse and {each.kind for each in of_book.uploads if not each.undone_at} == {"prices"}:
        say("The book has only prices so far, so it was not analysed.")
    elif analyse and (damaged or of_book.unanalysed):
        with progress_bar() as progress:
            run = make_run(store, target.id, actor, progress=progress, workers=choose_workers())
    if analyse and run:
        spending = RunSummary.model_validate(run.summary).spending
        if spending and spending.feed_fault:
            print(spending.feed_fault)
        if late := late_clients_warning(RunView(BookView(store, target, Viewer(actor)))):
            print(late)


def merge(
    duplicate: Annotated[str, typer.Argument(metavar="ID", help="The duplicate's id.", show_default=False)],
    into: Annotated[str, typer.Option(metavar="ID", help="The client to keep.", show_default=False)],
    book: options.BookOption = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Make two clients one, from the next run on."""
    from pipeline.services.opening import get_store
    from pipeline.services.uploads.moving import merge_clients
    from pipeline.views.books import named_book

    found = named_book(get_store(), book)
    if not yes:
        typer.confirm(f"Merge {duplicate} into {into}?", abort=True, err=True)
    merge_clients(get_store(), found.id, duplicate, into, getpass.getuser())
    print("Merged. The next run will show them as one.")


def unmerge(
    duplicate: Annotated[str, typer.Argument(metavar="ID", help="The duplicate's id.", show_default=False)],
    book: options.BookOption = None,
) -> None:
    """Undo a merge, from the next run on."""
    from pipeline.services.opening import get_store
    from pipeline.services.uploads.unmerging import unmerge_client
    from pipeline.views.books import named_book

    unmerge_client(get_store(), named_book(get_store(), book).id, duplicate, getpass.getuser())
    print("Undone. The next run will show them as two.")


def tie(
    account: Annotated[str, typer.Argument(help="The account's number.", show_default=False)],
    client: Annotated[str, typer.Option(metavar="ID", help="Its holder.", show_default=False)],
    book: options.BookOption = None,
) -> None:
    """Move an account to a client, with all its rows, from the next run on."""
    from pipeline.services.opening import get_store
    from pipeline.services.uploads.moving import move_account
    from pipeline.views.books import named_book

    move_account(get_store(), named_book(get_store(), book).id, account, client, getpass.getuser())
    print("Moved. The next run will show the change.")
