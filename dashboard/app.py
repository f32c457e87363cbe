"""The Dash app."""

from functools import cache
from pathlib import Path
from typing import Any

import dash
from dash import Dash, Input
from flask import Response
from werkzeug.exceptions import HTTPException

from dashboard.access.guard import protect
from dashboard.access.permissions import Forbidden, current_viewer
from dashboard.access.sign_in import sign_in
from dashboard.components.effects import notify
from dashboard.components.shell import shell
from dashboard.jobs.launching import background_manager
from dashboard.links import NAMING
from dashboard.logs import explain
from dashboard.pages import register_pages
from dashboard.routes import BLUEPRINTS
from dashboard.settings import check_extras
from pipeline.core.errors import InputError, NotFound
from pipeline.core.locales import DEFAULT_LOCALE, LOCALE
from pipeline.intake import MAX_FILE_BYTES

_STATUS: dict[type, int] = {NotFound: 404, Forbidden: 403}
_PACKAGE = Path(__file__).parent
# A wheel carries the top-level assets inside the package.
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"


class _App(Dash):
    def interpolate_index(self, *parts: Any, **named: Any) -> str:
        """Presenter mode's larger type is there from the first paint."""
        page = super().interpolate_index(*parts, **named)
        marks = f'class="presenting" data-naming="{" ".join(NAMING)}"'
        return page.replace('class=""', marks, 1) if current_viewer().presenting else page


@cache  # Dash keeps pages and callbacks in globals, so a process has one app.
def create_app() -> Dash:
    check_extras()
    dash._dash_renderer._set_react_version("19.2.4")  # Mantine needs it.
    app = _App(
        __name__,
        title="ClientLens",
        update_title=None,
        index_string=(_PACKAGE / "templates/index.html").read_text(encoding="utf-8"),
        assets_folder=str(ASSETS),
        use_pages=True,
        pages_folder="",
        include_pages_meta=False,
        routing_callback_inputs={"redraw": Input("redraw", "data")},
        suppress_callback_exceptions=True,
        background_callback_manager=background_manager(),
        on_error=_report_in_page,
        shared_storage=None,
        enable_mcp=False,
        add_log_handler=False,
    )
    register_pages()
    app.layout = shell()
    app.server.config["MAX_CONTENT_LENGTH"] = MAX_FILE_BYTES
    for blueprint in (*BLUEPRINTS, sign_in):
        app.server.register_blueprint(blueprint)
    app.server.register_error_handler(Exception, _report_as_text)
    # Or the thread would keep a book's locale for its next request.
    app.server.teardown_request(lambda _: LOCALE.set(DEFAULT_LOCALE))
    protect(app)
    return app


def _report_in_page(error: Exception) -> None:
    notify(explain(error), is_error=True)


def _report_as_text(error: Exception) -> Response | HTTPException:
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, InputError):
        return Response(str(error), _STATUS.get(type(error), 400), mimetype="text/plain")
    return Response(explain(error), 500, mimetype="text/plain")
