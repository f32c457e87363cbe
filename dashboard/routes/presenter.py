"""Switch presenter mode on and off."""

from urllib.parse import parse_qsl, urlsplit

from flask import Blueprint, redirect, request, session
from werkzeug import Response

from dashboard.access.permissions import May, needs
from dashboard.links import link, without_names

routes = Blueprint("presenter", __name__)


@routes.post("/presenter")
@needs(May.READ)
def switch_presenter_mode() -> Response:
    """The whole page is loaded again, so that nothing drawn before stays in the browser."""
    session["presenting"] = request.form.get("on") == "true"
    here = urlsplit(request.referrer or "/")
    return redirect(link("/" + here.path.lstrip("/\\"), **without_names(dict(parse_qsl(here.query)))))
