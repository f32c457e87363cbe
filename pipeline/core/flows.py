"""What a transaction does to a client's money, and what kind of party is on the other side."""

from enum import StrEnum


class Flow(StrEnum):
    INCOME = "Income"
    SPENDING = "Spending"  # Also refunds, reversals and returned payments, which are taken off it.
    OWN_TRANSFER = "Own transfer"
    TO_INVESTMENTS = "To investments"
    FROM_INVESTMENTS = "From investments"
    BORROWING = "Borrowing"
    OTHER_IN = "Other money in"
    TRADE = "Trade"  # Within a portfolio.


class PartyKind(StrEnum):
    BUSINESS = "Business"  # Paid by transfer, and nothing more is known.
    SHOP = "Shop"
    BILL = "Bill"
    PERSON = "Person"
    HOUSEHOLD = "Someone in the household"
    OWN_ACCOUNT = "Own account"
    CARD = "Card repayment"
    CASH = "Cash"
    RETURNED = "Returned payment"
    BANK_CHARGE = "Overdraft or unpaid-item fee"
    PAY = "Pay"
    PENSION = "Pension"
    OTHER_INCOME = "Dividends, interest or benefits"
    PROCEEDS = "Sale proceeds or inheritance"
    TAX = "Tax"
    MORTGAGE = "Mortgage"
    RENT = "Rent"
    SCHOOL = "School fees"
    CARE = "Care fees"
    STAFF = "Staff"
    TRADE = "Trade"
    PROFESSIONAL = "Professional"
    FAMILY_LAW = "Family law or maintenance"
    FUNERAL = "Funeral or probate"
    BABY = "Baby or childcare"
    DEALER = "Cars, art, jewellery or a wedding"
    CHARITY = "Charity"
    INVESTMENT = "Investments"
    CRYPTO = "Crypto"
    TRADING = "CFDs or spread bets"
    GAMBLING = "Gambling"
    WALLET = "E-wallet"
    REMITTANCE = "Remittance"
    GIFT_CARD = "Gift cards"
    LENDER = "Lender"
    SHORT_TERM_LENDER = "Short-term lender"
    DEBT_COLLECTOR = "Debt collector"


# Positions stand for these in arrays. Stored files hold the names.
FLOWS, KINDS = tuple(Flow), tuple(PartyKind)
FLOW_CODE = {flow: code for code, flow in enumerate(FLOWS)}
