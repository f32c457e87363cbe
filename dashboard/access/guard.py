"""The check before every request, and the headers on every response."""

import getpass

from dash import Dash
from flask import current_app, g, jsonify, redirect, request, session, url_for
from werkzeug import Response

from clientlens.figures.theme import LARGE_TYPE
from dashboard.access.loopback import is_cross_site, why_not_local
from dashboard.access.sign_in import MUST_CHOOSE
from dashboard.deployment import health, sign_in_is_required
from dashboard.settings import Settings
from pipeline.services.admin.sign_ins import session_user
from pipeline.services.admin.users import viewer_of
from pipeline.services.opening import get_store
from pipeline.views.viewer import Viewer

_STATIC = ("/assets/", "/_dash-component-suites/")


def protect(app: Dash) -> None:
    app.server.secret_key = Settings().secret_key or get_store().secret
    app.server.config.update(
        SESSION_COOKIE_NAME="clientlens",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(Settings().clientlens_url or "").startswith("https://"),
    )
    # Ahead of Dash's own hooks, which draw the layout.
    app.server.before_request_funcs.setdefault(None, []).insert(0, _admit)

    @app.server.after_request
    def add_headers(response: Response) -> Response:
        # Plotly's WebGL plots compile code as they run, and Mantine and Plotly both write inline styles.
        response.headers["Content-Security-Policy"] = (
            f"default-src 'self'; script-src 'self' 'unsafe-eval' {' '.join(app.csp_hashes())}; "
            "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'"
        )
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        if not request.path.startswith(_STATIC):
            response.headers["Cache-Control"] = "no-store"
        return response


def _admit() -> Response | None:
    """Everything is refused unless it is let through here."""
    if request.path == "/health":
        return _health()
    if request.path == "/alive":  # Open pages keep asking, which must not keep an idle session from ending.
        return Response(status=204)
    if is_cross_site(request):
        return _refusal("Requests from other sites are refused.", 403)
    presenting = session.get("presenting", False)
    LARGE_TYPE.set(presenting)
    if not (current_app.config.get("ALWAYS_SIGN_IN") or sign_in_is_required()):
        g.viewer = Viewer(getpass.getuser(), presenting=presenting)
        return _refusal(reason, 403) if (reason := why_not_local(request)) else None

    user = session_user(get_store(), session.get("token", ""))
    if user and not session.get(MUST_CHOOSE):
        g.viewer = viewer_of(user, presenting)
    elif request.blueprint != "sign_in" and not request.path.startswith("/assets/"):
        if request.method == "GET" and not request.path.startswith("/_"):
            form = "sign_in.own_password" if user else "sign_in.form"
            return redirect(url_for(form, next=request.full_path.removesuffix("?")))
        return _refusal("Sign in first.", 401)
    return None


def _health() -> Response:
    """For a load balancer, which cannot sign in. Pages work without a worker, so lacking one is no failure."""
    found = health()
    response = jsonify(found)
    response.status_code = 200 if found.get("data_folder") else 503
    return response


def _refusal(reason: str, status: int) -> Response:
    return Response(reason, status, mimetype="text/plain")
