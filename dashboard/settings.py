"""Settings, read from the environment."""

from pydantic import SecretStr

from pipeline.core.extras import require
from pipeline.services.opening import StoreSettings


class Settings(StoreSettings):
    redis_url: str | None = None  # Jobs go to Celery's workers, in place of the server's own child processes.
    secret_key: str | None = None  # Signs cookies.
    clientlens_url: str | None = None  # The address that browsers use, behind a proxy.
    clientlens_source_url: SecretStr | None = None  # The firm's own database, for `import --query`.
    clientlens_oidc_issuer: str | None = None
    clientlens_oidc_client_id: str | None = None
    clientlens_oidc_client_secret: str | None = None
    clientlens_oidc_claim: str = "email"  # The claim that holds a user's name.
    # For the digest. They are checked when it is sent, so that a mistake here stops nothing else.
    clientlens_smtp_host: str | None = None
    clientlens_smtp_port: str | None = None
    clientlens_smtp_security: str = "starttls"
    clientlens_smtp_ca_file: str | None = None
    clientlens_smtp_user: str | None = None
    clientlens_smtp_password: SecretStr | None = None
    clientlens_smtp_from: str | None = None


def check_extras() -> None:
    settings = Settings()
    for name in ("redis_url", "clientlens_oidc_issuer"):
        if getattr(settings, name):
            require("team", name.upper())
