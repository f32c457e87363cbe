"""Signing in and out: with a password, or through the firm's OpenID Connect provider."""

import re

from flask import Blueprint, g, redirect, render_template, request, session, url_for
from werkzeug import Response

from dashboard.access import provider
from dashboard.access.passwords import SHORTEST, hash_password, is_right
from dashboard.logs import logger
from dashboard.settings import Settings
from pipeline.core.errors import InputError
from pipeline.services.admin import sign_ins
from pipeline.services.admin.users import change_own_password, change_user, is_address
from pipeline.services.opening import get_store
from pipeline.store.records import User

sign_in = Blueprint("sign_in", __name__, template_folder="../templates")
Reply = Response | tuple[str, int]
FORM_BYTES = 10_000  # The app's own limit is for uploads.
MUST_CHOOSE = "must_choose_password"
TOO_MANY = (
    f"Too many attempts. Try again in {sign_ins.ATTEMPT_WINDOW.seconds // 60} minutes, or ask an admin."
)


@sign_in.get("/sign-in")
def form() -> Reply:
    return redirect(_destination()) if "viewer" in g else _page()


@sign_in.post("/sign-in")
def with_password() -> Reply:
    request.max_content_length = FORM_BYTES
    store, name = get_store(), request.form.get("name", "")
    if not sign_ins.may_attempt(store, name):
        return _page(TOO_MANY, 429)
    user = sign_ins.find_user(store, name)
    if is_right(request.form.get("password", ""), user.password_hash if user else None) and user:
        response = _start(user, "password", _destination())
        session[MUST_CHOOSE] = not user.chose_password
        return response
    sign_ins.record_failure(store, user, "wrong name or password")
    return _page("That name and password do not match.", 401)


@sign_in.get("/sign-in/provider")
def to_provider() -> Reply:
    session["next"] = _destination()
    origin = (Settings().clientlens_url or request.host_url).rstrip("/")
    try:
        return provider.redirect_to_provider(origin + url_for(".from_provider"))
    except provider.NotConfirmed as why:
        logger.warning("Single sign-on failed: %s", why)
        return _page("The sign-on provider cannot be reached, or is not set up.", 502)


@sign_in.get("/sign-in/callback")
def from_provider() -> Reply:
    try:
        names, subject, email = provider.identify()
    except provider.NotConfirmed as why:
        return _sign_on_failed(None, str(why), "The sign-on provider did not confirm who you are.")
    store = get_store()
    user = next(filter(None, (sign_ins.find_user(store, name) for name in names)), None)
    if user is None:
        no_account = f"You have no ClientLens account under {' or '.join(dict.fromkeys(names))}."
        return _sign_on_failed(None, "no enabled account has that name", no_account)
    if not sign_ins.bind_subject(store, user, subject):
        why_not = "the account is tied to another of the provider's ids"
        return _sign_on_failed(user, why_not, "That ClientLens account belongs to another identity.")
    if email and user.email is None and is_address(email):
        change_user(store, user.name, user.name, email=email)
    return _start(user, "single sign-on", session.get("next", "/"))


@sign_in.route("/password", methods=["GET", "POST"])
def own_password() -> Reply:
    """Someone who has just signed in with an admin's password can reach nothing else, and is not asked for it again."""
    request.max_content_length = FORM_BYTES
    store = get_store()
    user = sign_ins.session_user(store, session.get("token", ""))
    if user is None or user.password_hash is None:
        return redirect(url_for(".form", next=_destination()))
    if request.method == "GET":
        return _password_page()
    if not session.get(MUST_CHOOSE):
        if not sign_ins.may_attempt(store, user.name):
            return _password_page(TOO_MANY, 429)
        if not is_right(request.form.get("current", ""), user.password_hash):
            sign_ins.record_failure(store, user, "wrong password, when changing it")
            return _password_page("That is not your current password.", 400)
        sign_ins.forget_attempts(store, user)
    new = request.form.get("password", "")
    if new != request.form.get("again"):
        return _password_page("The two new passwords differ.", 400)
    if is_right(new, user.password_hash):
        return _password_page("Choose a password other than the present one.", 400)
    try:
        change_own_password(store, user.name, hash_password(new))
    except InputError as error:
        return _password_page(error.plain, 400)
    return _start(user, "new password", _destination())


@sign_in.post("/sign-out")
def sign_out() -> Reply:
    if user := sign_ins.session_user(get_store(), session.get("token", "")):
        sign_ins.end_session(get_store(), session["token"], user.name)
    _forget_session()
    return redirect("/")


def _destination() -> str:
    """Only ever a page of this site."""
    wanted = request.values.get("next", "")
    return wanted if re.fullmatch(r"/(?![/\\])[!-~]*", wanted) else "/"


def _forget_session() -> None:
    """All but presenter mode: a session that ends mid-meeting must not bring names back."""
    for name in session.keys() - {"presenting"}:
        del session[name]


def _start(user: User, method: str, destination: str) -> Response:
    _forget_session()
    session["token"] = sign_ins.start_session(get_store(), user, method)
    return redirect(destination)


def _sign_on_failed(user: User | None, why: str, message: str) -> Reply:
    logger.warning("Single sign-on failed: %s", why)
    sign_ins.record_failure(get_store(), user, why)
    return _page(f"{message} Try again, or ask an admin: the audit trail says why.", 401)


def _password_page(message: str | None = None, status: int = 200) -> Reply:
    values = {"next": _destination(), "is_first": session.get(MUST_CHOOSE), "shortest": SHORTEST}
    return render_template("password.html", message=message, **values), status


def _page(message: str | None = None, status: int = 200) -> Reply:
    has_provider = bool(Settings().clientlens_oidc_issuer)
    return render_template(
        "sign_in.html", message=message, next=_destination(), has_provider=has_provider
    ), status
