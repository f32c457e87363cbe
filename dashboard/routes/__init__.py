"""The requests that do not go through Dash's callbacks."""

from dashboard.routes import exports, presenter, upload

BLUEPRINTS = (exports.routes, presenter.routes, upload.routes)
