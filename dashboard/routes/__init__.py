"""The requests that do not go through Dash's callbacks."""

from dashboard.routes import casework, exports, moved, presenter, upload

BLUEPRINTS = (casework.routes, exports.routes, moved.routes, presenter.routes, upload.routes)
