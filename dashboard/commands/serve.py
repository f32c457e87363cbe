"""Start the dashboard, or a deployment's other processes."""

from typing import Annotated

import typer

from dashboard.commands.console import say
from pipeline.core.errors import InputError


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="The port to listen on.", min=1, max=65535)] = 8050,
) -> None:
    """Start the dashboard."""
    import logging

    import waitress

    from dashboard.access.loopback import is_loopback
    from dashboard.app import create_app
    from dashboard.deployment import keep_temporary_files_private, sign_in_is_required
    from dashboard.jobs.launching import launch_now
    from pipeline.demo.book import ensure_demo
    from pipeline.intake import MAX_FILE_BYTES
    from pipeline.services.opening import get_store

    if not (is_loopback(host) or sign_in_is_required()):
        raise InputError(
            f"Listening on {host} needs sign-in. First run: clientlens users add NAME --role admin"
        )
    keep_temporary_files_private()
    ensure_demo(get_store())
    launch_now()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a page's requests queue.
    try:
        server = waitress.create_server(
            create_app().server,
            host=host,
            port=port,
            threads=8,
            max_request_body_size=MAX_FILE_BYTES + 1,
            clear_untrusted_proxy_headers=False,  # The guard must see them, to refuse the request.
        )
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from None
    say(f"ClientLens is ready at http://{f'[{host}]' if ':' in host else host}:{port}")
    server.run()


def release() -> None:
    """Check a deployment's settings, and bring its database up to date."""
    from dashboard.deployment import check_deployment

    check_deployment()  # Opening the database migrates it.
    say("The settings are complete, and the database is up to date.")


def worker(
    processes: Annotated[int | None, typer.Option(help="By default, one for each core.", min=1)] = None,
) -> None:
    """Do a deployment's jobs, and help with other workers' runs."""
    from dashboard.deployment import check_deployment
    from dashboard.settings import Settings

    check_deployment()
    if not Settings().redis_url:
        raise InputError("A worker needs REDIS_URL. Without it, the web process starts its own jobs.")
    from dashboard.jobs.cluster import celery
    from dashboard.jobs.runner import load_analysis

    load_analysis()  # Once, rather than in each process at its first job.
    concurrency = [f"--concurrency={processes}"] if processes else []
    celery.worker_main(["--quiet", "worker", "--loglevel=INFO", "--without-heartbeat", *concurrency])
