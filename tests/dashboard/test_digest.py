"""The digest, against a real SMTP server on loopback."""

import re
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from pipeline.services.admin.users import add_user, change_user
from pipeline.services.casework.digests import deliver_digests
from pipeline.services.casework.notes import log_call
from pipeline.store.kinds import NoteKind, Role, Step
from pipeline.views.held_data import held_tables
from tests.books import casino_nights, weekly_shop
from tests.casework import NEXT_MONTH, TODAY, add, client_of, let_pass, review
from tests.copies import filled_once

PASSWORD = "correct horse battery"
EVERYONE = {"checker", "north", "south"}


class Inbox:
    def __init__(self):
        self.messages, self.refuses, self.logins = [], {}, 0

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refuses.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.refuses.get("DATA", "250 OK")

    def authenticate(self, server, session, envelope, mechanism, given):
        self.logins += 1
        is_right = given.password.decode() == PASSWORD
        echo = None if is_right else f"535 Not {given.password.decode()}"
        return AuthResult(success=is_right, handled=False, message=echo)

    def take(self):
        """By person, the lines that count something."""
        taken, self.messages = self.messages, []
        found = {each["To"].split("@")[0]: counts(each) for each in taken}
        assert len(found) == len(taken)
        return found


def counts(message):
    return re.findall(r"^\d[^\r\n]+", message.get_content(), re.MULTILINE)


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    for name, host in (
        ("ours", "IP:127.0.0.1"),
        ("untrusted", "IP:127.0.0.1"),
        ("misnamed", "DNS:mock.invalid"),
    ):
        request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={name} -addext subjectAltName={host}"
        files = ["-keyout", folder / f"{name}.key", "-out", folder / f"{name}.pem"]
        subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
    trusted = [(folder / f"{name}.pem").read_text() for name in ("ours", "misnamed")]
    (folder / "trusted.pem").write_text("".join(trusted))
    return folder


@pytest.fixture
def serve(certificates, monkeypatch):
    """Starts a server, and names it in the environment."""
    started = []

    def start(certificate="ours", security="starttls"):
        inbox, options = Inbox(), {"auth_require_tls": security == "starttls" and bool(certificate)}
        if certificate:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            context.load_cert_chain(certificates / f"{certificate}.pem", certificates / f"{certificate}.key")
            options["tls_context" if security == "starttls" else "ssl_context"] = context
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        server = Controller(
            inbox, "127.0.0.1", port, authenticator=inbox.authenticate, ready_timeout=60, **options
        )
        server.start()
        started.append(server)
        settings = {"HOST": "127.0.0.1", "PORT": port, "SECURITY": security, "FROM": "lens@firm.example"}
        settings |= {"USER": "lens", "PASSWORD": PASSWORD, "CA_FILE": certificates / "trusted.pem"}
        for name, value in settings.items():
            monkeypatch.setenv(f"CLIENTLENS_SMTP_{name}", str(value))
        return inbox

    yield start
    for server in started:
        server.stop()


@pytest.fixture(autouse=True)
def address(monkeypatch):
    monkeypatch.setenv("CLIENTLENS_URL", "https://lens.firm.example/")


@pytest.fixture
@filled_once
def view(desk, store):
    """North has two clients with a concern, South has one, and West has none."""
    clients = {"ZED-A": "North", "ZED-B": "North", "ZED-C": "South", "ZED-D": "West"}
    rows = [row for client in clients for row in weekly_shop(client)]
    desk.add(
        rows + [row for client in list(clients)[:3] for row in casino_nights(client, range(4, 280, 7), 100)]
    )
    desk.add(
        [(id, f"Quentin {id[-1]}", manager) for id, manager in clients.items()], "client_id,name,manager"
    )
    for name in ("North", "South", "West"):
        add_user(store, name, Role.MANAGER, None, None, "tester", f"{name.lower()}@firm.example")
    add_user(store, "Checker", Role.COMPLIANCE, None, None, "tester", "checker@firm.example")
    return desk.run()


def test_each_person_is_told_their_own_news_once_in_counts_and_links(view, desk, store, serve, clientlens):
    inbox = serve()

    def digest():
        assert clientlens("digest", "--book", "Test book").exit_code == 0
        for message in inbox.messages:
            assert not re.search("ZED|Quentin|Test book|£|(?i:casino|gambling)", message.as_string())
            links = re.findall(r"http\S+", message.get_content())
            assert links and all(each.startswith("https://lens.firm.example/") for each in links)
            assert all(f"?book={desk.id}&" in each for each in links)
        return inbox.take()

    assert digest() == {
        "checker": ["3 clients with a new concern"],
        "north": ["2 clients with a new concern"],
        "south": ["1 client with a new concern"],
    }
    assert digest() == {}

    case = review(view, "ZED-A")
    assert digest() == {}
    add(view, "ZED-A", case, Step.ESCALATED)
    assert digest() == {name: ["1 client with an escalated case"] for name in ("checker", "north")}
    let_pass(store, 8)
    change_user(store, "Checker", "tester", disabled=True)
    assert digest() == {"north": ["1 client with an overdue case"]}

    stakes, fridays = {"ZED-A": 300, "ZED-B": 100, "ZED-C": 300, "ZED-D": 0}, range(284, 312, 7)
    rows = [row for client in stakes for row in weekly_shop(client, days=fridays)]
    desk.add(
        rows + [row for id, stake in stakes.items() if stake for row in casino_nights(id, fridays, stake)]
    )
    desk.run()
    assert digest() == {
        "north": ["1 client with a concern that is worse since it was last dealt with"],
        "south": ["1 client with a concern that is worse, and still has no case"],
    }
    assert digest() == {}


