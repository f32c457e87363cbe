"""Single sign-on with the claims that Microsoft Entra and Okta send."""

import pytest
import requests

from pipeline.services.admin.users import add_user, list_users
from pipeline.store.kinds import Action, Role
from pipeline.views.audit_trail import TrailFilter, trail_rows
from tests.dashboard.provider import provider

OURS, ANOTHER = "north@firm.example", "someone@else.example"
TENANT, PERSONAL = "3f1c9a52-7be0-4d11-9c3e-5a6d2e8b7f40", "9188040d-6c67-4c5b-b112-36a304b66dad"
ENTRA = {
    "ver": "2.0",
    "sub": "pairwise",
    "oid": "object",
    "tid": TENANT,
    "name": "North",
    "preferred_username": OURS,
}
GUEST = ENTRA | {"idp": "https://sts.windows.net/another-tenant/", "email": OURS}
OKTA = {"ver": 1, "sub": "00u1", "idp": "00o1", "amr": ["pwd"], "email": OURS, "preferred_username": OURS}
VERIFIED = {"sub": "00u1", "email": OURS, "email_verified": True}


def entra(claims, tenant=TENANT):
    return {"claims": claims, "path": f"/{tenant}/v2.0", "userinfo": {"sub": "pairwise", "email": OURS}}


def okta(userinfo, **claims):
    return {"claims": OKTA | claims, "path": "/oauth2/default", "userinfo": userinfo}


CASES = {
    "Entra's default token": (entra(ENTRA), None),
    "Entra, with an email": (entra(ENTRA | {"email": OURS}), None),
    "Entra, by verified email": (entra(GUEST | {"preferred_username": ANOTHER, "xms_edov": True}), None),
    "Entra, claiming an email": (
        entra(ENTRA | {"preferred_username": ANOTHER, "email": OURS}),
        "no enabled account",
    ),
    "Entra, denying the email": (entra(ENTRA | {"email": OURS, "xms_edov": False}), "not verified"),
    "Entra, a guest": (entra(GUEST), "add the optional claim xms_edov"),
    "Entra, a personal account": (entra(ENTRA | {"tid": PERSONAL, "email": OURS}, PERSONAL), "not verified"),
    "Entra, another tenant": (
        entra(ENTRA | {"iss": "https://entra.example/other/v2.0"}),
        "invalid_claim iss",
    ),
    "Okta": (okta(VERIFIED), None),
    "Okta, unverified": (okta(VERIFIED | {"email_verified": False}), "not verified"),
    "Okta, verifying another address": (okta(VERIFIED | {"email": ANOTHER}), "no enabled account"),
    "Okta, about someone else": (okta(VERIFIED | {"sub": "00u2"}), "invalid_userinfo"),
    "Okta, with a tid of its own": (okta(None, tid=TENANT), "not verified"),
}


@pytest.mark.parametrize(("mock", "why_not"), CASES.values(), ids=CASES)
def test_sign_on(web, store, monkeypatch, caplog, mock, why_not):
    add_user(store, OURS, Role.ADMIN, None, None, "tester")
    with provider(**mock) as issuer:
        for name, value in {"ISSUER": issuer, "CLIENT_ID": "clientlens", "CLIENT_SECRET": "secret"}.items():
            monkeypatch.setenv(f"CLIENTLENS_OIDC_{name}", value)
        back = requests.get(web.get("/sign-in/provider").location, allow_redirects=False, timeout=10)
        web.get(back.headers["Location"])
    assert web.get("/_dash-layout").status_code == (401 if why_not else 200)
    assert list_users(store)[0].email == (None if why_not else mock["claims"].get("email"))
    if why_not:
        (failure,) = trail_rows(store, TrailFilter(Action.SIGN_IN_FAILED), 9, 0)
        assert why_not in failure.detail and f"Single sign-on failed: {failure.detail}" in caplog.messages


def test_entras_address_for_every_tenant_is_refused(web, monkeypatch, caplog):
    with provider(**entra(ENTRA, "common")) as issuer:
        monkeypatch.setenv("CLIENTLENS_OIDC_ISSUER", issuer)
        assert web.get("/sign-in/provider").status_code == 502
    assert "give your tenant's id" in caplog.text
