"""One module or folder a page: its layout and thin callbacks."""

import dash

from dashboard.components.states import empty_state
from dashboard.pages import categories, client, data, risk, segments, worklist


def register_pages() -> None:
    in_menu = [
        ("Worklist", "/", worklist.layout),
        ("Segments", "/segments", segments.layout),
        ("Risk", "/risk", risk.layout),
        ("Categories", "/categories", categories.layout),
        ("Data", "/data", data.layout),
    ]
    for order, (name, path, layout) in enumerate(in_menu):
        dash.register_page(
            name, path, name=name, title=f"{name} · ClientLens", layout=layout, order=order, in_menu=True
        )
    dash.register_page(
        "Client", path_template="/clients/<client>", title="Client · ClientLens", layout=client.layout
    )
    missing = empty_state("No such page", "The link may be incomplete.", "Go to the start", "/")
    dash.register_page("not_found_404", "/404", title="Not found · ClientLens", layout=missing)
