"""Named steps: each is one query that takes tables and makes one, on a connection that holds a bucket of clients."""

from collections.abc import Iterable

from duckdb import DuckDBPyConnection

from pipeline.core.category_names import CATEGORIES
from pipeline.core.flows import FLOWS, KINDS
from pipeline.core.sql import literal

# Whole thousandths, which is every currency's smallest unit or finer. So sums are exact, in any order.
DECIMALS = 3
MONEY = f"DECIMAL(18, {DECIMALS})"
LARGEST_AMOUNT = 10**14  # A file's larger numbers are not money, and are left out as it is read.
KEY_BITS = 52  # Of a client's key. JavaScript holds whole numbers of this size exactly.
LINE_BITS = 32  # A row's id in its book is its upload's number, shifted by this, plus its line.
UPLOAD = f"(row >> {LINE_BITS})"


def one_of(names: Iterable[str]) -> str:
    """A list for IN. It is for the code's own words, and never for a user's."""
    return f"({', '.join(map(literal, names))})"


# Their members are in the order of the tuples, so enum_code gives a position in those.
CATEGORY, KIND, FLOW = (f"ENUM {one_of(names)}" for names in (CATEGORIES, KINDS, FLOWS))


def as_money(number: str) -> str:
    """From a double. An upload can be older than LARGEST_AMOUNT, and must not stop its book."""
    return f"coalesce(TRY_CAST({number} AS {MONEY}), sign({number}::DOUBLE) * {LARGEST_AMOUNT})::{MONEY}"


def significant_digits(amount: str) -> str:
    """How round a sum is, at any currency's scale: 2 for 1,500 and for 0.15, and 6 for 1,234.56."""
    return f"length(trim(replace(abs({amount})::VARCHAR, '.', ''), '0'))"


def is_round(amount: str) -> str:
    """Whether a positive sum is a whole number of halves of its first digit's unit, at any currency's scale.

    So 200, 250 and 0.15 are round, and 220 is not.
    """
    thousandths = f"({amount}::DOUBLE * 1000)::BIGINT"
    return f"(2 * {thousandths}) % pow(10, floor(log10({thousandths})))::BIGINT = 0"


def make_table(sql: DuckDBPyConnection, name: str, query: str, **parameters: object) -> int:
    """Returns how many rows it has."""
    return sql.execute(f"CREATE OR REPLACE TEMP TABLE {name} AS {query}", parameters).fetchall()[0][0]
