"""The requests that do not go through Dash's callbacks."""

from dashboard.routes import exports, moved, presenter, upload

BLUEPRINTS = (exports.routes, moved.routes, presenter.routes, upload.routes)
