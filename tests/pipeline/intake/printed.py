"""One month's payments, printed in the manner of several banks and cards. The layouts are model-made."""

import json
from datetime import date, timedelta
from itertools import accumulate

import typst

PAYEES = ["BRAMBLE BAKERY 0412", "BET365 STOKE", "NEW BALANCE STORE", "TOTAL ENERGIES 77", "CEDAR HOME LOANS"]
ROWS = [
    (date(2024, 12, 16) + timedelta(days=n // 2), *row)
    for n in range(60)
    for row in [
        ("LARKSPUR LABS SALARY", 310_000 + n)
        if n % 20 == 5
        else (PAYEES[n % 5], -(n * n * 397 % 31_000 + 250))
    ]
]
ROWS[30] = (ROWS[30][0], "WEXCOMBE SCHOOL", -123_456)
OPENING = 41_215
BALANCES = list(accumulate((pence for *_, pence in ROWS), initial=OPENING))[1:]
CLOSING = BALANCES[-1]
LEDGER = [(*row, balance) for row, balance in zip(ROWS, BALANCES, strict=True)]
OUT, IN = [row for row in ROWS if row[2] < 0], [row for row in ROWS if row[2] > 0]
SPENT, PAID_IN = -sum(row[2] for row in OUT), sum(row[2] for row in IN)
OWED = 612_300
NOW_OWED = OWED + SPENT - PAID_IN


def pdf(source):
    return typst.compile(f"#set text(size: 9pt)\n{source}".encode(), ignore_system_fonts=True)


def point(pence, plus="{}", minus="-{}"):
    return (minus if pence < 0 else plus).format(f"{abs(pence) / 100:,.2f}")


def comma(pence, plus="{}", minus="-{}", groups="."):
    return point(pence, plus, minus).translate(str.maketrans(",.", f"{groups},"))


def sides(pence, form=point):
    return [form(-pence), ""] if pence < 0 else ["", form(pence)]


def say(*lines):
    return "".join(f"#par({json.dumps(line, ensure_ascii=False)})\n" for line in lines)


def table(aligns, header, rows, wide=1, more=""):
    """`aligns` has a letter for each column, and `wide` is the one that takes the spare room."""

    def cells(row):
        return "".join(f"{json.dumps(cell, ensure_ascii=False)}," for cell in row)

    columns = ",".join("1fr" if n == wide else "auto" for n in range(len(aligns)))
    align = ",".join({"l": "left", "r": "right", "c": "center"}[letter] + more for letter in aligns)
    head = f"table.header({cells(header)})," if header else ""
    body = "".join(map(cells, rows))
    return f"#table(columns: ({columns}), align: ({align}), stroke: none, inset: (x: 8pt, y: 4pt), {head}{body})\n"


def numbered(form="Page {} of {}", page=""):
    form = form.format("#counter(page).display()", "#counter(page).final().at(0)")
    return f"#set page({page}footer: context [{form}])\n"


def once_a_day(ledger=LEDGER, has_numbers=True):
    """A type column, the amount on an entry's last line, and balances carried from page to page."""
    pages, balance = [], OPENING
    for first in range(0, 60, 20):
        rows = [["", "", "BALANCE BROUGHT FORWARD", "", "", point(balance, minus="{} D")]]
        for n, (day, payee, pence, balance) in enumerate(ledger[first : first + 20]):
            rows.append(["" if n % 2 else f"{day:%d %b %y}", "VIS" if pence < 0 else "CR", payee, "", "", ""])
            rows.append(["", "", "LONDON", *sides(pence), point(balance, minus="{} D") if n % 2 else ""])
        rows.append(["", "", "BALANCE CARRIED FORWARD", "", "", point(balance, minus="{} D")])
        header = ["Date", "Type", "Payment details", "£ Paid out", "£ Paid in", "£ Balance"]
        title = say("16 December 2024 to 14 January 2025", "Account number 40918273")
        pages.append(title + table("lllrrr", header, rows, wide=2))
    return "#set page(margin: 1cm)\n" + numbered() * has_numbers + "#pagebreak()\n".join(pages)


def sections():
    """No years, no running balance, cheques side by side and a table of daily balances."""
    cheques, rest = [row for row in OUT if "SCHOOL" in row[1] or row is OUT[0]], []
    rest = [row for row in OUT if row not in cheques]
    summary = [
        ["Beginning Balance", point(OPENING, "${}")],
        ["Deposits and Additions", point(PAID_IN)],
        ["Withdrawals", point(-SPENT)],
        ["Ending Balance", point(CLOSING, "${}")],
    ]
    daily = [cell for day, *_, balance in LEDGER[1::2] for cell in (f"{day:%m/%d}", point(balance))]

    def section(title, rows):
        cells = [[f"{day:%m/%d}", payee, point(abs(pence))] for day, payee, pence in rows]
        total = [f"Total {title}", point(abs(sum(row[2] for row in rows)), "${}")]
        return (
            say(title.upper())
            + table("llr", ["DATE", "DESCRIPTION", "AMOUNT"], cells)
            + table("lr", [], [total], 0)
        )

    listed = [c for day, payee, pence in cheques for c in (f"{day:%m/%d}", payee, point(-pence))]
    return (
        numbered()
        + say(
            "December 16, 2024 through January 14, 2025",
            "Account Number: 000000712345678",
            "CHECKING SUMMARY",
        )
        + table("lr", [], summary, 0)
        + section("Deposits and Additions", IN)
        + say("CHECKS PAID")
        + table("llrllr", ["Date", "Check", "Amount"] * 2, [listed])
        + section("Electronic Withdrawals", rest)
        + say("DAILY ENDING BALANCE")
        + table("lrlrlr", ["DATE", "AMOUNT"] * 3, [daily], 9)
        + say("A monthly fee of $12.00 applies from 03/01/2025 unless your balance is $1,500.00 or more.")
    )


def american_card():
    summary = [
        ["Previous Balance", point(OWED, "${}"), "New Balance", point(NOW_OWED, "${}")],
        ["Payments, Credits", point(-PAID_IN, minus="-${}"), "Minimum Payment Due", "$35.00"],
        ["Purchases", point(SPENT, "+${}"), "Payment Due Date", "02/09/25"],
        ["Opening/Closing Date", "12/16/24 - 01/14/25", "Credit Limit", "$20,000.00"],
    ]

    def rows(some):
        return [[f"{d:%b %d}", f"{d + timedelta(1):%b %d}", t, point(-p, "${}", "- ${}")] for d, t, p in some]

    header = ["Trans Date", "Post Date", "Description", "Amount"]
    return (
        numbered()
        + table("lrlr", [], summary, 0)
        + say("Payments, Credits and Adjustments")
        + table("lllr", header, rows(IN), 2)
        + say("Transactions")
        + table("lllr", header, rows(OUT), 2)
        + table("lr", [], [["Total Fees charged in 2025", "$0.00"], ["Purchases 24.99% (v)", "$0.00"]], 0)
    )


def british_card():
    """No header, CR after credits, and foreign prices below their payments."""
    rows = []
    for n, (day, payee, pence) in enumerate(ROWS):
        rows.append([f"{day:%d %b}", payee, point(-pence, "£{}", "£{} CR")])
        rows += [["", "24.10 EUR at 1.1832, with a fee of £0.61", ""]] * (n % 9 == 0)
    boxes = [
        ["Previous balance", "Payments", "New balance"],
        [point(x, "£{}") for x in (OWED, PAID_IN, NOW_OWED)],
    ]
    return (
        numbered()
        + say("Statement date 14 January 2025", "Minimum payment £25.00 by 8 February 2025")
        + table("ccc", [], boxes)
        + table("llr", [], rows)
    )


def german():
    rows = [["", "", "Kontostand am 15.12.2024", comma(OPENING, "{} H")]]
    for day, payee, pence in ROWS:
        text = f"{'Kartenzahlung' if pence < 0 else 'Gutschrift'}\n{payee}\nEREF 8812 Betrag 12,00 EUR"
        rows.append([f"{day:%d.%m.}", f"{day:%d.%m.}", text, comma(pence, "{} H", "{} S")])
    rows.append(["", "", "Kontostand am 14.01.2025", comma(CLOSING, "{} H", "{} S")])
    return (
        numbered("Seite {} von {}")
        + say("Kontoauszug 1/2025", "IBAN DE89 3704 0044 0532 0130 00")
        + table("lllr", ["Bu-Tag", "Wert", "Vorgang", "Betrag EUR"], rows, 2)
    )


def french():
    def euros(pence):
        return comma(pence, groups="\u202f")

    rows = [["", "SOLDE CREDITEUR AU 15.12.2024", "", *sides(OPENING, euros)]]
    rows += [
        [f"{day:%d.%m}", f"CB {payee}", f"{day:%d.%m}", *sides(pence, euros)] for day, payee, pence in ROWS
    ]
    rows.append(["", "TOTAL DES OPERATIONS", "", euros(SPENT), euros(PAID_IN)])
    rows.append(["", "SOLDE AU 14.01.2025", "", *sides(CLOSING, euros)])
    return (
        numbered("{}/{}")
        + say("Relevé de compte en EUR du 16 décembre 2024 au 14 janvier 2025")
        + table("lllrr", ["Date", "Nature des opérations", "Valeur", "Débit", "Crédit"], rows)
    )


def newest_first():
    """Landscape, with no opening balance, and each date level with the middle of its text."""
    rows = [[f"{d:%d/%m/%Y}", f"{t}\nReference: 4471", point(p), point(b)] for d, t, p, b in LEDGER[::-1]]
    return (
        numbered(page="flipped: true, ")
        + say("16/12/2024 - 14/01/2025")
        + table("llrr", ["Date", "Description", "(GBP) Amount", "(GBP) Balance"], rows, more=" + horizon")
    )


def side_panel():
    rows = [["16 Dec", "Start balance", "", "", point(OPENING)]]
    rows += [
        [
            "" if n % 2 else f"{day:%d %b}",
            f"Card payment to {payee}\nOn {day:%d %b}",
            *sides(pence),
            point(balance),
        ]
        for n, (day, payee, pence, balance) in enumerate(LEDGER)
    ]
    glance = [["Start balance", point(OPENING, "£{}")], ["Money out", point(SPENT, "£{}")]]
    glance += [["End balance", point(CLOSING, "£{}")], ["Overdraft limit", "£5,000.00"]]
    panel = (
        say("At a glance") + table("lr", [], glance, 0) + say("Save £10.00 a month from 1 March 2025. " * 6)
    )
    main = table("llrrr", ["Date", "Description", "Money out", "Money in", "Balance"], rows)
    return (
        numbered("Page {}", "margin: 1cm, ")
        + say("16 Dec 2024 – 14 Jan 2025")
        + f"#grid(columns: (1fr, 130pt), gutter: 14pt, [{main}], [{panel}])"
    )


def unsigned():
    """Only the balance says which way an amount went. A watermark lies across it, and the page is turned."""
    rows = [["", "Opening balance", "", point(OPENING, "{} Cr")]]
    rows += [[f"{d:%d-%b-%Y}", t, point(abs(p)), point(b, "{} Cr", "{} Dr")] for d, t, p, b in LEDGER]
    rows.append(["", "Closing balance", "", point(CLOSING, "{} Cr", "{} Dr")])
    return (
        "#set page(background: rotate(-40deg, text(60pt, gray)[DUPLICATE 1.00]))\n"
        + say("Currency: INR")
        + table("llrr", ["Txn Date", "Narration", "Amount", "Balance"], rows)
    )


def two_accounts():
    def account(title, ledger, opening):
        rows = [["", "Opening balance", "", "", point(opening)]]
        rows += [
            [f"{d:%b %d}", t, *sides(p), point(b - ledger[0][3] + ledger[0][2] + opening)]
            for d, t, p, b in ledger
        ]
        rows.append(["", "Closing balance", "", "", point(opening + sum(row[2] for row in ledger))])
        header = ["Date", "Description", "Withdrawals ($)", "Deposits ($)", "Balance ($)"]
        return say(title) + table("llrrr", header, rows)

    return (
        numbered()
        + say("From December 16, 2024 to January 14, 2025", "Amounts are in CAD")
        + account("Chequing account 5012-3344", LEDGER[:40], OPENING)
        + account("Savings account 7700-9911", LEDGER[40:], 9_000_000)
    )


def totals_only():
    rows = [
        [f"{day:%d-%m-%Y}", payee, comma(abs(pence)), "Af" if pence < 0 else "Bij"]
        for day, payee, pence in ROWS
    ]
    totals = [["Totaal af", comma(SPENT, "€ {}")], ["Totaal bij", comma(PAID_IN, "€ {}")]]
    return table("lr", [], totals, 0) + table("llrl", ["Datum", "Omschrijving", "Bedrag", "Af/Bij"], rows)


def days_as_headings(has_value_dates=False):
    """The text begins at the margin, with the payee on its second line."""
    rows = [["Alter Kontostand", "", "", comma(OPENING)]]
    for n, (day, payee, pence) in enumerate(ROWS):
        rows += [[f"{day:%A} {day:%d.%m.%Y}", "", "", ""]] * (n % 2 == 0)
        value_date = f"{day + timedelta(1):%d.%m.}" * has_value_dates
        rows.append([f"Buchung {n}\n{payee}", value_date, *sides(pence, comma)])
    rows.append(["Neuer Kontostand", "", *sides(CLOSING, comma)])
    header = ["Angaben", "Valuta", "Soll", "Haben"]
    return (
        numbered()
        + "#set par(leading: 4pt)\n"
        + say("16.12.2024 - 14.01.2025")
        + table("llrr", header, rows, 0)
    )


def value_dates_after_the_text():
    return days_as_headings(has_value_dates=True)


def two_line_dates(form="%d.%m.%Y\n%d.%m.%Y"):
    """The payee is level with the value date."""
    rows = [[f"{d:{form}}", f"Lastschrift\n{t}", comma(p)] for d, t, p in ROWS]
    rows = [["", "Alter Saldo", comma(OPENING)], *rows, ["", "Neuer Saldo", comma(CLOSING)]]
    title = numbered() + "#set par(leading: 4pt)\n" + say("16.12.2024 - 14.01.2025")
    return title + table("llr", ["Buchung", "Verwendungszweck", "Betrag"], rows)


def wrapped_years():
    return two_line_dates("%d.%m.\n%Y")


def times_below_dates():
    return two_line_dates("%d. %m. %Y\n14:02:11")


def dates_below_the_text():
    """Newest first, with no column of dates, and the balance headed as an amount."""
    rows = [[f"{t}\n{d:%d %B %Y} Ref 12", *sides(p), point(b)] for d, t, p, b in LEDGER[::-1]]
    title = numbered() + "#set par(leading: 4pt)\n" + say(f"Balance on 14 January 2025 {point(CLOSING)} GBP")
    return title + table("lrrr", ["Description", "Outgoing", "Incoming", "Amount"], rows, 0)


def text_after_the_amounts():
    rows = [["", "", comma(OPENING), "Saldo da estratto precedente"]]
    rows += [[f"{d:%d.%m.%y}", *sides(p, comma), t] for d, t, p in ROWS]
    rows.append(["14.01.25", *sides(CLOSING, comma), "SALDO FINALE"])
    return numbered() + table("lrrl", ["DATA", "USCITE", "ENTRATE", "OPERAZIONE"], rows, 3)


def years_first():
    """Each date follows its amount, and it ends on totals with no label."""
    rows = [[t, *sides(p), f"{d:%y-%m-%d}", point(b)] for d, t, p, b in LEDGER]
    rows.insert(0, ["Starting balance", "", "", "", point(OPENING)])
    rows.append(["", point(SPENT), point(PAID_IN), "", ""])
    return numbered() + table("lrrlr", ["Description", "Withdrawals", "Deposits", "Date", "Balance"], rows, 0)


def marks_below_amounts():
    rows = [[f"{d:%d/%m/%Y}", t, point(-p, minus="{}\nCR")] for d, t, p in ROWS]
    summary = say(
        f"Previous balance {point(OWED)}", f"New balance {point(NOW_OWED)}", "Minimum payment 25.00"
    )
    return numbered() + summary + table("llr", ["Date", "Details", "Amount"], rows)


def swiss():
    """A value date between the amount and the balance, and totals under a word that no list has."""
    rows = [["", "Anfangssaldo", "", "", "", point(OPENING)]]
    rows += [[f"{d:%d.%m.%y}", t, *sides(p), f"{d:%d.%m.%y}", point(b)] for d, t, p, b in LEDGER]
    rows += [["", "Abgänge", point(SPENT), "", "", ""], ["", "Zugänge", "", point(PAID_IN), "", ""]]
    rows.append(["", "Schlusssaldo", "", "", "", point(CLOSING)])
    header = ["Datum", "Text", "Belastung", "Gutschrift", "Valuta", "Saldo"]
    return numbered() + table("llrrlr", header, [[cell.replace(",", "'") for cell in row] for row in rows])


def summary_below(form=point, currency="INR"):
    """Its only opening balance is in a row of figures at the end, below their labels."""
    rows = [[f"{d:%d/%m/%Y}", t, *sides(p, form), form(b)] for d, t, p, b in LEDGER]
    labels = ["Opening Balance", "Dr Count", "Debits", "Credits", "Closing Bal"]
    figures = [form(OPENING), str(len(OUT)), form(SPENT), form(PAID_IN), form(CLOSING)]
    return (
        numbered()
        + say(f"Currency: {currency}")
        + table("llrrr", ["Date", "Narration", "Withdrawals", "Deposits", "Balance"], rows)
        + table("rrrrr", labels, [figures], 0)
    )


def numbers_first():
    """Cheques side by side, each with its name before its date."""
    cells = [cell for day, payee, pence in OUT for cell in (payee, f"{day:%m/%d/%y}", point(-pence))]
    deposits = [[f"{day:%m/%d/%y}", payee, point(pence)] for day, payee, pence in IN]
    return (
        numbered()
        + say(f"Beginning balance {point(OPENING)}", f"Ending balance {point(CLOSING)}", "DEPOSITS")
        + table("llr", ["Date", "Description", "Amount"], deposits)
        + say("CHECKS PAID")
        + table("llrllr", ["Check", "Date", "Amount"] * 2, [cells], 9)
    )


def figures_above_labels():
    """No opening balance, but a balance of savings. Text begins above its date, far from the last row."""
    boxes = [(CLOSING, "Main balance"), (70_000, "Balance in savings")]
    boxes += [(-SPENT, "Total money out"), (PAID_IN, "Total money in")]
    rows = [[f"{d:%d/%m/%Y}", f"{t}\nReference: 4471", point(p), point(b)] for d, t, p, b in LEDGER[::-1]]
    listed = table("llrr", ["Date", "Description", "Amount", "Balance"], rows, more=" + horizon")
    return (
        "#set par(leading: 4pt)\n"
        + say(
            "16/12/2024 - 14/01/2025", *(f"{point(pence, '£{}', '-£{}')}\n{label}" for pence, label in boxes)
        )
        + listed.replace("y: 4pt", "y: 12pt")
    )


def summary_page_first():
    """No period, and only a balance brought forward to open with."""
    rows = [["", "Balance brought forward", "", "", point(OPENING)]]
    rows += [[f"{d:%d/%m/%Y}", t, *sides(p), point(b)] for d, t, p, b in LEDGER]
    return (
        numbered()
        + say("Your accounts at a glance", "Everyday account 5012-3344", "Your transactions follow.")
        + "#pagebreak()\n"
        + table("llrrr", ["Date", "Description", "Withdrawals", "Deposits", "Balance"], rows)
    )


def deposits_held(ledger=LEDGER):
    """Its total balance includes a term deposit, which has a dated table of its own. Text has three lines."""
    held = [["Current account", point(CLOSING)], ["Term account", "5,000.00"]]
    held.append(["Total balance", point(CLOSING + 500_000)])
    rows = [[f"{d:%d/%m/%Y}", f"{t}\nBy card\nRef 12", *sides(p), point(b)] for d, t, p, b in ledger]
    term = [["TD-88", "03/06/2024", "5,212.50"]]
    return (
        "#set par(leading: 4pt)\n#set table.cell(breakable: false)\n"
        + say("16/12/2024 - 14/01/2025")
        + table("lr", [], held, 0)
        + table(
            "llrrr", ["Date", "Description", "Withdrawals", "Deposits", "Balance"], rows, more=" + horizon"
        )
        + say("Term accounts")
        + table("llr", ["Number", "Date", "Amount"], term)
    )


def dated_credit_limit():
    """A line of the summary looks like a payment."""
    limit = table("llr", [], [["14/01/2025", "Credit limit", "9,000.00"]], 9)
    return marks_below_amounts().replace("#table", limit + "#table")


LAYOUTS = [
    figures_above_labels,
    summary_page_first,
    deposits_held,
    dated_credit_limit,
    days_as_headings,
    value_dates_after_the_text,
    two_line_dates,
    wrapped_years,
    times_below_dates,
    dates_below_the_text,
    text_after_the_amounts,
    years_first,
    marks_below_amounts,
    swiss,
    summary_below,
    numbers_first,
    once_a_day,
    sections,
    american_card,
    british_card,
    german,
    french,
    newest_first,
    side_panel,
    unsigned,
    two_accounts,
    totals_only,
]