def test_a_follow_up_is_told_once_when_it_falls_due_and_again_if_a_later_call_sets_another(
    view, serve, clientlens
):
    inbox, client = serve(), client_of(view, "ZED-D")
    told = {name: ["1 client with a new reason to get in touch"] for name in ("checker", "west")}

    def digest():
        assert clientlens("digest").exit_code == 0
        assert not any("xylophone" in message.as_string() for message in inbox.messages)
        return inbox.take()

    digest()
    log_call(client_of(view, "ZED-C"), NoteKind.CALL, "Not due yet.", TODAY, NEXT_MONTH)
    assert digest() == {}
    log_call(client, NoteKind.CALL, "Spoke of a xylophone.", TODAY - timedelta(9), TODAY)
    assert [digest(), digest()] == [told, {}]
    log_call(client, NoteKind.NO_ANSWER, "", TODAY - timedelta(1), TODAY)
    assert [digest(), digest()] == [told, {}]


def test_a_refusal_loses_nothing_and_stops_nobody_else(view, serve, clientlens):
    inbox = serve(security="tls")
    inbox.refuses = {"DATA": "451 Later"}
    assert clientlens("digest").exit_code == 1 and inbox.take().keys() == EVERYONE
    inbox.refuses = {"checker@firm.example": "421 Closing", "north@firm.example": "550 No such user"}
    result = clientlens("digest")
    assert result.exit_code == 1 and "Not sent to North" in result.stderr and "550" in result.stderr
    assert inbox.take().keys() == {"south"}
    inbox.refuses = {}
    assert clientlens("digest").exit_code == 0 and inbox.take().keys() == {"checker", "north"}


def test_nothing_goes_to_a_server_that_is_not_trusted(view, serve, clientlens, monkeypatch):
    for certificate, security, why in [
        ("untrusted", "starttls", "self-signed"),
        ("untrusted", "tls", "self-signed"),
        ("misnamed", "starttls", "mismatch"),
        (None, "starttls", "STARTTLS"),
    ]:
        inbox, result = serve(certificate, security), clientlens("digest")
        assert result.exit_code == 1 and why in result.stderr
        assert not inbox.messages and not inbox.logins

    inbox = serve()
    for name, value, code in [
        ("PASSWORD", "wrong horse", 1),
        ("PASSWORD", "hörse", 2),
        ("PASSWORD", "", 2),
        ("SECURITY", "none", 2),
        ("SECURITY", "maybe", 2),
        ("PORT", "smtp", 2),
        ("CA_FILE", __file__, 2),
        ("FROM", "nobody", 2),
        ("HOST", "", 2),
    ]:
        with monkeypatch.context() as patch:
            patch.setenv(f"CLIENTLENS_SMTP_{name}", value)
            result = clientlens("digest")
        assert result.exit_code == code and "CLIENTLENS_SMTP_" in result.stderr and "rse" not in result.output
    assert not inbox.messages

    inbox = serve(None, "none")
    monkeypatch.delenv("CLIENTLENS_SMTP_USER")
    monkeypatch.delenv("CLIENTLENS_SMTP_PASSWORD")
    assert clientlens("digest").exit_code == 0 and inbox.take().keys() == EVERYONE


def test_two_calls_at_once_send_nothing_twice(view, store):
    sent = []
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: list(deliver_digests(store, None, sent.append, True, "tester")), range(2)))
    assert sorted(each.user.login for each in sent) == sorted(EVERYONE)


def test_a_folder_gets_each_message_once_and_holds_no_mail_back(view, serve, clientlens, tmp_path):
    assert clientlens("users", "change", "South", "--email", "a@b.example, c@d.example").exit_code == 2
    clientlens("users", "change", "South", "--email", "")
    for _ in range(2):
        result = clientlens("digest", "--out", tmp_path / "out")
        assert result.exit_code == 0 and "South has news, but no email address" in result.stderr
    written = [message_from_bytes(path.read_bytes()) for path in (tmp_path / "out").iterdir()]
    assert sorted(each["To"] for each in written) == ["checker@firm.example", "north@firm.example"]

    clientlens("users", "change", "South", "--email", " south@firm.example ")
    inbox = serve()
    assert clientlens("digest").exit_code == 0 and inbox.take().keys() == EVERYONE


def test_what_was_told_follows_a_merge_and_goes_with_its_client(view, desk, serve, clientlens):
    inbox = serve()
    clientlens("digest")
    assert inbox.take().keys() == EVERYONE
    assert set(held_tables(client_of(view, "ZED-C"))["digest_entries"].login) == {"checker", "south"}
    for command in (
        ["merge", "ZED-A", "--into", "ZED-D", "--yes"],
        ["unmerge", "ZED-A"],
        ["erase", "ZED-C", "--yes"],
    ):
        assert clientlens(*command).exit_code == 0
        assert clientlens("digest").exit_code == 0
        assert inbox.take().keys() <= ({"west"} if "merge" in command else set())
    with desk.store.engine.connect() as connection:
        assert "south" not in connection.exec_driver_sql("SELECT login FROM digest_entries").scalars().all()
