"""A book full of things to leak, and every request that a browser could make about it."""

import io
import json
import re
import zipfile
from datetime import date

import dash
from pypdf import PdfReader

from dashboard.app import create_app
from dashboard.links import sealed
from pipeline.intake.watch_list import Payee
from pipeline.services.admin import sign_ins
from pipeline.services.admin.policy import book_state, current_policy
from pipeline.services.admin.users import add_user
from pipeline.services.casework.cases import Entry
from pipeline.services.casework.corrections import Change, make_correction, of_party
from pipeline.services.casework.notes import log_call
from pipeline.services.casework.segments import save_selection
from pipeline.services.casework.watch_list import watch
from pipeline.services.jobs import enqueue
from pipeline.services.uploads.drafts import Drafts
from pipeline.store.catalogue import catalogue
from pipeline.store.kinds import NoteKind, Role, Step
from pipeline.store.records import Record, new_id
from pipeline.store.watch_list import watch_entries
from pipeline.views.client import ClientView
from pipeline.views.findings import client_findings
from pipeline.views.viewer import Viewer
from tests.books import casino_nights, day, decide, key_of, weekly_shop, write_statement
from tests.casework import review

PATTERNS = {"segment-name": ({"segment-name": 0}, "Text"), "setting": ({"setting": "worse_by"}, 2)}
FOLDS = ("months", "flows", "payees", "trading", "mix", "holdings", "year", "members")
ISIN = "GB00B03MLX29"
ACTIVITY_HEADER = "client_id,account,date,type,description,isin,security,quantity,price,amount,placed_by"
HOLDINGS_HEADER = "client_id,account,date,isin,security,quantity,price,value"
PORTFOLIO = [
    ("ZQ-7741", "Zarathand Trust", day(1), "Deposit", "From Q Zarathand", "", "", "", "", 7777, ""),
    ("ZQ-7741", "Zarathand Trust", day(2), "Buy", "Bought", ISIN, "Zarathand PLC", 100, 70, -7000, "Quillon"),
]
HELD = [
    ("ZQ-7741", "Zarathand Trust", day(278), ISIN, "Zarathand PLC", 100, 77.77, 7777),
    ("ZQ-7741", "Zarathand Trust", day(278), "", "Cash", "", "", 777),
]


def make_firm(desk, store, tmp_path):
    others = [f"N{number}" for number in range(12)]
    secret = [
        *casino_nights("ZQ-7741", [250, 252, 255]),
        ("ZQ-7741", day(5), -7777, "XQZV"),
        ("ZQ-7741", "never", -1, "XQZV"),
    ]
    rows = secret + [row for client in ["ZQ-7741", *others] for row in weekly_shop(client)]
    upload = desk.add_file(write_statement(tmp_path / "Zarathand.csv", rows))
    desk.add(PORTFOLIO, ACTIVITY_HEADER)
    desk.add(HELD, HOLDINGS_HEADER)
    table = [(client, f"Simulated {n}", "North", 10 + n + 900 * (n % 2)) for n, client in enumerate(others)]
    desk.add([("ZQ-7741", "Quillon Zarathand", "South", 7777), *table], "client_id,name,manager,aum")
    view = desk.run()
    key = key_of(view, "ZQ-7741")
    case = review(view, "ZQ-7741", Entry(Step.NOTE, "private remark"), by_hand=True)
    log_call(ClientView.open(view, key), NoteKind.CALL, "private remark", date.today(), date.today())
    correction = desk.correct("XQZV")
    (payment,) = view.records("SELECT row FROM transactions WHERE text = 'XQZV'")
    (casino,) = view.records("SELECT DISTINCT party_id FROM transactions WHERE text ILIKE '%casino%'")
    own = Change(label="Person", name="Zarathand junior")
    make_correction(view, of_party(ClientView.open(view, key), payment["row"], own))
    for role in Role:
        add_user(store, role, role, None, "North", "tester")
    watch(store, desk.id, [Payee("Xqzv Zarathand")], "tester")
    drafts = Drafts(store)
    content = io.BytesIO(b"client_id,date,amount\nZQ-7741,2025-01-20,-7777\n")
    with store.transaction() as session:
        product = next(iter(catalogue(session, desk.id)))
        (entry,) = watch_entries(session, desk.id)
    policy = current_policy(store, desk.id).revised({"worse_by": PATTERNS["setting"][1]})
    previewed = {
        "policy": policy.model_dump(mode="json"),
        "afresh": False,
        "book_state": book_state(store, desk.id),
    }
    return {
        "book": desk.id,
        "run": view.run.id,
        "client": key,
        "preview": enqueue(store, "preview", desk.id, "admin", run=view.run.id, **previewed).id,
        "upload": upload.id,
        "correction": correction.id,
        "row": payment["row"],
        "payee": sealed(casino["party_id"]),
        "product": product,
        "watched": entry.id,
        "case": case,
        "finding": json.dumps(client_findings(view, key)[0].reference),
        "from": "2025-01-01",
        "to": str(date.today()),
        "decision": decide(view, "ZQ-7741", reason="private remark").id,
        "selection": save_selection(store, desk.id, [key], "admin"),
        "draft": drafts.read(drafts.receive(content, "Zarathand.csv", Viewer("admin"), view.book)).id,
    }


