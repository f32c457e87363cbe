import pytest

from pipeline.core.category_names import Category
from pipeline.parties import suggest_category


@pytest.mark.parametrize("category", sorted(set(Category) - {Category.OTHER, Category.UNCATEGORISED}))
def test_our_own_names_are_clear_in_any_case(category):
    assert suggest_category(f" {category.upper()} ") == suggest_category(category.lower()) == (category, True)


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("groceries", "Supermarket"),
        ("BILLS_AND_SERVICES", "Bills"),
        ("Bills & Utilities", "Bills"),
        ("Gas & Fuel", "Travel"),
        ("Gas/Automotive", "Travel"),
        ("Betting & Gaming", "Gambling"),
        ("Coffee Shops", "Cafe"),
        ("Alcohol & Bars", "Pub/Bar"),
        ("Merchandise & Supplies-Groceries", "Supermarket"),
        ("Transportation-Fuel", "Travel"),
        ("Expenses:Food:Groceries", "Supermarket"),
        ("FOOD_AND_DRINK_COFFEE", "Cafe"),
        ("FOOD_AND_DRINK_FAST_FOOD", "Takeaway"),
        ("ENTERTAINMENT_CASINOS_AND_GAMBLING", "Gambling"),
        ("GENERAL_MERCHANDISE_ONLINE_MARKETPLACES", "Online shop"),
        ("GENERAL_MERCHANDISE_CLOTHING_AND_ACCESSORIES", "Clothing shop"),
        ("LOAN_PAYMENTS_CREDIT_CARD_PAYMENT", "Transfer"),
        ("TRANSFER_OUT_SAVINGS", "Transfer"),
        ("BANK_FEES_ATM_FEES", "Finances"),
        ("RENT_AND_UTILITIES_GAS_AND_ELECTRICITY", "Bills"),
        ("INCOME_WAGES", "Income"),
        ("Payment/Credit", "Transfer"),
        ("Lebensmittel", "Supermarket"),
    ],
)
def test_a_name_for_one_of_our_categories_is_clear(name, category):
    assert suggest_category(name) == (category, True)


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("eating_out", "Restaurant"),
        ("Food & Drink", "Restaurant"),
        ("Bars & Restaurants", "Restaurant"),
        ("Restaurant-Bar & Café", "Pub/Bar"),
        ("Shopping", "Other"),
        ("Other", "Other"),
        ("Health & Wellness", "Personal care"),
        ("Eating out & takeaways", "Restaurant"),
        ("Lottery & hobbies", "Entertainment"),
        ("Family & Friends", "Family"),
        ("Transport & Groceries", "Travel"),
    ],
)
def test_a_wider_name_is_not_clear(name, category):
    assert suggest_category(name) == (category, False)


@pytest.mark.parametrize("name", ["General", "Expenses", "Miscellaneous", "Uncategorized", "", "42"])
def test_a_meaningless_name_suggests_nothing(name):
    assert suggest_category(name) == (None, False)
