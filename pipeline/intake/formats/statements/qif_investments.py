"""The records of a QIF investment account. Their amounts have no sign, so the action gives it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from pipeline.core.activity import Activity
from pipeline.intake.formats.statements import investments
from pipeline.intake.formats.statements.investments import ZERO, beside, named, own_cash
from pipeline.intake.formats.statements.model import Line, is_out, number

Record = Mapping[str, str]
# Each action's activity, and which way its cash goes. With an X after it, the cash is another account's.
ACTIONS = {
    action: meaning
    for actions, meaning in {
        "buy cvrshrt kauf": (Activity.BUY, -1),
        "sell shtsell verkauf": (Activity.SELL, 1),
        "div cglong cgmid cgshort rtrncap miscinc": (Activity.DIVIDEND, 1),
        "intinc int zinsen": (Activity.INTEREST, 1),
        "miscexp margint": (Activity.FEE, -1),
        "xin contribx": (Activity.DEPOSIT, 1),
        "xout withdrwx": (Activity.WITHDRAWAL, -1),
    }.items()
    for action in actions.split()
}
IN_KIND = {"shrsin": 1, "aktzu": 1, "shrsout": -1, "aktab": -1}
SPLIT_SHARES = 10  # A split gives the new shares for this many old ones.
FIGURES = ("amount", "quantity", "price", "commission")


def investment_lines(records: list[Record], securities: Mapping[str, Record], mark: str) -> Iterator[Line]:
    """`mark` is the file's decimal mark. The lines keep it, since its bank accounts' amounts stay as written."""
    for record in records:
        name = record.get("Y", "")
        listed = securities.get(name, {})
        about = Line(record.get("D", ""), ZERO, record.get("P", ""), record.get("M", ""), security=name)
        about.symbol, about.security_type = listed.get("S", ""), listed.get("T", "")
        for line in _lines(record, named(about), mark):
            for field in FIGURES:
                setattr(line, field, _written(getattr(line, field), mark))
            yield line


def _lines(record: Record, line: Line, mark: str) -> list[Line]:
    action = record.get("N", "").lower() or "cash"
    total, units, price, costs = (
        _figure(text, mark)
        for text in (record.get("T") or record.get("U") or record.get("$"), *map(record.get, "QIO"))
    )
    if isinstance(total, str) or isinstance(units, str) or isinstance(price, str) or isinstance(costs, str):
        unread = next(each for each in (total, units, price, costs) if isinstance(each, str))
        return [replace(line, activity=ACTIONS.get(action, (Activity.PAYMENT,))[0], amount=unread)]
    other = found[1] if (found := re.search(r"\[(.*?)\]", record.get("L", ""))) else ""
    text = f"{record.get('L', '')} {line.description}"
    traded = replace(
        line, merchant=line.security or line.merchant, price=price or "", commission=abs(costs) or ""
    )
    if action.startswith("reinv"):
        total = abs(total) or round(abs(units) * price + abs(costs), 2)
        bought = replace(traded, activity=Activity.BUY, amount=-total, quantity=abs(units))
        return [
            beside(bought, Activity.INTEREST if action == "reinvint" else Activity.DIVIDEND, total),
            bought,
        ]
    if action in IN_KIND:
        units = IN_KIND[action] * abs(units)
        return [
            replace(traded, activity=investments.shares_moved(units, text), quantity=units, commission="")
        ]
    if action in ("stksplit", "aktsplit"):
        return [replace(line, activity=Activity.SPLIT, reference=f"Split {units:f} for {SPLIT_SHARES}")]
    if action == "cash":
        said = investments.in_words(text, total) or investments.in_words(line.merchant, total)
        activity = own_cash(total) if other else said or (line.merchant and Activity.PAYMENT) or "Cash"
        return [replace(line, activity=activity, amount=total, merchant=line.merchant or other)]
    if not (meaning := ACTIONS.get(action) or ACTIONS.get(action.removesuffix("x"))):
        return [replace(line, activity=record["N"], amount=total, quantity=units or "", price=price or "")]
    activity, way = meaning
    if activity in (Activity.BUY, Activity.SELL):
        total = abs(total) or round(abs(units) * price - way * abs(costs), 2)
        line = replace(traded, activity=activity, amount=way * total, quantity=-way * abs(units) or "")
    elif activity in (Activity.DEPOSIT, Activity.WITHDRAWAL):
        amount = -abs(total) if way < 0 else total
        return [replace(line, activity=own_cash(amount), amount=amount, merchant=other or line.merchant)]
    else:
        said = investments.in_words(text, way * total) if action.startswith("misc") else ""
        is_narrower = said in (Activity.TAX, Activity.FEE, Activity.INTEREST)
        line = replace(line, activity=said if is_narrower else activity, amount=way * total)
        line.merchant = (
            line.merchant or line.description or record.get("L", "").partition("[")[0].strip("|/ ")
        )
    if action in ACTIONS:
        return [line]
    moved = abs(part) if isinstance(part := _figure(record.get("$"), mark), Decimal) and part else abs(total)
    moved *= 1 if is_out(line.amount) else -1
    return [line, Line(line.date, moved, other or own_cash(moved), activity=own_cash(moved))]


def _figure(text: str | None, mark: str) -> Decimal | str:
    """Nothing is 0, and older files give a price as "10 1/2"."""
    if fraction := re.fullmatch(r"(?:(\d+) +)?(\d+)/([1-9]\d*)", text or ""):
        return int(fraction[1] or 0) + Decimal(fraction[2]) / int(fraction[3])
    return number(re.sub(r"[',]" if mark == "." else r"['.]", "", text or "0"))


def _written(value: Decimal | str, mark: str) -> str:
    """Four decimals cannot be taken for thousands."""
    if isinstance(value, str):
        return value
    whole, _, decimals = f"{round(value, 10):f}".partition(".")
    return f"{whole}{mark}{decimals.rstrip('0'):0<4}"