def values_for(firm):
    """What a browser would send, by component id. A callback with a new input fails until it is listed here."""
    book, key = firm["book"], firm["client"]
    concern = {"client": key, "about": json.loads(firm["finding"])}
    decision = {"client": key, "product": firm["product"], "amends": None}
    scope, outcome = {"book": book, "run": firm["run"]}, {"kind": "Upheld", "decision": firm["decision"]}
    payment = {"client": key, "row": firm["row"]}
    new_one = {"entry": None, "login": None}
    nothing = """job-poll job-retry jobs-changed job-ended files-changed redraw worker-start as-of
        audit-event audit-actor audit-from audit-to
        decisions-answer decisions-review decisions-from decisions-to
        correction-name correction-into correction-splits
        payment-words payment-party payment-account payment-flow payment-least payment-most
        payment-year payment-from payment-to payment-sort
        check-answer risk-category risk-status risk-segment members-segment work-segment
        risk-detail risk-view
        work-show work-about work-detail book-currency settings-currency settings-locale
        book-name risk-manager work-manager
        case-manager case-driver-filter case-driver case-outcome review-driver manager-known rates-file"""
    pressed = """client-erase decision-replay analyse-pressed settings-save-pressed book-delete
        segment-find-pressed segment-tightest circle-sized circle-on-phone uploads-page reassign-open reassign-save
        merge-pressed account-move-pressed rate-save-pressed
        payee-page
        policy-preview policy-page runs-page merges-page movers-page"""
    return (
        dict.fromkeys(nothing.split())
        | dict.fromkeys(pressed.split(), 1)
        | {"risk-recalibrate": "threshold"}
        | dict.fromkeys(
            [
                "decision-page",
                "audit-page",
                "party-page",
                "payment-page",
                "check-page",
                "risk-page",
                "work-page",
                "case-page",
            ],
            (1, ""),
        )
        | dict.fromkeys(["scope", "place"], scope)
        | dict.fromkeys(["target-book", "data-book"], book)
        | dict.fromkeys(["client", "party-client", "circle-hovered", "client-search.value"], key)
        | dict.fromkeys(["client-search", "client-search-enter", "circle-search", "risk-search"], "quillon")
        | dict.fromkeys(
            [
                "policy-reason",
                "note-text",
                "review-text",
                "case-text",
                "decision-reason",
                "product-name",
                "settings-name",
            ],
            "Text",
        )
        | dict.fromkeys(["user-name", "manager-new", "user-password"], "someone else")
        | dict.fromkeys(["review-owner", "case-owner"], "admin")
        | dict.fromkeys(
            ["review-due", "review-until", "case-day", "case-due", "case-until", "report-last"], firm["to"]
        )
        | dict.fromkeys(["correction-open", "correction-subject"], payment)
        | dict.fromkeys(["note-open", "note-save"], outcome)
        | dict.fromkeys(["product-open", "product-save", "user-open", "user-save"], new_one)
        | {
            "tour-step": 0,
            "tour-go": "close",
            "demo-reset": True,
            "sample-add": book,
            "readmit": book,
            "readmit-id": "ZQ-7741",
            "analyse-book": scope,
            "policy-job": firm["preview"],
            "policy-save": True,
            "decision-shown": firm,
            "jobs-watched": {},
            "job-button": "Cancel",
            "url.pathname": "/",
            "url.search": f"?book={book}",
            "correction-label": "Travel",
            "correction-reach": "client",
            "correction-save": "wait",
            "party-search": "",
            "payee": firm["payee"],
            "decisions-search": "",
            "audit-client": key,
            "correction-undo": firm["correction"],
            "review-open": concern,
            "review-save": concern | {"step": "Closed", "outcome": "Explained"},
            "case-save": {
                "client": key,
                "case": firm["case"],
                "drawn": dict.fromkeys(["owner", "due", "driver"]),
            },
            "case-step": "Contact made",
            "case-corrects": None,
            "call-open": key,
            "call-save": key,
            "call-kind": "Call",
            "call-text": "Text",
            "call-day": firm["to"],
            "call-follow_up": firm["to"],
            "case-queue": "open",
            "report-first": firm["from"],
            "decision-open": decision,
            "decision-save": decision | {"choice": "Deferred"},
            "heatmap": {"points": [{"x": 1, "y": 1}]},
            "heatmap-view": "money",
            "explorer-setting": {"tab": "spending", "is_household": True},
            "activity-focus": {},
            "household": True,
            "holdings-page": 1,
            **{f"{name}-title": 1 for name in FOLDS},
            "asset-class-open": ISIN,
            "asset-class-save": ISIN,
            "asset-class-choice": "Other",
            "focus": {"category": "Uncategorised"},
            "draft-action": {"draft": firm["draft"], "field": "decimal", "value": "point"},
            "merge-duplicate": "N11",
            "merge-kept": "N10",
            "merge-undo": "N11",
            "account-client": "N1",
            "account-number": "12345678",
            "rate-currency": "EUR",
            "rate-forget": "EUR",
            "rate-value": 0.8,
            "upload-undo": {"upload": firm["upload"], "undone": True},
            "product-categories": ["Cafe"],
            "product-kinds": [],
            "product-risk-class": "4",
            "check-product": str(firm["product"]),
            "risk-sort": "-spend",
            "risk-selection": firm["selection"],
            "segment-features": ["aum"],
            "segment-count": "2",
            "segment-rename": 0,
            "circle-view": "density",
            "circle": {"points": [{"customdata": key}]},
            "circle-lassoed": [key],
            "user-role": "manager",
            "user-email": "someone@firm.example",
            "watch-book": book,
            "watch-page": (1, ""),
            "watch-search": "",
            "watch-add": True,
            "watch-name": "Darren Cole",
            "watch-number": "",
            "watch-file.contents": "data:text/csv;base64,QXBleCBSZWNvdmVyeQo=",
            "watch-file.filename": "list.csv",
            "watch-offer": {"book": book, "name": "", "number": "44556677"},
            "watch-dismiss": {"book": book, "name": "Apex Roofing", "number": ""},
            "watch-remove": firm["watched"],
            "work-list": "protect",
        }
    )


