"""Decide which known brand, if any, a payee is."""

from pipeline.core.category_names import Category
from pipeline.core.flows import PartyKind
from pipeline.parties.categorisation import COSTLY
from pipeline.parties.lexicon import Hit, brands, counters
from pipeline.parties.party_kinds import kind_table
from pipeline.parties.places import is_location
from pipeline.parties.spelling import word_set
from pipeline.parties.vocabulary import vocabulary
from pipeline.parties.wording import Payee

# CORAL STORE could be anyone's.
_COSTLY_FILLERS = word_set("ONLINE INTERNET WEB APP PAYMENT PAYMENTS REPAYMENT DEPOSIT")
# These have no counters: EDF GAS is no filling station, and BARCLAYS MOBILE no phone bill.
_NO_COUNTERS = {*COSTLY, Category.BILLS, Category.FINANCES, Category.TRANSFER}
_NEVER_SHOPS = {PartyKind.INVESTMENT, PartyKind.SCHOOL, PartyKind.PROFESSIONAL, PartyKind.FUNERAL}
_SHORTEST_RUN_ON = 7  # Letters of a brand that counts whatever is joined to it.
_SHORTEST_INNER = 10  # Letters of a map brand that counts in the middle of a name.
_SHORTEST_BEGINNING = 11  # Letters of a cut-off brand.


def find_brand(payee: Payee, trades: list[Hit]) -> Hit | None:
    """`trades` are the general words found, which may show that a name only looks like a brand."""
    hits = brands().scan(payee.words)
    if not hits or hits[0].start > 0:
        hits = _cut_or_joined_brand(payee) + hits
    for hit in hits:
        if (hit.kind == "distinct" or not _begins_another_name(hit, payee.words)) and _is_really_the_brand(
            hit, payee, trades
        ):
            return _with_counter(hit, payee.words)
    return None


def _begins_another_name(hit: Hit, words: list[str]) -> bool:
    """PLUS500 is no branch of PLUS, and FENWICK PREP SCHOOL is no department store."""
    table = kind_table()
    is_longer = len(table.named(words[hit.start :])[1]) > hit.end - hit.start
    return is_longer or (
        hit.category not in _NO_COUNTERS
        and not _NEVER_SHOPS.isdisjoint(table.worded(words[hit.end : hit.end + 1]))
    )


def _cut_or_joined_brand(payee: Payee) -> list[Hit]:
    """A brand at the start that is cut off (TRANSPORT FOR LOND) or run on (TESCOSTORES)."""
    first = payee.words[0]
    start = 1 if first == "THE" else 0
    name = "".join(payee.words[start : payee.name_end])
    if payee.maybe_cut and len(name) >= _SHORTEST_BEGINNING and (entry := brands().complete(name)):
        return [Hit(0, payee.name_end, *entry)]
    for cut in range(len(first) - 2, 3, -1):
        entry = brands().get(first[:cut])
        if (
            entry
            and entry.kind == "distinct"
            and (cut >= _SHORTEST_RUN_ON or first[cut:] in vocabulary().after_brands)
        ):
            return [Hit(0, 1, *entry)]
    return []


def _is_really_the_brand(hit: Hit, payee: Payee, trades: list[Hit]) -> bool:
    costly = hit.category in COSTLY
    if costly and payee.channel == "stall":
        return False
    leads = hit.start == 0 or (hit.start == 1 and payee.words[0] in ("THE", "TO", "FROM"))
    if leads and hit.kind == "distinct":
        return not (costly and any(_overlaps_a_trade(trade, hit) for trade in trades))
    rivals = [t for t in trades if t.category != hit.category and (t.end > hit.end or t.start < hit.start)]
    if any(rival.kind == "trade" for rival in rivals):
        return False
    if not leads:
        if payee.channel == "transfer" and hit.start >= payee.name_end:  # Only the payer's own reference.
            return False
        if hit.kind == "leading":
            return len(hit.name) >= _SHORTEST_INNER and not rivals
        return hit.kind == "distinct" and len(hit.name) > 3 and not (costly and rivals)
    if hit.kind == "leading":
        return not any(rival.start == hit.end for rival in rivals)
    fillers = _COSTLY_FILLERS if costly else vocabulary().after_brands
    rest = [word for word in payee.words[hit.end : payee.name_end] if word not in fillers]
    return is_location(rest) and not (costly and rivals)


def _overlaps_a_trade(trade: Hit, brand: Hit) -> bool:
    """In PADDY POWER TOOLS, the brand's last word belongs to a trade."""
    return trade.start < brand.end < trade.end and trade.kind == "trade" and trade.category not in COSTLY


def _with_counter(brand: Hit, words: list[str]) -> Hit:
    """TESCO PETROL is a merchant of its own."""
    if brand.category in _NO_COUNTERS:
        return brand
    for counter in counters().scan(words[brand.end : brand.end + 3])[:1]:
        if counter.start == 0 and counter.category != brand.category:
            return brand._replace(category=counter.category, name=f"{brand.name} {counter.name.title()}")
    return brand
