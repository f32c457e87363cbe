"""The report's figures, against a count made from the script of what was done."""

from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta
from itertools import product
from statistics import median

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader
from sqlalchemy import update

from dashboard.reports.board import report_files
from dashboard.reports.board_tables import book_tables, group_tables, headline
from pipeline.concerns.products import Choice
from pipeline.core.periods import Period
from pipeline.store.kinds import Driver, Outcome, Step
from pipeline.store.records import Decision, Run
from pipeline.views.board_report import board_report
from pipeline.views.small_groups import as_ranges, pooled, to_hide
from tests.books import casino_nights, decide, weekly_shop
from tests.casework import NEXT_MONTH, TODAY, add, let_pass, review

CLIENTS = [f"ZQ{number:02}" for number in range(72)]
MANAGERS = dict(zip(CLIENTS, ["North", "=South"] * 30 + ["East"] * 10 + ["Tiny"] * 2, strict=True))
AGES = {client: 80 if number % 3 == 0 else 50 for number, client in enumerate(CLIENTS)}
FLAGGED = set(CLIENTS[::4])
# Days ago. The period is the last 30 days, and the one before is the 30 before those.
NOW, BEFORE = range(30), range(30, 60)
OUTCOMES = {
    Outcome.SUPPORTED: "Concerns confirmed",
    Outcome.EXPLAINED: "Concerns explained",
    Outcome.NOT_REACHED: None,
}


def live_through(desk, store):
    """Returns the script: for each client with a concern, how many days ago each thing happened."""
    random, script = np.random.default_rng(3), {}
    table = [
        (each, f"Quillon {each}", MANAGERS[each], AGES[each], "Y" if each in FLAGGED else "N")
        for each in CLIENTS
    ]
    desk.add(table, "client_id,name,manager,Age,Vulnerable")
    desk.add([row for client in CLIENTS for row in weekly_shop(client)])
    for number, client in enumerate(CLIENTS):
        if number % 6 != 5:
            raised = random.choice([55, 28])
            opened = raised - random.integers(4)
            script[client] = {
                "raised": raised,
                "opened": opened if random.random() < 0.9 else -1,
                "contacted": opened - random.integers(6) if random.random() < 0.8 else -1,
                "closed": opened - random.integers(6, 45),
                "outcome": list(OUTCOMES)[random.integers(3)],
                "driver": Driver.HEALTH if random.random() < 0.2 else None,
                "choice": random.choice([Choice.OFFERED, Choice.WITHHELD]),
            }
            if script[client]["opened"] < 0:
                script[client] |= {"contacted": -1, "closed": -1, "driver": None}

    opened, view = {}, None
    for ago in range(59, -1, -1):
        let_pass(store, 1)
        today = {
            step: [client for client, own in script.items() if own[step] == ago]
            for step in ("raised", "opened", "contacted", "closed")
        }
        if today["raised"]:
            desk.add([row for client in today["raised"] for row in casino_nights(client, [250, 252, 255])])
        if today["raised"] or ago == 10:  # A further run raises nothing twice.
            view = desk.run()
            for client in today["raised"]:
                decide(view, client, choice=Choice(script[client]["choice"]), reason="Asked.")
            moment = datetime.combine(TODAY - timedelta(days=ago), time(12))
            with store.transaction() as session:
                session.execute(update(Run).filter_by(id=view.run.id).values(created_at=moment))
                session.execute(update(Decision).filter_by(run_id=view.run.id).values(created_at=moment))
        for client in today["opened"]:
            opened[client] = review(view, client, driver=script[client]["driver"])
        for client in today["contacted"]:
            add(view, client, opened[client], Step.CONTACT, "Quillon called.")
        for client in today["closed"]:
            add(
                view, client, opened[client], Step.CLOSED, outcome=script[client]["outcome"], until=NEXT_MONTH
            )
    return script


