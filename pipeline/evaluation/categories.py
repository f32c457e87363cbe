"""How often statement text gets a category, and how often that category is right."""

import zlib
from pathlib import Path

import pandas as pd

from pipeline.core.category_names import Category
from pipeline.core.errors import InputError
from pipeline.evaluation.findings import Accuracy, CategorisedShare
from pipeline.parties import categorise
from pipeline.parties.categorisation import COSTLY

NOT_ANSWERS = (Category.OTHER, Category.UNCATEGORISED)


def measure_descriptors(descriptors: Path, accepted: Path) -> dict[str, Accuracy]:
    """Accuracy from the text alone, for "all" descriptors and for the "held-out" half.

    `descriptors` has the columns descriptor and mcc. `accepted` has first_mcc, last_mcc and accepted, the
    categories that count as right, joined by "|". Errors are only ever studied outside the held-out half.
    """
    judged = judge_descriptors(descriptors, accepted)
    return {"all": _accuracy(judged), "held-out": _accuracy(judged[judged["held_out"]])}


def judge_descriptors(descriptors: Path, accepted: Path) -> pd.DataFrame:
    """Each descriptor with its category, and whether it is measurable, answered, right and held_out."""
    table = _read(descriptors, {"descriptor": "str", "mcc": "Int64"})
    ranges = _read(accepted, {"first_mcc": "int64", "last_mcc": "int64", "accepted": "str"})
    allowed = {
        mcc: names.split("|")
        for first, last, names in ranges.itertuples(index=False)
        for mcc in range(max(first, 0), min(last, 9999) + 1)
    }
    table = table.join(categorise(pd.DataFrame({"merchant": table["descriptor"]})))
    pairs = zip(table["category"], table["mcc"], strict=True)
    return table.assign(
        measurable=table["mcc"].isin(allowed),
        answered=~table["category"].isin(NOT_ANSWERS),
        right=[category in allowed.get(mcc, ()) for category, mcc in pairs],
        held_out=[zlib.crc32(text.encode()) % 2 == 1 for text in table["descriptor"].fillna("")],
    )


def measure_coverage(payments: pd.DataFrame) -> CategorisedShare:
    """How much of a frame of payments, with a merchant column, is categorised."""
    counts = payments["merchant"].dropna().astype(str).value_counts()
    categories = categorise(pd.DataFrame({"merchant": counts.index, "money_in": False})).category.to_numpy()
    is_numeric = counts.index.str.fullmatch(r"[\d\W]+")
    named, numeric = int(counts[~is_numeric].sum()), int(counts[is_numeric].sum())
    categorised = counts[~is_numeric & ~pd.Index(categories).isin(NOT_ANSWERS)].sum()
    transfers = counts[is_numeric & (categories == Category.TRANSFER)].sum()
    return CategorisedShare(
        named=named,
        categorised=_share(categorised, named),
        numeric=numeric,
        transfers=_share(transfers, numeric),
    )


def _accuracy(judged: pd.DataFrame) -> Accuracy:
    measurable = judged[judged["measurable"]]
    answers = measurable[measurable["answered"]]
    return Accuracy(
        descriptors=len(judged),
        measurable=len(measurable),
        answered=_share(len(answers), len(measurable)),
        right=_share(answers["right"].sum(), len(answers)),
        costly=_share(judged["category"].isin(COSTLY).sum(), len(judged)),
    )


def _share(part: int, whole: int) -> float:
    return float(part / whole) if whole else 0.0


def _read(path: Path, types: dict[str, str]) -> pd.DataFrame:
    try:
        table = pd.read_csv(path, usecols=list(types), dtype=types, keep_default_na=False, na_values=[""])
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"{path} should be a CSV file with the columns {', '.join(types)}: {error}"
        ) from error
    if table.empty:
        raise InputError(f"{path} has no rows.")
    return table[list(types)]
