"""Open the data folder and the database that the environment names."""

import os
from functools import cache, lru_cache
from pathlib import Path

from platformdirs import user_data_path
from pydantic_settings import BaseSettings

from pipeline.store.home import Store


class StoreSettings(BaseSettings, env_ignore_empty=True):
    clientlens_home: Path = user_data_path("clientlens", appauthor=False)
    database_url: str | None = None  # PostgreSQL, in place of SQLite in the data folder.

    @property
    def home(self) -> Path:
        return self.clientlens_home.expanduser().absolute()


def get_store() -> Store:
    settings = _settings_in(frozenset(os.environ.items()))
    return _store_at(settings.clientlens_home, settings.database_url)


@lru_cache(1)
def _settings_in(environment: frozenset[tuple[str, str]]) -> StoreSettings:
    """Reading them takes a millisecond or two, and a page can ask for the store hundreds of times."""
    return StoreSettings()


_store_at = cache(Store)