def counted(script, clients, days):
    counts, waits = Counter(), []
    for own in (script[client] for client in clients if client in script):
        due, is_open = own["opened"] - 7, own["closed"] < days[0] <= own["opened"]
        counts["Concerns raised", "All"] += own["raised"] in days
        counts["Concerns raised", "Heavy gambling"] += own["raised"] in days
        counts["Concerns raised and left with no case", "All"] += (
            own["raised"] in days and own["opened"] < days[0]
        )
        counts["Decisions recorded", "All"] += own["raised"] in days
        counts["Decisions against the answer", "All"] += own["raised"] in days and own["choice"] == "Offered"
        counts["Cases opened", "All"] += own["opened"] in days
        counts["Cases opened", "Health"] += own["opened"] in days and bool(own["driver"])
        counts["Cases open at the end", "All"] += is_open
        counts["Cases overdue at the end", "All"] += is_open and due > days[0]
        if own["opened"] in days and own["contacted"] >= days[0]:
            waits.append(own["opened"] - own["contacted"])
        if own["closed"] in days:
            counts.update([("Cases closed", "All"), ("Cases closed", own["outcome"])])
            counts["Cases closed after their due date", "All"] += own["closed"] < due
            if verdict := OUTCOMES[own["outcome"]]:
                if own["outcome"] == Outcome.EXPLAINED and own["closed"] > 30:
                    verdict = "Concerns explained, but since back"
                counts.update([(verdict, "All"), (verdict, "Heavy gambling")])
    counts["Cases opened and contacted", "All"] = len(waits)
    counts["Median days to first contact", "All"] = median(waits) if waits else None
    return counts


def test_the_report_agrees_with_an_independent_count_and_names_nobody(desk, store, clientlens, tmp_path):
    script = live_through(desk, store)
    dates = ["--from", TODAY - timedelta(days=29), "--to", TODAY]
    result = clientlens("report", "--book", "Test book", *dates, "--out", tmp_path / "out")
    pdf, workbook = sorted((tmp_path / "out").iterdir())
    assert result.exit_code == 0 and (pdf.suffix, workbook.suffix) == (".pdf", ".xlsx")

    groups = defaultdict(list)
    for client in CLIENTS:
        is_vulnerable = client in FLAGGED or script.get(client, {}).get("driver")
        groups["Vulnerable clients" if is_vulnerable else "Other clients"].append(client)
        groups["75 and over" if AGES[client] == 80 else "45 to 59"].append(client)
        groups[
            "Smaller groups together" if MANAGERS[client] in ("East", "Tiny") else MANAGERS[client]
        ].append(client)
    sheets, compared, ranges = openpyxl.load_workbook(workbook), 0, 0
    rows = [(None, len(CLIENTS), *row) for row in list(sheets["Whole book"].values)[1:]]
    rows += [row for by in ("vulnerability", "age", "manager") for row in list(sheets[f"By {by}"].values)[1:]]
    for group, size, measure, detail, *figures in rows:
        clients = groups[group] if group else CLIENTS
        assert size == len(clients)
        for figure, days in zip(figures, (NOW, BEFORE), strict=True):
            if figure == "Hidden":
                assert group and "Median" in measure
            elif isinstance(figure, str):
                least, most = map(int, figure.split("–"))
                exact = counted(script, clients, days)[measure, detail]
                assert group and (least <= exact <= most or detail == "None recorded")
                ranges += 1
            elif detail != "None recorded":
                compared += bool(figure)
                assert figure == counted(script, clients, days)[measure, detail], (group, measure, detail)
                assert not (group and "Median" not in measure and figure in range(1, 5))
    assert compared > 120 and ranges > 10

    whole = counted(script, CLIENTS, NOW)
    text = " ".join(page.extract_text() for page in PdfReader(pdf).pages)
    assert (
        f"{whole['Concerns raised', 'All']} concerns raised, {whole['Cases opened', 'All']} cases opened"
        in text
    )
    assert f"72 clients, {len(groups['Vulnerable clients'])} (" in text
    everything = text + str([list(sheet.values) for sheet in sheets])
    assert not [word for word in ("ZQ", "Quillon", "Tiny") if word in everything]

    clientlens("export", "--out", tmp_path / "out")
    assert len(pd.read_csv(tmp_path / "out/cases.csv")) == sum(own["opened"] >= 0 for own in script.values())


