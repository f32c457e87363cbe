"""The book as an American clearing firm and a British platform would export it."""

import csv
from datetime import timedelta

from .habits import person

# Each kind of row: its type and its description, in "us" and then in "uk".
WORDS = {
    "buy": ("Bought", "{name}", "Purchase", "{name}"),
    "sell": ("Sold", "{name}", "Sale", "{name}"),
    "reinvest": ("Reinvest Shares", "{name}", "Income Reinvestment", "{name}"),
    "sweep_in": ("Sweep In", "{name}", "", ""),
    "sweep_out": ("Sweep Out", "{name}", "", ""),
    "dividend": ("Cash Dividend", "{name}", "Distribution", "Income from {name}"),
    "coupon": ("Bond Interest", "{name}", "Interest Payment", "Coupon {name}"),
    "interest": ("", "", "Cash Interest", "Gross interest on cash"),
    "tax": ("Foreign Tax Withheld", "{name}", "Tax Deducted", "Withholding tax {name}"),
    "fee": ("Advisory Fee", "Quarterly mgmt fee", "Adviser Charge", "Ongoing adviser charge"),
    "exit": ("Service Charge", "Outgoing ACAT fee", "Platform Charge", "Re-registration charge"),
    "margin_interest": ("Margin Interest", "Int on debit bal", "Debit Interest", "Interest on loan facility"),
    "deposit": ("Funds Received", "ACH from {party}", "Receipt", "Faster payment from {party}"),
    "plan": ("ACH Deposit", "Periodic investment {party}", "Regular Contribution", "Direct debit {party}"),
    "withdrawal": ("ACH Disbursement", "To checking {party}", "Withdrawal", "To nominated account {party}"),
    "drawdown": ("ACH Disbursement", "Periodic pmt {party}", "Regular Withdrawal", "BACS to {party}"),
    "payment": ("Funds Disbursed", "Wire to {party}", "Payment Out", "CHAPS to {party}"),
    "cheque": ("Check Paid", "{party}", "Payment Out", "Faster payment to {party}"),
    "card": ("Debit Card", "{party}", "", ""),
    "move_out": ("Journal", "Trf to {party}", "Internal Transfer", "Cash to {party}"),
    "move_in": ("Journal", "Trf from {party}", "Internal Transfer", "Cash from {party}"),
    "journal_out": ("Journal", "{name} to {party}", "Internal Stock Out", "{name} to {party}"),
    "journal_in": ("Journal", "{name} from {party}", "Internal Stock In", "{name} from {party}"),
    "transfer_in": ("Securities Received", "{name}", "In Specie Transfer In", "{name}"),
    "transfer_out": ("Securities Delivered", "{name} ACAT", "In Specie Transfer Out", "{name}"),
    "split": ("Stock Split", "{name}", "Corporate Action", "Subdivision, new shares in {name}"),
    "maturity": ("Redemption", "{name} matured", "Maturity", "{name}"),
}
US_PROFILES = ["Conservative", "Moderately Conservative", "Moderate", "Growth", "Aggressive Growth"]
UK_PROFILES = ["Cautious", "Cautious to Balanced", "Balanced", "Moderately Adventurous", "Adventurous"]
US_TYPES = {"share": "Common Stock", "bond": "Fixed Income", "bill": "Fixed Income", "money": "Money Market"}
US_ACCOUNTS = {"taxable": "Brokerage", "sheltered": "Roth IRA", "pension": "Rollover IRA"}
UK_ACCOUNTS = {"taxable": "GIA", "sheltered": "Stocks & Shares ISA", "pension": "SIPP"}


def save(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]) if rows else [])
        writer.writeheader()
        writer.writerows(rows)


def money(cents, style=".2f"):
    return format(cents / 100, style) if cents else ""


def number(value):
    return f"{value:.4f}".rstrip("0").rstrip(".") if value else ""


def words(row, first):
    kind, text = WORDS["exit" if row.party == "exit" else row.kind][first : first + 2]
    party = getattr(row.party, "number", row.party)
    return kind, text.format(name=row.security.name if row.security else "", party=party)


