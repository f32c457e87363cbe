"""From worded rows to the ledger: sort them, and follow each client's money."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.core.arrays import first_of_each, numbered, run_ends, run_starts
from pipeline.core.category_names import CATEGORIES, CODE, Category
from pipeline.core.flows import FLOW_CODE, FLOWS, KIND_CODE, KINDS, Flow
from pipeline.core.flows import PartyKind as Kind
from pipeline.core.window import EPOCH
from pipeline.ledger.account_numbers import has_no_name, names_an_own_account, with_numbered_payees
from pipeline.ledger.flows import NEVER_REFUNDS, find_flows
from pipeline.ledger.names import bears_name
from pipeline.ledger.own_transfers import on_a_card, paired_legs, repays_a_card_in_the_book
from pipeline.ledger.refunds import after_refunds, exact_refunds
from pipeline.ledger.rows import (
    FROM_FLOW,
    SCHEMA,
    Ledger,
    codes_of,
    days_of,
    encoded,
    names_of,
    with_columns,
    word_numbers,
)

# A payer can put the client's name before such words.
_WHATEVER_THE_NAME = (
    Kind.PAY,
    Kind.PENSION,
    Kind.OTHER_INCOME,
    Kind.TAX,
    Kind.INVESTMENT,
    Kind.MORTGAGE,
    Kind.RETURNED,
    Kind.PROCEEDS,
)
_VAGUE = (Kind.BUSINESS, Kind.BILL, Kind.PERSON)
_STILL_THEIRS = [FLOW_CODE[flow] for flow in (Flow.OWN_TRANSFER, Flow.TO_INVESTMENTS, Flow.FROM_INVESTMENTS)]


def build_ledger(rows: pa.Table, names: Mapping[int, Sequence[str]], as_of: date | None = None) -> pa.Table:
    """`rows` has whole clients, and `names` is from `household_names`.

    Nothing after `as_of` bears on what came before.
    """
    if not len(rows):
        return SCHEMA.empty_table()
    rows = with_numbered_payees(rows.unify_dictionaries().combine_chunks())
    rows = rows.take(in_order(rows))
    keys, day, amount = rows["client"].to_numpy(), days_of(rows), rows["amount"].to_numpy()
    opens = run_starts(keys) | run_starts(day > ((as_of or date.max) - EPOCH).days)
    client, party_names = np.cumsum(opens) - 1, encoded(rows["party_name"])
    ledger = Ledger(
        client,
        rows["row"].to_numpy(),
        day,
        amount,
        amount,
        numbered(client, word_numbers(rows["account"])),
        numbered(client, rows["party_id"].to_numpy()),
        rows["balance"].to_numpy(),
        codes_of(rows["category"], CATEGORIES),
        codes_of(rows["party_kind"], KINDS),
        np.zeros(len(day), np.int8),
    )
    is_nameless = has_no_name(rows)
    ledger.kind[_not_by_card(ledger, rows["mcc"].is_valid().to_numpy())] = KIND_CODE[Kind.BUSINESS]
    ledger = replace(ledger, kind=np.where(is_nameless, ledger.kind, _fullest_kinds(ledger)))
    whose = bears_name(client, encoded(rows["as_written"]), [names.get(key, ()) for key in keys[opens]])
    whose[ledger.is_kind(*_WHATEVER_THE_NAME)] = -1
    whose[names_an_own_account(rows)] = 0
    ledger.kind[whose == 0], ledger.kind[whose > 0] = KIND_CODE[Kind.OWN_ACCOUNT], KIND_CODE[Kind.HOUSEHOLD]
    repays_the_card = is_nameless & (amount < 0) & ledger.is_kind(*_VAGUE) & on_a_card(ledger)
    ledger.kind[repays_the_card] = KIND_CODE[Kind.CARD]

    same_sum = numbered(client, np.rint(abs(amount) * 100).astype(np.int64))
    is_paired = paired_legs(ledger, same_sum, is_nameless)
    is_own = is_paired | ledger.is_kind(Kind.OWN_ACCOUNT) | (ledger.is_kind(Kind.CARD) & (amount < 0))
    is_own |= repays_a_card_in_the_book(ledger, is_paired)
    is_payment = ~is_own & (amount > 0) & ~ledger.is_kind(Kind.INVESTMENT)
    undone, undoing = exact_refunds(
        ledger, same_sum, is_payment, ~is_own & (amount < 0) & ~ledger.is_kind(*NEVER_REFUNDS)
    )
    is_undoing = np.zeros(len(day), bool)
    is_undoing[undoing] = True
    flow, net = find_flows(ledger, is_own, is_undoing), amount.copy()
    net[undone] = net[undoing] = 0
    spent = np.flatnonzero(flow == FLOW_CODE[Flow.SPENDING])
    net[spent] = after_refunds(ledger.party[spent], day[spent], net[spent])

    named_by = _commonest_names(ledger.party, rows["party_name"])
    named_by[undoing] = named_by[undone]
    followed = {
        "party": party_names.take(named_by),
        "kind": names_of(ledger.kind, KINDS),
        "flow": names_of(flow, FLOWS),
        "undone": amount - net,
    } | _moved_money_as_transfers(rows, ledger.category, flow)
    return with_columns(rows, **followed).select(SCHEMA.names).cast(SCHEMA)


def in_order(rows: pa.Table) -> np.ndarray:
    """By client, day and amount, and then by whatever else tells rows apart, so that a file's order changes nothing."""
    if not len(rows):
        return np.arange(0)
    client, day, amount = (
        pc.rank(encoded(rows["client"]).dictionary).to_numpy(),
        days_of(rows),
        rows["amount"].to_numpy(),
    )
    when = (
        client[encoded(rows["client"]).indices.to_numpy()].astype(np.int64) * (np.ptp(day) + 1)
        + day
        - day.min()
    )
    # One sort of whole numbers settles nearly every row, and the slow kind is left with the ties.
    bits = amount.astype(np.float32).view(np.uint32)
    key = when.astype(np.uint64) << 32 | np.where(amount < 0, ~bits, bits | 0x80000000)
    order = np.argsort(key)
    tied = np.flatnonzero(~(run_starts(key[order]) & run_ends(key[order])))
    ties = rows.take(order[tied])
    columns = [
        ties["row"].to_numpy(),
        *(word_numbers(ties[name]) for name in ("text", "account", "file_category", "mcc")),
    ]
    order[tied] = order[tied][np.lexsort([*columns, ties["amount"].to_numpy(), key[order[tied]]])]
    return order


