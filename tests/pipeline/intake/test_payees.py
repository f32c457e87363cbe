"""The other party is taken from whichever text names them."""

import pytest


@pytest.mark.parametrize(
    ("name", "memo", "payee"),
    [
        ("CHECKCARD 0412", "BET365", "BET365"),
        ("Point of Sale - Interac RETAIL PURCHASE 0001", "BET365", "BET365"),
        ("PayPal (Europe) S.a r.l. et Cie", "1039 PP.4711.PP . Ihr Einkauf bei Tipico", "Tipico"),
        ("Landesbank Hessen-Thüringen", "Tipico Malta", "Tipico Malta"),
        ("Nordwest Bank AG", "Tipico Malta", "Tipico Malta Nordwest Bank AG"),
        ("ATM WITHDRAWAL", "HIGH STREET", "ATM WITHDRAWAL HIGH STREET"),
        ("", "BET365", "BET365"),
        ("PAYPAL *BET365", "Thanks", "PAYPAL *BET365"),
        ("PayPal", "Ref 4711", "PayPal"),
        ("H&M", "Socks", "H&M"),
        ("青禾面馆", "午餐", "青禾面馆"),
    ],
)
def test_a_name_that_says_little_gives_way(read, name, memo, payee):
    rows = [(name, memo), ("Oak Furniture", "Table"), ("Quill Books", "Gift"), ("Kettle Cafe", "Lunch")]
    text = "Date,Payee,Memo,Amount\n" + "".join(f"2025-03-14,{a},{b},-5.00\n" for a, b in rows)
    assert read(text).merchant == [payee, "Oak Furniture", "Quill Books", "Kettle Cafe"]


@pytest.mark.parametrize(
    "headers", ["Description,Selgitus", "Description,Description 2", "Details,Reference"]
)
def test_a_column_of_kinds_in_any_language_is_not_the_payee(read, headers):
    shops = ["Unibet", "Selver", "Rimi", "Unibet", "Bolt", "Apollo"]
    rows = "".join(
        f"2025-03-14,{'Kaardimakse' if n else 'Ülekanne'},{shop},-5.00\n" for n, shop in enumerate(shops)
    )
    assert read(f"Date,{headers},Amount\n{rows}").merchant == shops


def test_a_favourite_shop_is_still_the_payee(read):
    rows = "".join(f"2025-03-14,Amazon,{note},-5.00\n" for note in ("Books", "Cable", "Gift", "Socks"))
    assert read("Date,Description,Notes,Amount\n" + rows).merchant == ["Amazon"] * 4


@pytest.mark.parametrize("delimiter", ",;|")
def test_delimiters_in_the_last_column_stay_in_the_text(read, delimiter):
    text = "Date,Amount,Details\n2025-03-14,-5.00,HOOK, LINE\n2025-03-15,-5.00,BEAN, LEAF, CO\n"
    assert read(text.replace(",", delimiter)).merchant == [
        payee.replace(",", delimiter) for payee in ("HOOK, LINE", "BEAN, LEAF, CO")
    ]


TEXTS = ["ATM WITHDRAWAL", "PayPal", "Oak Furniture", "Quill Books", "Kettle Cafe", "Larkin Bistro"]
ANNOTATIONS = {
    "Remarks": ["checked"] * 6,
    "Notes": ["for the holiday", "birthday present", "", "ask Tom", "", ""],
    "Kommentar": ["geprüft", "prüfen", "geprüft", "geprüft", "prüfen", "geprüft"],
}


def annotated(header, texts, added, notes):
    rows = (f"2025-03-14,{note},{text},-5.00\n" for text, note in zip(texts, notes, strict=True))
    return f"Date,{added},{header},Amount\n" + "".join(rows)


@pytest.mark.parametrize("header", ["Payee", "Description", "Selgitus"])
@pytest.mark.parametrize("added", ANNOTATIONS)
def test_a_column_that_a_person_added_changes_no_payee(read, header, added):
    assert read(annotated(header, TEXTS, added, ANNOTATIONS[added])).merchant == TEXTS


def test_notes_on_every_row_do_not_displace_an_unknown_header(read):
    assert (
        read(annotated("Selgitus", TEXTS[2:], "Notes", ["Table", "Gift", "Tea", "Lunch"])).merchant
        == TEXTS[2:]
    )


def test_notes_count_where_there_is_no_other_text_or_they_are_chosen(read):
    assert read("Date,Notes,Amount\n2025-03-14,Rent,-5.00\n2025-03-15,Rent,-5.00\n").merchant == ["Rent"] * 2
    text = annotated("Payee", ["", *TEXTS[2:]], "Notes", ["Bet365", "", "", "", ""])
    assert read(text).merchant == ["Bet365", *TEXTS[2:]]
    text = annotated("Payee", TEXTS, "Notes", ANNOTATIONS["Notes"])
    assert read(text, columns={"description": "Notes"}).merchant[1] == "birthday present"


def test_an_added_column_changes_no_text_of_a_portfolio(read):
    lines = ["Date,Action,Symbol,Quantity,Price,Amount", "2025-01-06,Withdrawal,,,,-900.00"]
    lines += ["2025-01-14,Buy,NVWD,50,100.00,-5000.00"]
    added = [f"{line},{note}" for line, note in zip(lines, ["Notes", "Tom Reed", ""], strict=True)]
    assert read("\n".join(added)).rows == read("\n".join(lines)).rows
