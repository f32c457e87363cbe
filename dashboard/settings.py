"""Settings, read from the environment."""

from functools import cache
from pathlib import Path

from platformdirs import user_data_path
from pydantic_settings import BaseSettings

from pipeline.store.home import Store


class Settings(BaseSettings, env_ignore_empty=True):
    clientlens_home: Path = user_data_path("clientlens", appauthor=False)


def get_store() -> Store:
    return _store_at(Settings().clientlens_home)


_store_at = cache(Store)
