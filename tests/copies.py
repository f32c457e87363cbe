"""Copying a store is much quicker than filling it again."""

import os
import secrets
import shutil
from contextlib import contextmanager
from copy import deepcopy
from functools import wraps

import psycopg
from sqlalchemy import make_url, select

from pipeline.store.databases import PostgreSQL
from pipeline.store.records import AuditRow
from pipeline.views.run_view import RunView


def on_server(*statements):
    with psycopg.connect(os.environ["TEST_DATABASE_URL"], autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


@contextmanager
def postgresql_database(template="template1"):
    """Its address, or None where the tests have no server."""
    if not (server := os.environ.get("TEST_DATABASE_URL")):
        yield None
        return
    url = make_url(server).set(database=f"test_{secrets.token_hex(6)}")
    on_server(f"CREATE DATABASE {url.database} TEMPLATE {template}")
    yield url.render_as_string(hide_password=False)
    on_server(f"DROP DATABASE {url.database} WITH (FORCE)")


class Copy:
    """A store's folder and database as they are now."""

    def __init__(self, store):
        store.close()  # It connects again when it is next used.
        self.name = f"copy_{secrets.token_hex(6)}"
        self.folder = shutil.copytree(store.home, store.home.parents[1] / self.name)
        if isinstance(store.database, PostgreSQL):
            on_server(f"CREATE DATABASE {self.name} TEMPLATE {store.engine.url.database}")

    def replace(self, store):
        store.close()
        vars(store).pop("secret", None)
        shutil.rmtree(store.home)
        shutil.copytree(self.folder, store.home)
        if isinstance(store.database, PostgreSQL):
            own = store.engine.url.database
            on_server(f"DROP DATABASE {own} WITH (FORCE)", f"CREATE DATABASE {own} TEMPLATE {self.name}")


def filled_once(fill):
    """For a fixture that only fills its `desk`'s store, and returns a view or plain values.

    The first test does the work. Those that follow, and have done the same to their store so far, get a copy.
    """
    made = {}

    @wraps(fill)
    def filled(desk, **others):
        store = desk.store
        with store.transaction() as session:
            so_far = store.database.name, *session.scalars(select(AuditRow.event).order_by(AuditRow.number))
        if so_far in made:
            copy, desk.id, result = made[so_far]
            copy.replace(store)
        else:
            result = fill(desk=desk, **others)
            made[so_far] = Copy(store), desk.id, result
        return desk.view(result.run) if isinstance(result, RunView) else deepcopy(result)

    return filled
