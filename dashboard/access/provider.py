"""Ask the firm's OpenID Connect provider who someone is, and decide which of its claims to believe."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from flask import current_app
from requests import RequestException
from werkzeug import Response

from dashboard.settings import Settings

Claims = Mapping[str, Any]
# Microsoft's tenant for personal accounts, which anyone can join.
_PERSONAL_TENANT = "9188040d-6c67-4c5b-b112-36a304b66dad"


class NotConfirmed(Exception):
    """Why, for the log and the audit trail: in fixed words and codes, never in the provider's own text."""


def redirect_to_provider(return_to: str) -> Response:
    with _provider_client() as provider:
        return provider.authorize_redirect(return_to)


def identify() -> tuple[list[str], str, str | None]:
    """On the way back from the provider: the names that it vouches for, its lasting id, and any verified email."""
    with _provider_client() as provider:
        token = provider.authorize_access_token()
        if not (claims := token.get("userinfo")):
            raise NotConfirmed("the provider sent no ID token")
        # Authlib checks that the answer is about the same person as the token.
        has_more = provider.load_server_metadata().get("userinfo_endpoint")
        names, naming = _names(claims, lambda: provider.userinfo(token=token) if has_more else {})
        email = naming.get("email")
        return (
            names,
            f"{claims['iss']} {claims['sub']}",
            email if email in _vouched_for(naming, "email") else None,
        )


@contextmanager
def _provider_client() -> Iterator[Any]:
    # Large, and most installations never need it.
    from authlib.common.errors import AuthlibBaseError
    from authlib.integrations.base_client.errors import MismatchingIssuerError
    from authlib.integrations.flask_client import OAuth
    from joserfc.errors import JoseError

    settings = Settings()
    issuer = (settings.clientlens_oidc_issuer or "").rstrip("/")
    try:
        yield OAuth(current_app).register(
            "provider",
            client_id=settings.clientlens_oidc_client_id,
            client_secret=settings.clientlens_oidc_client_secret,
            server_metadata_url=f"{issuer}/.well-known/openid-configuration",
            client_kwargs={
                "scope": "openid email profile",
                "code_challenge_method": "S256",
                "default_timeout": 10,
            },
        )
    except RequestException as error:
        raise NotConfirmed(f"the provider could not be asked ({type(error).__name__})") from None
    except MismatchingIssuerError:
        why = "CLIENTLENS_OIDC_ISSUER is not the issuer that the provider names. For Entra, give your tenant's id"
        raise NotConfirmed(why) from None
    except (AuthlibBaseError, JoseError) as error:
        raise NotConfirmed(f"the provider's answer was refused ({_codes(error)})") from None


def _names(claims: Claims, ask_for_more: Callable[[], Claims]) -> tuple[list[str], Claims]:
    """With the claims that gave them."""
    claim = Settings().clientlens_oidc_claim
    if names := _vouched_for(claims, claim):
        return names, claims
    # Okta keeps its ID token thin, and says only at its userinfo address whether an email is verified.
    is_denied = claim == "email" and bool(claims.keys() & {"email_verified", "xms_edov"})
    if not (is_denied or _is_from_entra(claims)) and (names := _vouched_for(more := ask_for_more(), claim)):
        return names, more
    if claim != "email" or not claims.get(claim):
        raise NotConfirmed(f"the provider sent no {claim} claim")
    advice = ": add the optional claim xms_edov" if _is_from_entra(claims) and not is_denied else ""
    raise NotConfirmed(f"the provider has not verified the email address{advice}")


def _vouched_for(claims: Claims, claim: str) -> list[str]:
    if claim != "email":
        believed = [claim]
    else:
        # Some providers, Entra among them, let people claim any email address.
        said = [claims[name] for name in ("email_verified", "xms_edov") if name in claims]
        is_verified = all(str(each).lower() in ("true", "1") for each in said)
        believed = ["email"] * (bool(said) and is_verified)
        # A tenant's own member signs in under a name that its admins gave them. A guest's comes from elsewhere.
        is_member = claims.get("idp", claims.get("iss")) == claims.get("iss") and not claims.get("acct")
        if is_verified and _is_from_entra(claims) and is_member and claims["tid"] != _PERSONAL_TENANT:
            believed.append("preferred_username")
    return [str(claims[name]) for name in believed if claims.get(name)]


def _is_from_entra(claims: Claims) -> bool:
    """Its issuer names the tenant, and has already been checked against the one in the settings."""
    return bool(claims.get("tid")) and claims["tid"] in str(claims.get("iss")).split("/")


def _codes(error: Any) -> str:
    """Such as "invalid_client AADSTS7000215" or "invalid_claim aud". The rest could say anything."""
    kind = re.match(r"[a-z_]{1,40}", str(error.error))
    details = re.findall(r"AADSTS\d{1,9}|\b(?:aud|azp|iss|nonce|exp|iat|nbf)\b", str(error.description))
    return " ".join([kind[0] if kind else type(error).__name__, *details[:1]])
