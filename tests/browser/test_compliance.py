from playwright.sync_api import expect

from tests.books import casino_nights, weekly_shop, write_statement
from tests.browser.server import serving_quickly

PASSWORD = "correct horse battery"


def test_a_manager_decides_and_a_reviewer_reconstructs_it(own_store, new_tab, run_command, tmp_path):
    def clientlens(*arguments):
        result = run_command(*arguments, env={"CLIENTLENS_HOME": str(own_store.home)}, input=PASSWORD)
        assert result.exit_code == 0, result.output

    rows = [
        row for client in ("A1", "B2") for row in weekly_shop(client) + casino_nights(client, [250, 252, 255])
    ]
    table = [("A1", "Zoë Łukasz", "North", 1), ("B2", "Someone Else", "South", 2)]
    clientlens(
        "import",
        write_statement(tmp_path / "a.csv", rows),
        write_statement(tmp_path / "b.csv", table, "client_id,name,manager,aum"),
    )
    for name, role in (("North", "manager"), ("Reviewer", "compliance"), ("Admin", "admin")):
        clientlens("users", "add", name, "--role", role, "--password-stdin")

    with serving_quickly(own_store.home) as address:
        app = new_tab(address)
        app.open("/products")
        app.sign_in("north", PASSWORD)
        expect(app.page.locator("#check-table tbody tr")).to_have_count(1)
        app.press("Decide")
        app.press("Offered")
        app.see("Write why you are going against “Do not promote” first.")
        app.fill("Reason", "Winnings were paid to another account.")
        app.page.get_by_role("button", name="Offered").hover()
        for clicks in (1, 2):
            app.page.mouse.down(click_count=clicks)
            app.page.mouse.up(click_count=clicks)
            app.settle()
        app.follow("Decisions")
        expect(app.page.locator("#decision-list tbody tr")).to_have_count(1)
        app.see("Offered, against the answer", "#decision-list")
        for name in ("Segments", "Risk", "Book"):
            app.follow(name)
        app.follow("Data")
        app.drop(write_statement(tmp_path / "c.csv", casino_nights("A1", [258, 260])))
        app.analyse()
        app.press("More")
        assert app.complaints == []

        # Requests that signing out cuts short must not hand this page's address to the next person.
        app.page.evaluate(
            "document.addEventListener('submit', () => setInterval(() => fetch('/_dash-layout'), 2))"
        )
        app.page.get_by_role("menuitem", name="Sign out").click()
        app.see("Sign in", "h1")
        assert app.query == {"next": "/"}
        app.complaints.clear()

        app.sign_in("reviewer", PASSWORD)
        app.follow("Data")
        app.find_client("zoe lukasz")
        app.follow("Timeline")
        app.follow("Open as it was")
        app.see("Gambling: 1,200 on 3 days")
        expect(app.page.get_by_role("row", name="Gambling")).to_contain_text("2,000")
        app.page.get_by_role("button", name="Replay").click()
        expect(app.page.locator("#decision-notes")).to_contain_text("Matches", timeout=120_000)
        app.press("Uphold")
        app.press("Save")
        app.see("Upheld", "#decision-notes")
        assert app.download("Evidence pack (PDF)").read_bytes().startswith(b"%PDF")
        app.follow("Open today’s page")
        app.see("Gambling: 2,000 on 5 days")
        assert app.complaints == []

        # An ended session leads back to the sign-in page, and then on to the same place.
        clientlens("users", "change", "reviewer", "--disable")
        app.page.get_by_role("link", name="Timeline").click()
        app.see("Sign in", "h1")
        app.complaints.clear()  # Of the refusal.
        app.sign_in("admin", PASSWORD)
        app.page.get_by_role("button", name="Erase").click()
        app.see("Erasure finished")
        app.see("1 client ·", "main")
        app.go("/audit")
        app.see("The audit trail is intact")
        app.see("Erased", "#audit-table")
        app.page.close()  # Before its server goes.
