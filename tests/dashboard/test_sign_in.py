from datetime import timedelta

import pytest
import requests
from joserfc.jwk import RSAKey
from sqlalchemy import update

from dashboard.access.passwords import hash_password
from pipeline.services.admin.users import change_own_password
from pipeline.store.records import Attempt, SignIn, now
from tests.books import everything_in
from tests.dashboard.provider import KEY, provider

PASSWORD = "correct horse battery"


@pytest.fixture
def account(clientlens, store):
    assert (
        clientlens("users", "add", "North", "--role", "manager", "--password-stdin", input=PASSWORD).exit_code
        == 0
    )
    change_own_password(store, "north", hash_password(PASSWORD))


def sign_in(web, name="north", password=PASSWORD, **fields):
    return web.post("/sign-in", data={"name": name, "password": password, **fields})


def is_signed_in(web):
    return web.get("/_dash-layout").status_code == 200


def test_one_account_makes_everyone_sign_in(web, clientlens, store, account):
    assert web.get("/risk?book=1").location == "/sign-in?next=/risk?book%3D1"
    assert sign_in(web, password="wrong").status_code == 401 and not is_signed_in(web)
    response = sign_in(web, next="/risk?book=1")
    assert response.location == "/risk?book=1" and is_signed_in(web)
    assert "HttpOnly" in response.headers["Set-Cookie"] and "SameSite=Lax" in response.headers["Set-Cookie"]
    assert web.post("/upload", headers={"Origin": "http://other.example"}).status_code == 403
    assert PASSWORD not in everything_in(store.home)

    cookie = web.get_cookie("clientlens").value
    web.post("/sign-out")
    web.set_cookie("clientlens", cookie)
    assert not is_signed_in(web)
    assert "intact: 5 rows" in clientlens("audit", "verify").stdout


@pytest.mark.parametrize(
    "elsewhere", ["//other.example", "/\\other.example", "https://other.example", "/\t/other.example"]
)
def test_signing_in_never_leads_to_another_site(web, account, elsewhere):
    assert sign_in(web, next=elsewhere).location == "/"


@pytest.mark.parametrize("name", ["north", "nobody"])
def test_attempts_are_throttled_whether_or_not_the_name_exists(web, store, account, name):
    assert [sign_in(web, name, "wrong").status_code for _ in range(6)] == [401] * 5 + [429]
    assert sign_in(web, name).status_code == 429
    with store.transaction() as session:
        session.execute(update(Attempt).values(at=now() - timedelta(minutes=16)))
    assert sign_in(web, name).status_code == (302 if name == "north" else 401)


@pytest.mark.parametrize(
    ("field", "age"), [("seen", timedelta(minutes=61)), ("started", timedelta(hours=13))]
)
def test_a_session_expires(web, store, account, field, age):
    sign_in(web)
    with store.transaction() as session:
        session.execute(update(SignIn).values({field: now() - age}))
    assert not is_signed_in(web)


def test_disabling_a_user_ends_their_session_but_never_reopens_the_door(web, clientlens, account):
    sign_in(web)
    clientlens("users", "change", "north", "--disable")
    assert not is_signed_in(web) and sign_in(web).status_code == 401
    assert "disabled" in clientlens("users", "list").stdout
    assert (
        "12 characters"
        in clientlens("users", "add", "B", "--role", "admin", "--password-stdin", input="short").stderr
    )


@pytest.mark.parametrize(
    ("changes", "key", "is_admitted"),
    [
        ({}, KEY, True),
        ({}, RSAKey.generate_key(2048), False),
        ({"email": "stranger@firm.example"}, KEY, False),
        ({"email_verified": False}, KEY, False),
        ({"aud": "another app"}, KEY, False),
        ({"iss": "https://other.example"}, KEY, False),
        ({"nonce": "replayed"}, KEY, False),
        ({"exp": 1}, KEY, False),
    ],
)
def test_single_sign_on(web, clientlens, monkeypatch, changes, key, is_admitted):
    def go_round():
        back = requests.get(
            web.get("/sign-in/provider?next=/risk").location, allow_redirects=False, timeout=10
        )
        return web.get(back.headers["Location"])

    clientlens("users", "add", "north@firm.example", "--role", "manager", "--sso")
    claims = {"sub": "1", "email": "North@firm.example", "email_verified": True} | changes
    with provider(claims, key) as issuer:
        for name, value in {"ISSUER": issuer, "CLIENT_ID": "clientlens", "CLIENT_SECRET": "secret"}.items():
            monkeypatch.setenv(f"CLIENTLENS_OIDC_{name}", value)
        assert web.get("/sign-in/callback?code=code&state=forged").status_code == 401
        assert go_round().status_code == (302 if is_admitted else 401)
        assert is_signed_in(web) == is_admitted
        web.post("/sign-out")
        claims["sub"] = "someone who was later given the address"
        assert go_round().status_code == 401
    assert sign_in(web, "north@firm.example", "").status_code == 401


def choose(web, new, **fields):
    return web.post("/password", data={"password": new, "again": new, **fields})


def test_an_admins_password_opens_nothing_until_it_is_changed(web, clientlens, account):
    assert [sign_in(web, password="wrong").status_code for _ in range(6)][-1] == 429
    clientlens("users", "change", "north", "--password-stdin", input="set by an admin")
    assert sign_in(web, password="set by an admin").status_code == 302  # The reset lifted the lock-out.
    assert web.get("/risk").location == "/password?next=/risk" and not is_signed_in(web)
    assert web.get("/export/risk.csv").location.startswith("/password")
    assert [choose(web, new).status_code for new in ("set by an admin", "short")] == [400, 400]
    assert choose(web, "one of their own", again="mistyped").status_code == 400
    assert choose(web, "one of their own", next="/risk").location == "/risk" and is_signed_in(web)
    web.post("/sign-out")
    assert sign_in(web, password="set by an admin").status_code == 401
    assert sign_in(web, password="one of their own").status_code == 302 and is_signed_in(web)


def test_changing_a_password_needs_the_present_one_and_ends_other_sessions(web, account):
    assert choose(web, "one of their own").location.startswith("/sign-in")
    elsewhere = web.application.test_client()
    sign_in(web), sign_in(elsewhere)
    assert choose(web, "one of their own", current="wrong").status_code == 400
    assert choose(web, "one of their own", current=PASSWORD).status_code == 302
    assert is_signed_in(web) and not is_signed_in(elsewhere)


def test_mistyped_new_passwords_lock_nobody_out(web, account):
    sign_in(web)
    mistyped = (choose(web, "one of their own", again="other", current=PASSWORD) for _ in range(7))
    assert {each.status_code for each in mistyped} == {400}
    assert choose(web, "one of their own", current=PASSWORD).status_code == 302
    assert [choose(web, "yet another one", current="wrong").status_code for _ in range(6)][-1] == 429


def test_an_account_says_whose_clients_it_has_and_a_missed_accent_is_refused(desk, clientlens):
    desk.add([("A", "Zoë Núñez", 1), ("B", "Zoë Núñez", 2), ("C", "South", 3)], "client_id,manager,aum")

    def add(name, manager):
        return clientlens("users", "add", name, "--role", "manager", "--manager", manager, "--sso")

    missed = add("zoe", "Zoe Nunez")
    assert missed.exit_code == 2 and "“Zoë Núñez” has 2 clients" in missed.stderr
    assert "manages 2 clients" in add("zoe", "zoë núñez").stderr
    assert "manages 0 clients.\nThe nearest names in the books are “South” (1)" in add("s", "Suoth").stderr
