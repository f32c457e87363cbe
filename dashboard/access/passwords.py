"""Passwords are kept only as salted scrypt hashes."""

from functools import cache

from werkzeug.security import check_password_hash, generate_password_hash

from pipeline.core.errors import InputError

SHORTEST = 12


def hash_password(password: str) -> str:
    if len(password) < SHORTEST:
        raise InputError(f"A password needs at least {SHORTEST} characters.", field="password")
    return generate_password_hash(password)


def is_right(password: str, hashed: str | None) -> bool:
    """It takes as long for an unknown user, so that timing does not reveal who has an account."""
    return check_password_hash(hashed or _dummy_hash(), password) and hashed is not None


@cache
def _dummy_hash() -> str:
    return generate_password_hash("")