def request_for(name, entry, values):
    """As from a page that has just been drawn."""
    values = {"drawing": new_id()} | values

    def dependency(each):
        if each["id"].startswith("{"):
            own, value = PATTERNS.get(next(iter(json.loads(each["id"]))), (None, None))
            return (
                [
                    {
                        "id": own,
                        "property": each["property"],
                        "value": own if each["property"] == "id" else value,
                    }
                ]
                if own
                else []
            )
        full = f"{each['id']}.{each['property']}"
        return each | {"value": values[full] if full in values else values[each["id"]]}

    outputs = [
        dict(zip(("id", "property"), part.rsplit(".", 1), strict=False))
        for part in name.strip(".").split("...")
    ]
    return {
        "output": name,
        "outputs": [] if entry["no_output"] else outputs if name.startswith("..") else outputs[0],
        "inputs": [dependency(each) for each in entry["inputs"]],
        "state": [dependency(each) for each in entry["state"]],
        "changedPropIds": [],
    }


def signed_in(store, role):
    web = create_app().server.test_client()
    if role:
        with web.session_transaction() as session:
            session["token"] = sign_ins.start_session(store, sign_ins.find_user(store, role), "test")
    return web


def server_callbacks(web):
    web.get("/")  # Dash gathers its callbacks on the first request that it is given.
    create_app()._setup_server()
    return {name: entry for name, entry in create_app().callback_map.items() if "callback" in entry}


def page_requests(web, firm, more=""):
    """Each page's path, with the request that draws it, for every tab."""
    router = next(name for name in server_callbacks(web) if "_pages_content" in name)
    for page in dash.page_registry.values():
        is_client = page["module"] == "Client"
        path = re.sub(r"<(\w+)>", lambda part: str(firm[part[1]]), page["path_template"] or page["path"])
        tabs = (
            [
                "tab=portfolio",
                "tab=spending",
                "tab=transactions",
                "show=household",
                "tab=products",
                "tab=profile",
                "tab=timeline",
                f"decision={firm['decision']}",
            ]
            if is_client
            else ["tab=policy", "tab=outcomes"]
        )
        for tab in ("", *tabs):
            values = {
                "_pages_location.pathname": path,
                "_pages_location.search": f"?book={firm['book']}&{tab}{more}",
                "redraw": None,
            }
            yield path, request_for(router, create_app().callback_map[router], values)


def routes():
    """The endpoint, method and path of each, in every format."""
    rules = create_app().server.url_map
    for rule in rules.iter_rules():
        method = "POST" if "POST" in rule.methods else "GET"
        for extension in ("csv", "xlsx") if rule.arguments else ("",):
            yield (
                rule.endpoint,
                method,
                rules.bind("").build(rule.endpoint, dict.fromkeys(rule.arguments, extension), method),
            )


def as_text(response):
    """With a spreadsheet unpacked, and a PDF's pages read."""
    return f"{response.headers} {_unpacked(response.data)}"


def _unpacked(content):
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return " ".join(_unpacked(archive.read(name)) for name in archive.namelist())
    if content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    return re.sub(
        r' (r|ref)="[A-Z\d:]+"', "", content.decode("latin-1")
    )  # A cell's address can look like an id.


def records(store):
    passing = ("audit", "audit_head", "sign_ins", "selections", "presses", "looks")
    with store.engine.connect() as connection:
        return {
            name: sorted(map(str, connection.execute(table.select())))
            for name, table in Record.metadata.tables.items()
            if name not in passing
        }
