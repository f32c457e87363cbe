from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1] / "pipeline/intake/investments"


def test_statements_prices_and_a_list_of_accounts_are_told_apart(app, tmp_path):
    (clients := tmp_path / "clients.csv").write_text(
        "Client ID,Name,Accounts,Risk profile\nA1,Ann Lee,U9904172; 7QX41820,Balanced\nB2,Bo Ray,,Cautious\n"
    )
    (prices := tmp_path / "BRDX.csv").write_text(
        "Date,Open,Close\n2025-06-26,218,219.5\n2025-06-27,219,221\n"
    )
    app.new_book("Custodians", SAMPLES / "73_sections_ibkr.csv", clients)

    app.drop(SAMPLES / "75_investment_statement.ofx", prices, SAMPLES / "82_qif_investments_quicken.qif")
    app.see("It goes to A1", "#drafts")
    app.see("Prices of 1 instrument", "#drafts")
    app.look_up("Whose file is this?", "bo", "Bo Ray · B2")
    app.see("It goes to B2", "#drafts")
    app.analyse()

    row = app.page.locator("#uploads tr", has_text="BRDX.csv")
    expect(row).to_contain_text("Prices")
    row.get_by_role("button", name="Undo").click()
    expect(row.get_by_role("button", name="Restore")).to_be_visible()
