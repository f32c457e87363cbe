"""Settings, read from the environment."""

from functools import cache
from pathlib import Path

from platformdirs import user_data_path
from pydantic_settings import BaseSettings

from pipeline.store.home import Store


class Settings(BaseSettings, env_ignore_empty=True):
    clientlens_home: Path = user_data_path("clientlens", appauthor=False)
    database_url: str | None = None  # PostgreSQL, in place of SQLite in the data folder.
    redis_url: str | None = None  # Jobs go to Celery's workers, in place of the server's own child processes.
    secret_key: str | None = None  # Signs cookies.
    clientlens_url: str | None = None  # The address that browsers use, behind a proxy.
    clientlens_oidc_issuer: str | None = None
    clientlens_oidc_client_id: str | None = None
    clientlens_oidc_client_secret: str | None = None
    clientlens_oidc_claim: str = "email"  # The claim that holds a user's name.


def get_store() -> Store:
    settings = Settings()
    return _store_at(settings.clientlens_home, settings.database_url)


_store_at = cache(Store)
