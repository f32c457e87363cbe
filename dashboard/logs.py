"""Log failures without client data."""

import logging
import traceback

UNEXPECTED = "Something went wrong inside ClientLens. Try again; if it repeats, the server’s log shows where."

logger = logging.getLogger("clientlens")


def log_failure(error: BaseException) -> None:
    """Log where an error arose. Its message is left out, since libraries quote the values that they fail on."""
    logger.error("%s\n%s", type(error).__qualname__, "".join(traceback.format_tb(error.__traceback__)))
