from tests.books import write_statement


def test_the_preview_shows_what_columns_mean_and_a_person_can_change_it(app, tmp_path):
    rows = []
    for first, manager in ((1, "Dana Whitlock"), (4, "Felix Arden")):
        rows.append((f"Adviser: {manager}", "", "", "", "", ""))
        rows += [
            (f"C{n}", f"Holder {n}", n + 0.5, 100_000 * n, 500 * n, "Low") for n in range(first, first + 3)
        ]
        rows.append(("Count", 3, "", "", "", ""))
    rows[2] = ("C2", "Holder 2", "#DIV/0!", 200_000, 1000, "High")
    header = "Client ID,Name,Portfolio return %,Portfolio value,Pot,Attitude to risk"
    app.open("/data?book=new")
    app.drop(write_statement(tmp_path / "report.csv", rows, header))
    for text in ("6 kept", "Felix Arden", "Assets: Portfolio value", 'Left blank in "Portfolio return %"'):
        app.see(text, "#drafts")

    app.page.get_by_text("Correct the columns").click()
    app.choose("Assets", "Pot")
    app.see("Assets: Pot", "#drafts")
    app.press("Remove")