def _moved_money_as_transfers(rows: pa.Table, category: np.ndarray, flow: np.ndarray) -> dict[str, pa.Array]:
    """Money that is still the client's is a Transfer, whatever its text or its bank calls it. A correction stands."""
    sources = encoded(rows["source"])
    is_corrected = pc.equal(sources.dictionary, "correction").take(sources.indices).to_numpy(False)
    is_changed = np.isin(flow, _STILL_THEIRS) & (category != CODE[Category.TRANSFER]) & ~is_corrected
    names = [*sources.dictionary.to_pylist(), FROM_FLOW]
    return {
        "category": names_of(np.where(is_changed, CODE[Category.TRANSFER], category), CATEGORIES),
        "source": names_of(np.where(is_changed, len(names) - 1, sources.indices.to_numpy()), names),
    }


def _not_by_card(ledger: Ledger, has_code: np.ndarray) -> np.ndarray:
    """Where a client's purchases have merchant codes, a payee that never has one only sounds like a shop."""
    is_shop = ledger.is_kind(Kind.SHOP)
    has_codes = np.bincount(ledger.client, is_shop & has_code) > 0.8 * np.bincount(ledger.client, is_shop)
    is_uncoded = np.bincount(ledger.party, has_code) == 0
    return is_shop & (ledger.amount > 0) & has_codes[ledger.client] & is_uncoded[ledger.party]


def _fullest_kinds(ledger: Ledger) -> np.ndarray:
    """A text that was cut before its telling word takes the kind of that party's other payments."""
    side = ledger.party * 2 + (ledger.amount < 0)
    is_vague = ledger.is_kind(*_VAGUE)
    telling = np.flatnonzero(~is_vague & ~ledger.is_kind(Kind.RETURNED, Kind.BANK_CHARGE, Kind.PROCEEDS))
    told = np.full(side.max() + 2, -1, np.int8)
    # A portfolio is one in both directions. A single DRAWDOWN could be a loan's.
    invested = np.flatnonzero(np.bincount(side, ledger.is_kind(Kind.INVESTMENT)) > 1)
    told[invested ^ 1] = KIND_CODE[Kind.INVESTMENT]
    told[side[telling]] = ledger.kind[telling]
    return np.where(is_vague & (told[side] >= 0), told[side], ledger.kind)


def _commonest_names(party: np.ndarray, names: pa.ChunkedArray) -> np.ndarray:
    """For each row, a row that has its party's commonest spelling."""
    spelling = numbered(party, encoded(names).indices.to_numpy())
    examples = first_of_each(spelling)
    examples = examples[np.lexsort((-np.bincount(spelling), party[examples]))]
    return examples[run_starts(party[examples])][party]
