"""Send each person their news."""

import getpass
import re
import secrets
from datetime import datetime
from email.message import EmailMessage
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from dashboard.commands.console import say
from dashboard.commands.options import BookOption
from pipeline.core.errors import InputError
from pipeline.core.files import replacing

LOCAL_SITE, LOCAL_SENDER = "http://127.0.0.1:8050", "clientlens@localhost"


def digest(
    book: BookOption = None,
    out: Annotated[
        Path | None, typer.Option(help="Write the messages to this folder instead.", file_okay=False)
    ] = None,
) -> None:
    """Email each person what is new, worse, escalated or overdue for them. Exits 1 if a message is refused."""
    from dashboard.mail import MailServer, Unusable
    from dashboard.reports.digest import digest_message
    from dashboard.settings import Settings
    from pipeline.services.admin.users import is_address
    from pipeline.services.casework.digests import deliver_digests
    from pipeline.services.opening import get_store

    settings = Settings()
    send = partial(_write, out) if out else MailServer(settings).send
    sender, site = settings.clientlens_smtp_from or LOCAL_SENDER, settings.clientlens_url or LOCAL_SITE
    if not is_address(sender):
        raise InputError("CLIENTLENS_SMTP_FROM is one address, such as clientlens@firm.example.")
    if not settings.clientlens_url:
        say(f"CLIENTLENS_URL is not set, so links lead to {LOCAL_SITE}.")
    outcomes = deliver_digests(
        get_store(), book, lambda each: send(digest_message(each, sender, site)), not out, getpass.getuser()
    )
    refusals = []
    try:
        for user, refusal in outcomes:
            refusals.append(refusal)
            if refusal:
                say(f"Not sent to {user.name}: {refusal}. Their news is kept for the next digest.")
            elif user.email:
                print(f"{'Written for' if out else 'Sent to'} {user.name}.")
            else:
                say(f"{user.name} has news, but no email address.")
    except Unusable as why:
        say(f"Error: {why}. What was not sent is kept for the next digest.")
        raise typer.Exit(1) from None
    if not refusals:
        print("Nothing new for anyone.")
    raise typer.Exit(int(any(refusals)))


def _write(folder: Path, message: EmailMessage) -> None:
    """Under a new name each time, so that a message that nobody has collected is never replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    address = re.sub(r"[^\w@.+-]", "_", message["To"])[:100]
    with replacing(folder / f"{datetime.now():%Y%m%d-%H%M%S}-{address}-{secrets.token_hex(3)}.eml") as path:
        path.write_bytes(message.as_bytes())
