"""What can happen in a portfolio, and the columns that its rows have beside a bank's."""

from enum import StrEnum


class Activity(StrEnum):
    BUY = "Buy"  # A reinvestment too. Its dividend has a row of its own.
    SELL = "Sell"
    MATURITY = "Maturity"  # A bond or bill is repaid, or an option expires. It is no trade.
    DIVIDEND = "Dividend"
    INTEREST = "Interest"  # Or a coupon.
    FEE = "Fee"  # Or margin interest. With a quantity, it was paid in units, as a tax can be.
    TAX = "Tax"
    DEPOSIT = "Deposit"  # The client's own cash, as is a withdrawal.
    WITHDRAWAL = "Withdrawal"
    TRANSFER_IN = "Transfer in"  # Securities, or an account's cash, from another firm or account.
    TRANSFER_OUT = "Transfer out"
    SPLIT = "Split"  # Any change of quantity by the issuer: a merger or a spin-off too.
    CONVERSION = "Currency conversion"
    PAYMENT = "Payment"  # To or from someone else, as from a bank account. Its text is read as a bank's is.
    HOLDING = "Holding"  # A position at the end of a day. No money moves.


class AssetClass(StrEnum):
    SHARES = "Shares"  # Of one company.
    EQUITY_FUND = "Equity fund"
    BONDS = "Bonds"
    BOND_FUND = "Bond fund"
    MIXED_FUND = "Mixed fund"
    CASH = "Cash"  # Money-market funds too.
    LEVERAGED = "Leveraged"
    CRYPTO = "Crypto"
    OTHER = "Other"
    UNKNOWN = "Unknown"


# Ends the id of a second row that one entry stands for, such as a reinvestment's dividend.
BESIDE = f" ({Activity.DIVIDEND}|{Activity.INTEREST}|{Activity.TAX})$"

# A bank's row has none of these. As there, `amount` is the cash that left the account, and `balance` what was left.
# All money is in the book's currency. A holding of cash has only a value.
PORTFOLIO_COLUMNS = {
    "activity": "VARCHAR",
    "isin": "VARCHAR",  # Or a CUSIP or SEDOL.
    "symbol": "VARCHAR",
    "security": "VARCHAR",  # Its name.
    "security_type": "VARCHAR",  # In the file's own words.
    "quantity": "DOUBLE",  # What the holding gained, so a sale's is negative. For a Holding, what is held.
    "price": "DOUBLE",  # Such that quantity times price is money, even for a bond or a share that is quoted in pence.
    # Of a holding, or of securities that were transferred. For a Split with no quantity, what one share became.
    "value": "DOUBLE",
    "commission": "DOUBLE",  # Inside a trade's amount.
    "placed_by": "VARCHAR",  # In the file's own words.
}
# A file of closing prices. Its instrument is an ISIN, a symbol or a name, and its price is as quoted.
PRICE_COLUMNS = {"instrument": "VARCHAR", "date": "DATE", "price": "DOUBLE"}
