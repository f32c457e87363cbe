"""Reports as CRMs and pivot tables lay them out. The people are invented, and the layouts model-written."""

import pytest

DANA, FELIX = "Dana Whitlock", "Felix Arden"
NAMES = ["Ann Lee", "Bob Roy", "Cy Fox", "Di Orr", "Ed Poe"]
ASSETS = [1200, 850, 3400, 620, 410]
ROWS = [f"C{n},{name},{assets}" for n, (name, assets) in enumerate(zip(NAMES, ASSETS, strict=True), start=1)]


def report(header, heading="", first="{row}", rest="", closing="", footer=""):
    lines = [header]
    for who, own in ((DANA, slice(3)), (FELIX, slice(3, 5))):
        group = {"who": who, "count": len(ROWS[own]), "sum": sum(ASSETS[own])}
        lines.append(heading.format(**group))
        for n, row in enumerate(ROWS[own]):
            key, name, assets = row.split(",")
            form = rest if n and rest else first
            lines.append(
                form.format(row=row, named=f"{name},{assets}", named_first=f"{name},{key},{assets}", **group)
            )
        lines.append(closing.format(**group))
    return "\n".join(filter(None, [*lines, footer])) + "\n"


PLAIN = "Client ID,Name,AUM"
ONCE = {"first": "{who},{row}", "rest": ",{row}"}
REPORTS = {
    "sum and count rows": report(
        "Clients by Advisor\n,Account Owner ↑,,Account Number,Account Name,Total AUM",
        first=",{who},,{row}",
        rest=",,,{row}",
        closing=",Subtotal,Sum,,,{sum}\n,,Max,,,3400\n,,Count,{count},,",
        footer=",Total,Sum,,,6480\n,,Count,5,,\n,Confidential Information - Do Not Distribute,,,,",
    ),
    "counted headings": report(
        PLAIN,
        "Account Owner: {who} ({count} records),,",
        closing=",,{sum}",
        footer="Grand Totals (5 records),,",
    ),
    "labelled headings": report(
        PLAIN, "Adviser: {who},,", closing="Total for {who},,{sum}\nCount: {count},,"
    ),
    "label and name apart": report(PLAIN, "Servicing Advisor:,{who},", closing="{count} clients,,{sum}"),
    "bare headings": report(PLAIN, "{who},,", closing="Total {who},,{sum}\nPage 1 of 2,,"),
    "bare headings and no totals": report(PLAIN, "{who},,", footer="Printed on 1 May 2025,,"),
    "bare headings and no ids": report("Name,AUM", "{who},", "{named}", closing="Subtotal,{sum}"),
    "a header under each heading": report(
        "", "Adviser: {who},,\n" + PLAIN, closing="Number of clients,{count},"
    ),
    "a header under each bare heading": report("", "{who},,\n" + PLAIN),
    "headings with figures": report(PLAIN, "{who},,{sum}"),
    "labelled headings with figures": report(PLAIN, "Adviser: {who},{count} clients,{sum}"),
    "totals named after a column": report(
        PLAIN, "Adviser: {who},,", closing="Total AUM,,{sum}\nAverage AUM,,9"
    ),
    "footers in two cells": report(
        f"{PLAIN},Adviser",
        first="{row},{who}",
        footer="Report run by,Ida Moss,,\nSource,Back office,,\nTotal clients,5,,",
    ),
    "a count before its label": report(
        "Name,Client ID,AUM", "{who},,", "{named_first}", closing="{count},Count,"
    ),
    "written once, with its subtotal": report(
        f"{PLAIN},Adviser", "", "{row},{who}", "{row},", ",,{sum},Subtotal"
    ),
    "two levels of heading": report(PLAIN, "Branch: Leeds,,\nAdviser: {who},,"),
    "headings in their own column": report(f"Owner,{PLAIN}", "{who} ({count}),,,", ",{row}"),
    "written once": report(f"Adviser,{PLAIN}", **ONCE),
    "written once, within a branch": report(f"Branch,Adviser,{PLAIN}", "", "Leeds,{who},{row}", ",,{row}"),
    "written once, on the right": report(f"{PLAIN},Adviser", "", "{row},{who}", "{row},", "Subtotal,,{sum},"),
    "written on every row": report(f"Adviser,{PLAIN}", "", "{who},{row}", closing="{who},Count,{count},"),
    "a spreadsheet's subtotals": report(
        f"Adviser,{PLAIN}", "", "{who},{row}", closing="{who} Count,{count},,"
    ),
    "tabular pivot": report(
        "Adviser,Client ID,Name,Sum of AUM",
        **ONCE,
        closing="{who} Total,,,{sum}",
        footer="Grand Total,,,6480",
    ),
    "outline pivot": report(
        "Adviser,Client,Sum of AUM", "{who},,{sum}", ",{named}", footer="Grand Total,,6480"
    ),
    "compact pivot": report("Row Labels,Sum of AUM", "{who},{sum}", "{named}", footer="Grand Total,6480"),
}


