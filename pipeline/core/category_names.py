"""The categories: the paper's fifteen, six that real accounts also need, and three never scored."""

from enum import StrEnum


class Category(StrEnum):
    FINANCES = "Finances"
    ENTERTAINMENT = "Entertainment"
    ONLINE_SHOP = "Online shop"
    EXERCISE = "Exercise"
    PERSONAL_CARE = "Personal care"
    CLOTHING_SHOP = "Clothing shop"
    RESTAURANT = "Restaurant"
    CAFE = "Cafe"
    SUPERMARKET = "Supermarket"
    EDUCATION = "Education"
    HOME_SHOP = "Home shop"
    PUB_BAR = "Pub/Bar"
    TAKEAWAY = "Takeaway"
    SPORTS_SHOP = "Sports shop"
    FAMILY = "Family"
    GAMBLING = "Gambling"
    SHORT_TERM_CREDIT = "Short-term credit"
    TRAVEL = "Travel"
    BILLS = "Bills"
    CASH = "Cash"
    OTHER = "Other"
    TRANSFER = "Transfer"
    UNCATEGORISED = "Uncategorised"
    INCOME = "Income"  # Money coming in only.


CATEGORIES = tuple(Category)
# A category's position in CATEGORIES stands for it in arrays. Stored files hold the name.
CODE = {category: code for code, category in enumerate(CATEGORIES)}
UNSCORED = (Category.TRANSFER, Category.UNCATEGORISED, Category.INCOME)
SCORED = tuple(category for category in CATEGORIES if category not in UNSCORED)
# A portfolio's buys and sells are scored beside these. No payment is ever in it, so it is no Category.
TRADING = "Trading"
