"""The check before every request, and the headers on every response."""

from dash import Dash
from flask import Response, request

from dashboard.access.loopback import is_cross_site, why_not_local

_STATIC = ("/assets/", "/_dash-component-suites/")


def protect(app: Dash) -> None:
    # Ahead of Dash's own hooks, which draw the layout.
    app.server.before_request_funcs.setdefault(None, []).insert(0, _refuse_strangers)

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


def _refuse_strangers() -> Response | None:
    reason = why_not_local(request) or (is_cross_site(request) and "Requests from other sites are refused.")
    return Response(reason, 403, mimetype="text/plain") if reason else None