@pytest.mark.parametrize("layout", REPORTS)
def test_a_grouped_report_gives_its_clients_and_managers_and_nothing_else(read, layout):
    result = read(REPORTS[layout])
    assert result.name == NAMES
    assert result.manager == [DANA] * 3 + [FELIX] * 2
    assert result.rows[result.reading.outline.columns["assets"]] == ASSETS
    assert set(result.reasons.values()) <= {"Total or balance line", "Heading or remark", "Repeated header"}
    assert not result.reading.warnings


def test_a_report_longer_than_the_head_is_read_to_its_end(read):
    groups = (
        f"Adviser: Banker {g},,\n" + "".join(f"C{g}-{n},Holder,{n}\n" for n in range(40)) + "Count,40,\n"
        for g in range(60)
    )
    assert read(f"{PLAIN}\n{''.join(groups)}").manager == [
        f"Banker {g}" for g in range(60) for _ in range(40)
    ]


def test_other_headings_are_a_column_that_can_be_chosen(read):
    table = report(PLAIN, "Team: {who},,")
    assert (read(table).manager, read(table).Team[-1]) == ([None] * 5, FELIX)
    assert read(table, columns={"manager": "Team"}).manager[-1] == FELIX


@pytest.mark.parametrize(
    ("table", "managers"),
    [
        ("Adviser,Client ID,AUM\nDana,C1,5\n,C2,6\nFelix,C3,7\n", ["Dana", None, "Felix"]),
        ("Client ID,Adviser,AUM\nC1,Dana,5\nC2,,6\nC3,,7\nC4,,8\nTotal,,26\n", ["Dana", None, None, None]),
        ("Adviser,Client ID,AUM\nDana,C1,5\n,C2,6\nSubtotal,,11\n,C3,7\n", ["Dana", "Dana", None]),
        ("Adviser,Client ID,AUM\nDana,C1,5\n,C2,6\n(blank),C3,7\n,C4,8\n,C5,9\n", ["Dana"] * 2 + [None] * 3),
    ],
)
def test_a_client_with_no_manager_is_not_given_the_one_above(read, table, managers):
    assert read(table).manager == managers


def test_clients_who_look_like_totals_or_headings_are_kept(read):
    names = [
        "Ann Lee",
        "Total Care Ltd",
        "Count Orlov",
        "Max",
        "Li Sum",
        "Page Turner",
        "Di Orr",
        "Trust: Lee",
    ]
    rows = "".join(f"{name},Average,{n}000\n" for n, name in enumerate(names))
    assert read(f"Name,Risk profile,AUM\n{rows}").name == names
    assert read(f"{PLAIN}\nC1,,\nC2,Bob,5\nC3,,\nC4,Di,7\n").client_id == ["C1", "C2", "C3", "C4"]
    assert read("Name,AUM\nAnn Lee,5\nTrust: Lee,6\nBob Roy,7\n").AUM == [5, 6, 7]


@pytest.mark.parametrize(
    "stray", ["#DIV/0!", "#N/A", "#REF!", "#WERT!", "#¡VALOR!", "Err:502", "####", "see notes"]
)
def test_stray_cells_are_blanks_that_are_reported(read, stray):
    rows = "".join(f"C{n},{stray},{stray},4,{stray}\n" for n in range(6))
    result = read(
        f"Client ID,AUM,Age,Trades,Next review\n{rows}C6,500,40,{stray},2027-01-30\nC7,600,50,1,2027-02-01\n"
    )
    assert (result.AUM, result.Age) == ([None] * 6 + [500, 600], [None] * 6 + [40, 50])
    assert result.Trades == [4] * 6 + [None, 1]
    assert result.rows["Next review"] == [None] * 6 + ["2027-01-30", "2027-02-01"]
    assert len(result.reading.warnings) == 4
    assert 'Left blank in "Trades": 1 unreadable cell, on line 8.' in result.reading.warnings


def test_an_error_is_no_manager_household_or_flag(read):
    result = read("Client ID,Adviser,Household,Vulnerable\nC1,#N/A,#N/A,#REF!\nC2,Dana,H1,Yes\n")
    assert (result.manager, result.Household, result.Vulnerable) == (
        [None, "Dana"],
        [None, "H1"],
        [None, "Yes"],
    )
    assert len(result.reading.warnings) == 3


def test_a_blank_beside_the_manager_does_not_make_a_heading(read):
    result = read("Adviser,Household,Client ID,AUM\nDana,,101,5\nDana,H1,102,6\nFelix,,103,7\n")
    assert result.client_id == ["101", "102", "103"]