def crm(book, market, rng, profiles):
    """Each client with their adviser, profile, last review and assets as they once were."""
    advisers = [person(rng) for _ in range(2 + len(book) // 60)]
    for c in book:
        assets = c.values[max(c.joined, rng.randint(100, market.year + 30))]
        review = market.dates[-1] - timedelta(c.reviewed_days_ago)
        profile = "" if c.profile is None else profiles[c.profile]
        yield c, rng.choice(advisers), profile, review, round(assets, -5)


def activity(book):
    return sorted(((c, row) for c in book for row in c.rows), key=lambda pair: pair[1].day)


def us(book, market, rng):
    accounts = [account for c in book for account in c.accounts]
    for account, serial in zip(accounts, rng.sample(range(100_000, 1_000_000), len(accounts)), strict=True):
        account.number = f"{rng.choice(['5KT', '5KV', '7RD'])}-{serial}"
    dates = [f"{day:%m/%d/%Y}" for day in market.dates]

    def names(security):
        return {"Symbol": security.ticker if security else "", "CUSIP": security.code if security else ""}

    def entry(row):
        kind, text = words(row, 0)
        is_dealt = row.kind in ("buy", "sell")
        return {
            "Account Number": row.account.number,
            "Trade Date": dates[row.day],
            "Activity": kind,
            **names(row.security),
            "Description": text.upper(),
            "Quantity": number(row.quantity),
            "Price": number(row.price),
            "Commission": money(row.commission),
            "Other Fees": money(row.levy),
            "Net Amount": money(row.amount) or "0.00",
            "Solicited": ("Y" if row.by == "adviser" else "N") if is_dealt else "",
        }

    def position(account, security, quantity, value):
        kind = security and US_TYPES.get(security.kind, "ETF" if security.is_listed else "Mutual Fund")
        return {
            "As Of Date": dates[-1],
            "Account Number": account.number,
            "Registration": US_ACCOUNTS[account.kind],
            **names(security),
            "Security Description": security.name.upper() if security else "MARGIN BALANCE",
            "Security Type": kind or "Cash",
            "Quantity": number(quantity),
            "Price": number(security and security.closes[-1]),
            "Market Value": money(value) or "0.00",
        }

    holdings = []
    for account in accounts:
        holdings += [position(account, s, q, s.worth(q, -1)) for s, q in account.positions.items()]
        if account.swept:
            holdings.append(position(account, market.sweep, account.swept / 100, account.swept))
        if account.cash < 0:
            holdings.append(position(account, None, 0, account.cash))
    clients = [
        {
            "Client ID": c.id,
            "Client Name": c.name,
            "Age": c.age,
            "Advisor": adviser,
            "Risk Tolerance": profile,
            "AUM": f"${assets // 100:,}",
            "Last Review": f"{review:%m/%d/%Y}",
            "Account Numbers": "; ".join(account.number for account in c.accounts),
        }
        for c, adviser, profile, review, assets in crm(book, market, rng, US_PROFILES)
    ]
    prices = [
        {"Price Date": when, **names(s), "Close": number(s.closes[day])}
        for day, when in enumerate(dates)
        for s in market.securities
        if s.closes[day]
    ]
    entries = [entry(row) for _, row in activity(book)]
    return {"clients": clients, "activity": entries, "holdings": holdings, "prices": prices}


def uk(book, market, rng):
    for c, serial in zip(book, rng.sample(range(1_000_000, 10_000_000), len(book)), strict=True):
        for suffix, account in enumerate(c.accounts, start=1):
            account.number = f"WP{serial}-{suffix:03}"
    dates = [f"{day:%d/%m/%Y}" for day in market.dates]

    def owner(c, account):
        return {"Client Ref": c.id, "Account Ref": account.number, "Wrapper": UK_ACCOUNTS[account.kind]}

    def entry(c, row):
        kind, text = words(row, 2)
        return {
            **owner(c, row.account),
            "Date": dates[row.day],
            "Transaction Type": kind,
            "Narrative": text,
            "ISIN": row.security.code if row.security else "",
            "Units": number(abs(row.quantity)),
            "Unit Price": number(row.price),
            "Dealing Charge": money(row.commission),
            "Stamp Duty": money(row.levy),
            "Debit (£)": money(max(-row.amount, 0), ",.2f"),
            "Credit (£)": money(max(row.amount, 0), ",.2f"),
            "Instructed By": row.by.title(),
        }

    def position(c, account, security, quantity, value):
        return {
            **owner(c, account),
            "Valuation Date": dates[-1],
            "Investment": security.name if security else "Cash GBP",
            "ISIN": security.code if security else "",
            "Units Held": number(quantity),
            "Price": number(security and security.closes[-1]),
            "Value (£)": money(value, ",.2f") or "0.00",
        }

    holdings = []
    for c in book:
        for account in c.accounts:
            holdings += [position(c, account, s, q, s.worth(q, -1)) for s, q in account.positions.items()]
            holdings.append(position(c, account, None, 0, account.cash))
    clients = [
        {
            "Client Ref": c.id,
            "Name": c.name,
            "Age": c.age,
            "Adviser": adviser,
            "Attitude to Risk": profile,
            "Assets Under Advice": f"£{assets // 100:,}",
            "Last Review Date": f"{review:%d/%m/%Y}",
        }
        for c, adviser, profile, review, assets in crm(book, market, rng, UK_PROFILES)
    ]
    prices = [
        {"Date": when, **{s.code: number(s.closes[day]) for s in market.securities}}
        for day, when in enumerate(dates)
    ]
    entries = [entry(c, row) for c, row in reversed(activity(book))]
    return {"clients": clients, "activity": entries, "holdings": holdings, "prices": prices}


LAYOUTS = {"us": us, "uk": uk}
