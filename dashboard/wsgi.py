"""The app as gunicorn loads it."""

from dashboard.app import create_app
from dashboard.demo import ensure_demo

ensure_demo()
server = create_app().server
