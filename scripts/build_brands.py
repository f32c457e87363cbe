"""Build map_brands.csv from OpenStreetMap's name-suggestion-index.

npm pack name-suggestion-index && tar xzf name-suggestion-index-*.tgz
python -m scripts.build_brands package/dist/json/nsi.json
"""

import json
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import iso18245
from wordfreq import zipf_frequency

from pipeline.core.category_names import Category
from pipeline.parties.categorisation import COSTLY
from pipeline.parties.lexicon import LONGEST_PHRASE, listed_brands, trade_words
from pipeline.parties.people import given_names, surnames
from pipeline.parties.places import is_location
from pipeline.parties.spelling import fold, split_words
from scripts.tables import write_table

# Where two brands share a name, the earlier region has it. "001" is the world and "150" is Europe.
REGIONS = ("gb ie 001", "us ca", "150 eu fr fx de nl be lu es pt it at ch dk se no fi")
ELSEWHERE = len(REGIONS)
# A chain's side lines carry its name too. Its main line is the first of these that it has.
MAIN_LINES = ("supermarket", "fuel")


class Brand(NamedTuple):
    """One spelling of one brand."""

    words: list[str]
    name: str
    category: Category
    tag: str
    region: int


def read_brands(index: Path) -> Iterator[Brand]:
    """Every brand, and every transport network, that has a category."""
    lists = tomllib.loads(Path(__file__).with_name("map_tags.toml").read_text(encoding="utf-8"))["tags"]
    categories = {tag.strip(): Category(label) for label, tags in lists.items() for tag in tags.split(",")}
    for path, group in json.loads(index.read_text(encoding="utf-8"))["nsi"].items():
        tree, _, tag = path.split("/")
        if tree not in ("brands", "transit") or tag not in categories:
            continue
        for item in group["items"]:
            names = [item["tags"][key] for key in ("brand", "network", "name") if key in item["tags"]]
            aliases = {alias: name for name in names[:1] for alias in item.get("matchNames", [])}
            region = _region(item["locationSet"].get("include", []))
            for spelling, name in (aliases | {name: name for name in names}).items():
                if fold(spelling).isascii():
                    yield Brand(split_words(spelling), name, categories[tag], tag, region)


def read_travel_brands() -> Iterator[Brand]:
    """The airlines, car hire firms and hotels that have a merchant category code of their own."""
    for code in iso18245.get_all_mccs_in_range("3000", "3999"):
        for spelling in (code.visa_description, code.visa_req_clearing_name, code.mastercard_description):
            words = split_words(spelling)
            if len(words) > 1 and "CASINO" not in words:  # One word alone is too often ordinary.
                name = (code.visa_description or spelling).title()
                yield Brand(words, name, Category.TRAVEL, "code", ELSEWHERE - 1)


def _region(locations: list[object]) -> int:
    countries = {str(location).partition("-")[0] for location in locations}
    return next((rank for rank, codes in enumerate(REGIONS) if countries & set(codes.split())), ELSEWHERE)


def _is_new(brand: Brand) -> bool:
    """False for a place, a trade, or a branch of a brand that we list ourselves (Tesco Express)."""
    if is_location(brand.words) or "".join(brand.words) in trade_words():
        return False
    return not any(
        hit.kind == "distinct" or (hit.kind == "leading" and hit.category is brand.category)
        for hit in listed_brands().scan(brand.words)
        if hit.start == (brand.words[0] == "THE")
    )


def _settle(claims: list[Brand]) -> Brand | None:
    """The brand that a shared spelling most likely means, or None for a tie."""
    nearest = min(brand.region for brand in claims)
    claims = sorted((brand for brand in claims if brand.region == nearest), key=lambda brand: len(brand.name))
    main_lines = [brand for tag in MAIN_LINES for brand in claims if brand.tag == tag]
    if main_lines:
        return main_lines[0]
    (category, votes), *others = Counter(brand.category for brand in claims).most_common()
    if others and others[0][1] == votes:
        return None
    return next(brand for brand in claims if brand.category is category)


def _kind(brand: Brand) -> str | None:
    """How freely the name may be matched (see brands.toml), or None if it is not safe at all."""
    short = len("".join(brand.words)) <= 5
    ordinary = all(map(_is_ordinary, brand.words))
    if brand.category in COSTLY:
        says_so = any(hit.category is brand.category for hit in trade_words().scan(brand.words))
        return "ordinary" if says_so or not (short or ordinary) else None
    return "ordinary" if short or (ordinary and len(brand.words) == 1) else "leading"


def _is_ordinary(word: str) -> bool:
    common = any(zipf_frequency(word, language) >= 3.3 for language in ("en", "fr", "de", "es", "it", "nl"))
    return common or len(word) <= 4 or word in given_names() or word in surnames()


def main(index: Path) -> None:
    claims = defaultdict(list)
    for brand in [*read_brands(index), *read_travel_brands()]:
        if brand.words[:1] == ["THE"] and len(brand.words) > 2:
            brand = brand._replace(words=brand.words[1:])
        spelling = "".join(brand.words)
        fits = len(spelling) > 2 and len(brand.words) <= LONGEST_PHRASE
        if fits and brand.region < ELSEWHERE and _is_new(brand):
            claims[spelling].append(brand)
    rows = [
        (spelling, chosen.name, chosen.category, kind)
        for spelling in sorted(claims)
        if (chosen := _settle(claims[spelling])) and (kind := _kind(chosen))
    ]
    write_table("map_brands.csv", ["spelling", "name", "category", "kind"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
