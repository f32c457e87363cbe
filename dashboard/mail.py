"""Send mail through the firm's own SMTP server."""

import smtplib
import ssl
from contextlib import closing, suppress
from email.message import EmailMessage

from dashboard.links import whole_number
from dashboard.settings import Settings
from pipeline.core.errors import InputError
from pipeline.services.casework.digests import Refused

PORTS = {"starttls": 587, "tls": 465, "none": 25}
LAST_PORT = 65535
TIMEOUT_SECONDS = 30


class Unusable(Exception):
    """The server would take nobody's message. Trying again for each could get the account locked."""


class MailServer:
    def __init__(self, settings: Settings) -> None:
        if not (settings.clientlens_smtp_host and settings.clientlens_smtp_from):
            raise InputError(
                "Set CLIENTLENS_SMTP_HOST and CLIENTLENS_SMTP_FROM, or write the messages with --out DIR."
            )
        self._host, self._security = settings.clientlens_smtp_host, settings.clientlens_smtp_security.lower()
        if self._security not in PORTS:
            raise InputError(f"CLIENTLENS_SMTP_SECURITY is one of {', '.join(PORTS)}.")
        self._port = whole_number(settings.clientlens_smtp_port or PORTS[self._security]) or 0
        if not 0 < self._port <= LAST_PORT:
            raise InputError(f"CLIENTLENS_SMTP_PORT is a number from 1 to {LAST_PORT}.")
        self._user, self._password = settings.clientlens_smtp_user, settings.clientlens_smtp_password
        if bool(self._user) != bool(self._password):
            raise InputError("Set both CLIENTLENS_SMTP_USER and CLIENTLENS_SMTP_PASSWORD, or neither.")
        if self._password and self._security == "none":
            raise InputError("A password is never sent in plain text. Set CLIENTLENS_SMTP_SECURITY=starttls.")
        if self._password and not f"{self._user}{self._password.get_secret_value()}".isascii():
            raise InputError(
                "CLIENTLENS_SMTP_USER and CLIENTLENS_SMTP_PASSWORD can hold only ASCII characters."
            )
        try:
            self._tls = ssl.create_default_context(cafile=settings.clientlens_smtp_ca_file)
        except OSError:
            raise InputError("CLIENTLENS_SMTP_CA_FILE is not a readable file of PEM certificates.") from None

    def send(self, message: EmailMessage) -> None:
        """On a connection of its own, since a server that refuses one message may also hang up."""
        try:
            with closing(self._connect()) as smtp:
                self._start(smtp)
                smtp.send_message(message)
                with suppress(OSError):  # The message has been accepted, even if quitting fails.
                    smtp.quit()
        except OSError as error:
            raise Refused(_reason(error)) from None

    def _connect(self) -> smtplib.SMTP:
        try:
            if self._security == "tls":
                return smtplib.SMTP_SSL(self._host, self._port, timeout=TIMEOUT_SECONDS, context=self._tls)
            return smtplib.SMTP(self._host, self._port, timeout=TIMEOUT_SECONDS)
        except smtplib.SMTPConnectError:
            raise  # It is there, but busy.
        except (OSError, UnicodeError) as error:
            raise Unusable(_reason(error)) from None

    def _start(self, smtp: smtplib.SMTP) -> None:
        try:
            if self._security == "starttls":
                smtp.starttls(context=self._tls)  # Raises if the server does not offer it.
            if self._user and self._password:
                smtp.login(self._user, self._password.get_secret_value())
        except OSError as error:
            raise Unusable(_reason(error)) from None


def _reason(error: Exception) -> str:
    """A server's reply is given by its code alone, since its words can repeat the password."""
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"the mail server’s certificate was not accepted ({error.verify_message}). "
                "For a firm’s own authority, set CLIENTLENS_SMTP_CA_FILE"
            )
        case smtplib.SMTPAuthenticationError():
            return f"the mail server refused CLIENTLENS_SMTP_USER or its password (code {error.smtp_code})"
        case smtplib.SMTPRecipientsRefused():
            return f"the mail server refused the address (code {next(iter(error.recipients.values()))[0]})"
        case smtplib.SMTPSenderRefused():
            return f"the mail server refused the sender (code {error.smtp_code})"
        case smtplib.SMTPResponseException():
            return f"the mail server refused the message (code {error.smtp_code})"
    return f"the mail server could not be used ({str(error).rstrip('.')})"
