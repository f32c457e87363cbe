"""What a deployment needs before it may start, and whether it is well."""

import os
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from dashboard.settings import Settings, get_store
from pipeline.errors import InputError
from pipeline.store.home import Store
from pipeline.store.records import Upload
from pipeline.store.users import has_users

SHORTEST_SECRET = 32


def sign_in_is_required() -> bool:
    return bool(Settings().clientlens_oidc_issuer) or has_users(get_store())


def check_deployment() -> None:
    settings, lacking = Settings(), []
    home = settings.clientlens_home.expanduser()
    # Platforms make the program's own folder afresh at every start.
    if "clientlens_home" not in settings.model_fields_set or home.resolve().is_relative_to(
        Path(__file__).parents[1]
    ):
        lacking.append("A lasting data folder: set CLIENTLENS_HOME to a volume outside the program's folder.")
    elif not _has_the_files(get_store()):
        lacking.append(
            "The books' files: CLIENTLENS_HOME is not the volume that this database was used with."
        )
    elif not sign_in_is_required():
        lacking.append(
            "Sign-in: run `clientlens users add NAME --role admin`, or set CLIENTLENS_OIDC_ISSUER."
        )
    if len(settings.secret_key or "") < SHORTEST_SECRET:
        lacking.append(f"A secret: set SECRET_KEY to {SHORTEST_SECRET} or more random characters.")
    if lacking:
        raise InputError("\n- ".join(["ClientLens will not start without:", *lacking]))


def health() -> dict[str, bool]:
    store = get_store()
    try:
        found = {"database": True, "data_folder": _has_the_files(store) and os.access(store.home, os.W_OK)}
    except SQLAlchemyError:
        found = {"database": False}
    if Settings().redis_url:
        from dashboard.jobs.cluster import has_worker

        found["worker"] = has_worker()
    return found


def _has_the_files(store: Store) -> bool:
    """False for a folder that did not last, or that is not the one the other machines share."""
    with store.transaction() as session:
        latest = session.scalar(select(Upload).order_by(Upload.created_at.desc()).limit(1))
    return latest is None or store.folder(latest).is_dir()
