"""A book's locale, which decides how dates and numbers are written, and on what paper. Words stay English."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pipeline.core.errors import InputError

DEFAULT_LOCALE = "en_GB"
_BY_CURRENCY = {
    "GBP": "en_GB", "USD": "en_US", "EUR": "en_150", "AUD": "en_AU", "CAD": "en_CA", "CHF": "en_CH",
    "HKD": "en_HK", "INR": "en_IN", "NZD": "en_NZ", "SGD": "en_SG", "ZAR": "en_ZA",
}  # fmt: skip
LOCALES = (*_BY_CURRENCY.values(), "en_DE", "en_DK", "en_FR", "en_IE", "en_NL", "en_SE")
LETTER_PAPER = ("en_US", "en_CA")

# That of the book in hand. Each thread has its own, so a request or a worker sets it before it writes anything.
LOCALE = ContextVar("locale", default=DEFAULT_LOCALE)


def locale_for(currency: str | None) -> str:
    return _BY_CURRENCY.get(currency or "", DEFAULT_LOCALE)


def checked_locale(name: str | None) -> str | None:
    if not name:
        return None
    for locale in LOCALES:
        if locale.casefold() == name.replace("-", "_").casefold():
            return locale
    raise InputError(f"“{name}” is not a locale that a book can have. Use one of {', '.join(LOCALES)}.")


@contextmanager
def in_locale(locale: str) -> Iterator[None]:
    token = LOCALE.set(locale)
    try:
        yield
    finally:
        LOCALE.reset(token)
