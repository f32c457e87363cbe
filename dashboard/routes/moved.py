"""Saved links to the worklist, which earlier releases had at the first page's address."""

from flask import Blueprint, redirect, request
from werkzeug import Response

routes = Blueprint("moved", __name__)
OF_THE_WORKLIST = {"list", "show", "about", "manager", "segment", "detail", "page"}


@routes.before_app_request
def to_the_worklist() -> Response | None:
    if request.path == "/" and OF_THE_WORKLIST.intersection(request.args):
        return redirect("/worklist" + request.full_path.removeprefix("/"))
    return None
