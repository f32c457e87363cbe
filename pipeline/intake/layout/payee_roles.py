"""Chooses the columns that name the other party by what they hold."""

import re
from collections import Counter

from pipeline.intake.layout.columns import Columns
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.values.payees import SAYS_LITTLE, WORD
from pipeline.intake.values.words import cell_pattern, rank, rules_out

TIME = re.compile(r"(?<!\d)[0-2]?\d[:.h][0-5]\d(?![\d.,])")


def choose_payee(columns: Columns) -> None:
    """Fills the fallbacks, and puts one of them first if the column that was named only gives kinds."""
    columns.free += [p for p in columns.annotations if _fills_gaps(p, columns.found.get("merchant"))]
    columns.take_first("merchant", lambda p: p.is_annotation)
    if not (first := columns.found.get("merchant")):
        return
    free = [p for p in columns.free if may_name_party(p)]
    if not free and "description" not in columns.found:
        return
    is_stamped = _is_stamped(first)
    is_lacking = first.fullness < 1 or first.share(SAYS_LITTLE) > 0 or _gives_kinds(first) or is_stamped
    # Text under an unknown header is worth having only where the first column falls short.
    useful = [
        p for p in free if p.is_text and (rank(p.header, "description") or (is_lacking and _varies(p, first)))
    ]
    useful.sort(key=lambda p: (not rank(p.header, "description"), -_names(p)))
    for role in ("description", "reference"):
        if useful and columns.wants(role):
            columns.give(role, useful.pop(0))
    if "merchant" in columns.settled or not (is_stamped or _gives_kinds(first)):
        return
    for role in ("description", "reference"):
        other = columns.found.get(role)
        if not other or role in columns.settled or rank(other.header, "notes"):
            continue
        replaces_kinds = other.fullness > 0.8 and _names(other) >= 2 * first.distinct
        if replaces_kinds or (is_stamped and _names_stamped_rows(other, first)):
            columns.found["merchant"], columns.found[role] = other, first
            return


def _fills_gaps(notes: ColumnProfile, first: ColumnProfile | None) -> bool:
    """Whether most of the notes are on rows that have no other text."""
    if not first:
        return True
    pairs = zip(notes.cells, first.cells, strict=True)
    return 2 * sum(bool(note and not text) for note, text in pairs) > len(notes.filled)


def may_name_party(profile: ColumnProfile) -> bool:
    others = ("category", "kind", "status", "currency", "client", "name", "manager", "pocket", "not_payee")
    return bool(profile.filled) and bool(
        rank(profile.header, "description")
        or not (rules_out(profile.header, "merchant") or any(rank(profile.header, role) for role in others))
    )


def _wording(cell: str) -> str:
    """A text without its numbers, masked or not."""
    return " ".join(re.findall(r"\b(?![xX]+\b|[AaPp][Mm]\b)[^\W\d]{2,}\b", cell))


def _names(profile: ColumnProfile) -> int:
    return len(set(map(_wording, profile.filled)) - {""})


def _is_stamped(profile: ColumnProfile) -> bool:
    """Whether its texts with a time in them mostly share one wording: "14:32 card 0412", in any language."""
    wordings = Counter(_wording(cell) for cell in profile.filled if TIME.search(cell))
    return wordings.total() > 1 and max(wordings.values()) > 0.7 * wordings.total()


def _names_stamped_rows(profile: ColumnProfile, stamped: ColumnProfile) -> bool:
    pairs = [pair for pair in zip(profile.cells, stamped.cells, strict=True) if TIME.search(pair[1])]
    names, wordings = ({*map(_wording, cells)} - {""} for cells in zip(*pairs, strict=True))
    return len(names) > max(len(wordings), 1)


def _varies(profile: ColumnProfile, first: ColumnProfile) -> bool:
    if profile.share(f"^{cell_pattern('money_out')}$") > 0.2:
        return False
    is_varied = _names(profile) > max(2, _names(first) / 2)
    return profile.share(WORD) > 0.5 and (
        is_varied or (_is_stamped(first) and _names_stamped_rows(profile, first))
    )


def _gives_kinds(profile: ColumnProfile) -> bool:
    """Few values, one of them on most rows: "Card purchase", in any language."""
    if rank(profile.header, "merchant") > rank("name", "merchant") or not profile.filled:
        return False
    return profile.distinct <= 12 and 2 * Counter(profile.filled).most_common(1)[0][1] > len(profile.cells)