def test_a_new_books_report_has_no_empty_table_row_or_column(desk):
    desk.add([row for client in CLIENTS[:12] for row in weekly_shop(client)])
    desk.add([row for client in CLIENTS[:12] for row in casino_nights(client, [250, 252, 255])])
    desk.add([(client, MANAGERS[client]) for client in CLIENTS[:12]], "client_id,manager")
    view, recent = desk.run(), Period.three_months_to(TODAY)

    def tables(period):
        report = board_report(view, period)
        assert all(report_files(view, period).values())
        shown = (*book_tables(report), *group_tables(report))
        return headline(report), {each.title: [each.columns, *each.rows] for each in shown}

    words, shown = tables(recent)
    assert words == "12 concerns raised, and no cases"
    assert shown == {
        "The whole book": [
            ["Measure", "This period"],
            ["Concerns raised", "12"],
            ["Concerns raised and left with no case", "12"],
        ],
        "Concerns by kind": [["Kind", "Raised"], ["Heavy gambling", "12"]],
        "By manager": [["Manager", "Clients", "Concerns raised"], ["=South", "6", "6"], ["North", "6", "6"]],
    }
    assert tables(recent.before) == ("No concerns raised, and no cases", {})

    review(view, CLIENTS[0])  # One case could only be "0–4" for each manager.
    _, with_a_case = tables(recent)
    assert ["Cases opened", "1"] in with_a_case["The whole book"]
    assert with_a_case["By manager"] == shown["By manager"]


def test_a_bad_period_or_a_tiny_book_is_refused_and_writes_nothing(desk, clientlens, tmp_path):
    desk.add(weekly_shop("A"))
    desk.run()
    refusals = {
        "last day": ["--from", "2025-03-02", "--to", "2025-03-01"],
        "first day": ["--from", NEXT_MONTH, "--to", NEXT_MONTH],
        "at least 5 clients": [],
    }
    for words, dates in refusals.items():
        result = clientlens("report", "--out", tmp_path / "out", *dates)
        assert result.exit_code == 2 and words in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("period", "before"),
    [
        ("2026-04-01 2026-06-30", "2026-01-01 2026-03-31"),
        ("2024-03-01 2024-03-31", "2024-02-01 2024-02-29"),
        ("2026-01-10 2026-01-19", "2025-12-31 2026-01-09"),
    ],
)
def test_the_period_before_has_as_many_months_or_days(period, before):
    period, before = (Period(*map(date.fromisoformat, each.split())) for each in (period, before))
    assert period.before == before


@given(st.lists(st.integers(0, 12), min_size=2, max_size=6))
def test_no_small_group_is_shown_or_can_be_worked_out(sizes):
    counts = {f"Group {number}": size for number, size in enumerate(sizes)}
    members = pd.Series([name for name, size in counts.items() for _ in range(size)], dtype="str")
    merged = pooled(members)
    assert (merged.value_counts() >= 5).all() and len(merged) in (0, len(members))

    hidden = to_hide(counts)
    assert all(size == 0 or size >= 5 for name, size in counts.items() if name not in hidden)
    assert not hidden or hidden == set(counts) or (len(hidden) > 1 and sum(map(counts.get, hidden)) >= 5)


@given(st.lists(st.integers(0, 30), min_size=2, max_size=4).filter(any))
def test_ranges_and_their_total_leave_every_count_in_doubt(counts):
    ranges = list(as_ranges(dict(enumerate(counts))).values())
    assert all(least <= count <= most for count, (least, most) in zip(counts, ranges, strict=True))
    choices = product(*(range(least, most + 1) for least, most in ranges))
    possible = [each for each in choices if sum(each) == sum(counts)]
    assert all(len(set(values)) > 1 for values in zip(*possible, strict=True))
