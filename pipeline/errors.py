"""The error that users are meant to read."""


class InputError(Exception):
    """Something the user can put right. The message names the cause and the remedy.

    It may quote the user's data, so it is shown and never logged.
    """
