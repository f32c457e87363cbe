"""The app as gunicorn loads it, for a deployment."""

from dashboard.app import create_app
from dashboard.deployment import check_deployment, keep_temporary_files_private
from dashboard.jobs.launching import launch_now
from dashboard.logs import log_requests
from pipeline.demo.book import ensure_demo
from pipeline.services.opening import get_store

check_deployment()
keep_temporary_files_private()
ensure_demo(get_store())
launch_now()
server = create_app().server
server.config["ALWAYS_SIGN_IN"] = True  # Even if the accounts were lost.
log_requests(server)
