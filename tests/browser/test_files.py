from playwright.sync_api import expect

from tests.books import day, weekly_shop, write_statement

HEADER = "date,amount,merchant,balance"


def test_whose_file_a_go_ahead_a_merge_and_an_earlier_date(app, desk, tmp_path):
    desk.add([("001", "Zoë Simulated", 5)], "client_id,name,aum")
    desk.add(weekly_shop("001"))
    app.open_book(desk)

    rows = [(day(200 + n), -7, "COSTA", 993 - 7 * n) for n in range(30)]
    app.drop(write_statement(tmp_path / "gap.csv", rows[:9] + rows[10:], HEADER))
    app.look_up("Whose file is this?", "zoe", "Zoë Simulated · 001")
    app.see("It goes to 001", "#drafts")
    expect(app.page.locator("#analyse")).to_be_disabled()
    app.press("Add it all the same")
    app.choose("Whose file is this?", "A new client")
    app.page.get_by_label("The new client’s id").press_sequentially("C9")
    app.analyse()  # One click, straight after typing.
    expect(app.page.locator("#uploads .proof-fails")).to_have_count(1)

    app.drop(write_statement(tmp_path / "no zeros.csv", weekly_shop("1")))
    app.press("The same clients")
    app.see("40 left out (Already in the book)", "#drafts")
    app.press("Remove")

    app.page.get_by_text("Merge clients, or move an account").click()
    app.choose("The duplicate", "C9")
    app.choose("The client to keep", "Zoë Simulated · 001")
    app.press("Merge")
    app.see("have not been analysed yet")
    app.fill("As of (optional)", str(day(260)))
    app.page.locator("#analyse").click()
    app.wait_for_analysis()
    app.see("The results are as of 11 Nov 2025")


def test_files_dropped_together_a_late_client_and_undoing_a_merge(app, desk, tmp_path):
    feed = [row for client in ("A", "B", "Zoe Smith") for row in weekly_shop(client, days=range(0, 200, 7))]
    desk.add(feed)
    app.open_book(desk)

    late = weekly_shop("Late", days=range(250, 280, 3))
    app.drop(
        write_statement(tmp_path / "first.csv", late[:8]),
        write_statement(tmp_path / "second.csv", late[2:]),
        write_statement(tmp_path / "clients.csv", [("C1", "Zoë Smith", 5)], "client_id,name,aum"),
    )
    app.see("6 left out (Already in the book)", "#drafts")
    app.press("The same clients")
    app.see("Earlier rows, now under Zoe Smith", "#drafts")
    app.analyse()
    app.see("The files of Late begin after that")

    app.page.get_by_text("Merge clients, or move an account").click()
    app.see("Zoe Smith", "#merges")
    app.press("Undo the merge")
    app.see("have not been analysed yet")
    app.follow("Risk")
    app.see("The files of Late begin after that")


def test_an_exchange_rate_is_asked_for_and_used(app, desk, tmp_path):
    rows = [("001", day(1), -10, "COSTA", "GBP"), ("001", day(2), -20, "TESCO", "GBP")]
    header = "client_id,date,amount,merchant,currency"
    desk.add(rows, header)
    app.open_book(desk)

    app.drop(write_statement(tmp_path / "abroad.csv", [("001", day(3), -100, "MACYS", "USD")], header))
    app.fill("1 USD in GBP", "0.8")
    app.press("Use these rates")
    app.see("£80", "#drafts")


def test_a_portfolios_questions_are_answered_once(app, desk, tmp_path):
    desk.add([("001", "Zoë Simulated", 5)], "client_id,name,aum")
    app.open_book(desk)

    header = "client_id,date,action,symbol,quantity,price,amount"
    rows = [("001", day(1), "Buy", "NVWD", 50, 100, -5000), ("001", day(2), "Platform Q7", "", "", "", -12)]
    app.drop(write_statement(tmp_path / "activity.csv", rows, header))
    app.choose("“Platform Q7” is", "Fee")
    app.press("Use these answers")
    app.see("2 transactions", "#drafts")

    header = "client_id,symbol,quantity,market value"
    app.drop(write_statement(tmp_path / "positions.csv", [("001", "NVWD", 50, 5500)], header))
    app.page.locator("#drafts input[type=date]").fill(str(day(3)))
    app.press("Use this date")
    app.see("1 holding", "#drafts")
    app.analyse()

    rows = [("001", day(40), "PLATFORM Q7", "", "", "", -13)]
    app.drop(write_statement(tmp_path / "later.csv", rows, "client_id,date,type,ticker,units,price,amount"))
    app.see("1 transaction", "#drafts")


def test_a_statements_account_is_named_and_an_exports_accounts_are_asked_about(app, desk, tmp_path):
    desk.add(weekly_shop("001"))
    app.open_book(desk)
    rows = [(day(n), -7, "COSTA", 993 - 7 * n) for n in range(30)]
    app.drop(write_statement(tmp_path / "reserve.csv", rows, HEADER))
    app.choose("Whose file is this?", "001")
    app.see("It goes to 001", "#drafts")
    app.page.get_by_text("Name its account").click()
    app.fill("Account name", "Reserve")
    app.press("Use this name")
    app.see("Its account is “Reserve”", "#drafts")
    app.press("Remove")

    rows = [(day(n), -7, "COSTA", account) for n in range(30) for account in ("11112222", "33334444")]
    app.drop(write_statement(tmp_path / "export.csv", rows, "date,amount,merchant,account number"))
    app.see("Whose are they", "#drafts")
    app.press("One client has them all")
    app.choose("Whose file is this?", "001")
    app.see("It goes to 001", "#drafts")
