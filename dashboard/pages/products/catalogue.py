"""The catalogue: what each product is linked to, and the dialog that edits it."""

import dash_mantine_components as dmc
from dash import State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.actions import action, on_action
from dashboard.components.controls import close_dialog, dialog, open_dialog
from dashboard.components.effects import errors_beside, redraw
from dashboard.components.layout import card
from dashboard.components.tables import Column, table
from dashboard.context import Scope, view_of
from pipeline.concerns.model import Kind
from pipeline.concerns.portfolio.risk_classes import RISK_CLASSES
from pipeline.concerns.products import Product
from pipeline.core.category_names import SCORED
from pipeline.services.admin.catalogue import change_catalogue
from pipeline.views.products import find_product

COLUMNS = [
    Column("Product"),
    Column("Linked categories"),
    Column("Linked concerns"),
    Column("Risk class", numeric=True, optional=True),
    Column("Action", numeric=True, optional=True),
]


def catalogue_card(products: dict[int, Product]) -> Component:
    can_edit = may(May.ADMINISTER)
    rows = [
        [
            product.name,
            ", ".join(product.categories),
            ", ".join(product.kinds),
            product.risk_class,
            action("Edit", "product-open", {"entry": entry}, "button small") if can_edit else None,
        ]
        for entry, product in products.items()
    ]
    return card(
        "Catalogue",
        table(COLUMNS, rows, "Catalogue"),
        dialog("product", "Product"),
        subtitle="A linked concern gives “Do not promote”. A habit in a linked category, or a risk class above "
        "the client's profile, gives “Discuss first”.",
        kind="stacking",
        tools=action("Add a product", "product-open", {"entry": None}) if can_edit else None,
    )


@on_action(May.ADMINISTER, "product-open", State("scope", "data"))
def open_product(request: dict, scope: Scope) -> None:
    product = find_product(view_of(scope), request["entry"]) if request["entry"] else Product(name="")
    buttons = [
        action("Save", "product-save", request, "button primary"),
        action("Retire", "product-save", request | {"retire": True}, "button danger")
        if request["entry"]
        else None,
    ]
    form = [
        dmc.TextInput(id="product-name", label="Name", value=product.name),
        dmc.MultiSelect(
            id="product-categories",
            label="Categories",
            data=sorted(SCORED),
            value=list(product.categories),
            searchable=True,
        ),
        dmc.MultiSelect(
            id="product-kinds", label="Concerns in any category", data=list(Kind), value=list(product.kinds)
        ),
        dmc.Select(
            id="product-risk-class",
            label="Risk class",
            description="From 1 to 7, as its key information document gives it.",
            placeholder="None",
            data=[str(each) for each in RISK_CLASSES],
            value=str(product.risk_class) if product.risk_class else None,
            clearable=True,
        ),
        html.P("Earlier decisions keep the product as it was.", className="small muted"),
        html.Div(buttons, className="toolbar"),
    ]
    open_dialog("product", form)


@on_action(
    May.ADMINISTER,
    "product-save",
    *(State(f"product-{name}", "value") for name in ("name", "categories", "kinds", "risk-class")),
    State("scope", "data"),
)
@errors_beside(name="product-name", categories="product-categories")
def save_product(
    request: dict, name: str, categories: list, kinds: list, risk_class: str | None, scope: Scope
) -> None:
    view = view_of(scope)
    product = Product(
        name=" ".join(name.split()),
        categories=tuple(categories),
        kinds=tuple(kinds),
        risk_class=int(risk_class) if risk_class else None,
    )
    replacement = None if request.get("retire") else product
    change_catalogue(view.store, view.book.id, request["entry"], replacement, view.viewer.name)
    close_dialog("product")
    redraw()
