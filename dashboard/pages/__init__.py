"""One module or folder a page: its layout and thin callbacks."""

import dash

from dashboard.access.permissions import May
from dashboard.components.states import empty_state, page
from dashboard.pages import (
    audit,
    book,
    categories,
    client,
    data,
    decisions,
    model,
    payee,
    products,
    risk,
    segments,
    users,
    watch_list,
    worklist,
)
from dashboard.pages.cases import case, queues, report


def register_pages() -> None:
    pages = [
        ("Book", "/", book.layout, "tabs"),
        ("Segments", "/segments", segments.layout, "tabs"),
        ("Risk", "/risk", risk.layout, "tabs"),
        ("Worklist", "/worklist", worklist.layout, "tabs"),
        ("Cases", "/cases", queues.layout, "tabs"),
        ("Data", "/data", data.layout, "tabs"),
        ("Products", "/products", products.layout, "account"),
        ("Categories", "/categories", categories.layout, "account"),
        ("Decisions", "/decisions", decisions.layout, "account"),
        ("Watch list", "/watch-list", watch_list.layout, "account"),
        ("Board report", "/report", report.layout, "account"),
        ("Model and policy", "/model", model.layout, "account"),
        ("Audit trail", "/audit", audit.layout, "account"),
        ("Users", "/users", users.layout, "account"),
    ]
    for order, (name, path, layout, menu) in enumerate(pages):
        dash.register_page(
            name, path, name=name, title=f"{name} · ClientLens", layout=layout, order=order, menu=menu
        )
    dash.register_page(
        "Client", path_template="/clients/<client>", title="Client · ClientLens", layout=client.layout
    )
    dash.register_page("Case", path_template="/cases/<case>", title="Case · ClientLens", layout=case.layout)
    dash.register_page(
        "Payee", path_template="/payees/<payee>", title="Payee · ClientLens", layout=payee.layout
    )
    missing = page(May.READ)(
        lambda _: empty_state("No such page", "The link may be incomplete.", "Go to the start", "/")
    )
    dash.register_page("not_found_404", "/404", title="Not found · ClientLens", layout=missing)
