"""Start the dashboard."""

from typing import Annotated

import typer

from dashboard.commands.console import say
from pipeline.errors import InputError


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="The port to listen on.", min=1, max=65535)] = 8050,
) -> None:
    """Start the dashboard."""
    import logging

    import waitress

    from dashboard.access.guard import sign_in_is_required
    from dashboard.access.loopback import is_loopback
    from dashboard.app import create_app
    from dashboard.demo import ensure_demo
    from pipeline.intake import MAX_FILE_BYTES

    if not (is_loopback(host) or sign_in_is_required()):
        raise InputError(
            f"Listening on {host} needs sign-in. First run: clientlens users add NAME --role admin"
        )
    ensure_demo()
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
