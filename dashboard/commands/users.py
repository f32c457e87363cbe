"""Manage accounts. Once there is one, the dashboard asks everyone to sign in."""

import getpass
import sys
from difflib import get_close_matches
from typing import Annotated, Literal

import typer

from dashboard.commands.console import say

app = typer.Typer(help="Manage who may sign in.", no_args_is_help=True)

RoleName = Literal["manager", "compliance", "admin"]
Manager = Annotated[
    str | None, typer.Option(help="Their name in the client table's manager column, if it differs.")
]
Email = Annotated[str | None, typer.Option(help="Where their digest goes. An empty one stops it.")]
FromStdin = Annotated[bool, typer.Option("--password-stdin", help="Read the password from standard input.")]


@app.command()
def add(
    name: str,
    role: Annotated[RoleName, typer.Option(help="What they may do.")],
    manager: Manager = None,
    email: Email = None,
    password_stdin: FromStdin = False,
    sso: Annotated[
        bool, typer.Option("--sso", help="No password: NAME is their address at the sign-on provider.")
    ] = False,
) -> None:
    """Add an account."""
    from pipeline.services.admin.users import add_user
    from pipeline.services.opening import get_store
    from pipeline.store.kinds import Role

    hashed = None if sso else _new_password(password_stdin)
    add_user(get_store(), name, Role(role), hashed, manager, getpass.getuser(), email)
    print(f"Added {name} as {role}.")
    _say_whose_clients(name)


@app.command()
def change(
    name: str,
    role: Annotated[RoleName | None, typer.Option(help="What they may do.")] = None,
    manager: Manager = None,
    email: Email = None,
    password: Annotated[bool, typer.Option("--password", help="Ask for a new password.")] = False,
    password_stdin: FromStdin = False,
    disabled: Annotated[
        bool | None, typer.Option("--disable/--enable", help="Whether they may sign in.")
    ] = None,
    sso: Annotated[
        bool,
        typer.Option("--sso", help="Remove the password, and tie the account afresh at its next sign-on."),
    ] = False,
) -> None:
    """Change an account, and sign it out everywhere."""
    from pipeline.services.admin.users import change_user
    from pipeline.services.opening import get_store

    hashed = _new_password(password_stdin) if password or password_stdin else None
    given = {"role": role, "manager": manager, "email": email, "password_hash": hashed, "disabled": disabled}
    changes: dict[str, object] = dict.fromkeys(["password_hash", "subject"] if sso else [])
    changes |= {field: value for field, value in given.items() if value is not None}
    change_user(get_store(), name, getpass.getuser(), **changes)
    print(f"Changed {name}.")
    _say_whose_clients(name)


@app.command("list")
def list_all() -> None:
    """List the accounts."""
    from pipeline.services.admin.users import list_users
    from pipeline.services.opening import get_store

    for user in list_users(get_store()):
        print(
            user.name,
            user.role,
            user.manager if user.role == "manager" else "",
            "disabled" * user.disabled,
            *([user.email] if user.email else []),
            sep="\t",
        )


def _say_whose_clients(name: str) -> None:
    from pipeline.core import formats
    from pipeline.services.admin.sign_ins import find_user
    from pipeline.services.opening import get_store
    from pipeline.views.managers import clients_of, known_managers

    user = find_user(get_store(), name)
    if user and user.role == "manager":
        known = {manager: count for manager, count in known_managers(get_store()).items() if count}
        count = clients_of(known, user.manager)
        say(f"“{user.manager}” manages {formats.count(count, 'client')}.")
        if known and not count:
            nearest = get_close_matches(user.manager, known, n=5, cutoff=0)
            listed = ", ".join(f"“{manager}” ({known[manager]:,})" for manager in nearest)
            say(f"The nearest names in the books are {listed}. Choose one with: users change --manager NAME")


def _new_password(from_stdin: bool) -> str:
    from dashboard.access.passwords import hash_password

    if from_stdin:
        return hash_password(sys.stdin.readline().rstrip("\r\n"))
    return hash_password(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
