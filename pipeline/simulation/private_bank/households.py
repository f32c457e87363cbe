"""Draws clients to suit their stories, alone or as a couple."""

from collections.abc import Mapping

from pipeline.simulation.names import FIRST_NAMES, MANAGERS, SURNAMES
from pipeline.simulation.private_bank.clients import ARCHETYPES, Client
from pipeline.simulation.private_bank.story import Story
from pipeline.simulation.private_bank.wording import STYLES
from pipeline.simulation.sampling import Sampler

RISK_PROFILES = ("Cautious", "Conservative", "Balanced", "Growth", "Adventurous")
COUPLES, JOINT_ACCOUNTS = 0.25, 0.6
# No review is near unless a story says so, as a review falling due is an event.
REVIEW_IN = (62, 365)


def draw_neighbours(stories: Mapping[str, Story | None], rng: Sampler) -> list[list[Client]]:
    """The households of one or two neighbouring client ids: a couple, or one each."""
    may_pair = len(stories) == 2 and not any(story and story.single for story in stories.values())
    if may_pair and rng.chance(COUPLES):
        return [_household(stories, rng)]
    return [_household({client_id: story}, rng) for client_id, story in stories.items()]


def _household(stories: Mapping[str, Story | None], rng: Sampler) -> list[Client]:
    surname, manager, style = rng.choice(SURNAMES), rng.choice(MANAGERS), rng.randrange(len(STYLES))
    joint = len(stories) == 2 and rng.chance(JOINT_ACCOUNTS)
    members: list[Client] = []
    for (client_id, story), first_name in zip(stories.items(), rng.sample(FIRST_NAMES, 2), strict=False):
        partner = members[0] if members else None
        archetype = _archetype(story, partner, rng)
        usual = ARCHETYPES[archetype]
        youngest, oldest = (story and story.ages) or usual.ages
        age = partner.age + rng.randint(-5, 5) if partner else rng.randint(youngest, oldest)
        age = min(max(age, youngest), oldest)
        income = rng.size(*usual.income)
        appetite = round(rng.gauss(4.6 - age / 24, 0.9))
        attorney = f"{rng.choice(FIRST_NAMES)} {rng.choice((surname, rng.choice(SURNAMES)))}"
        members.append(
            Client(
                id=client_id,
                first_name=first_name,
                surname=rng.choice(SURNAMES) if partner and rng.chance(0.25) else surname,
                household=min(stories).replace("SIM-", "SIM-H"),
                manager=manager,
                archetype=archetype,
                age=age,
                income=income,
                assets=int(round(income * rng.size(*((story and story.wealth) or usual.wealth)), -2)),
                instruments=max(1, round(usual.instruments * rng.lognormvariate(0, 0.25))),
                trades=round(usual.trades * rng.lognormvariate(0, 0.35)),
                risk_profile=RISK_PROFILES[min(max(appetite, 0), len(RISK_PROFILES) - 1)],
                vulnerable=rng.chance(0.25 if age >= 80 else 0.04),
                attorney=attorney if rng.chance(0.35 if age >= 80 else 0.02) else "",
                review_in=rng.randint(*((story and story.review_in) or REVIEW_IN)),
                style=style,
                joint=joint,
            )
        )
    return members


def _archetype(story: Story | None, partner: Client | None, rng: Sampler) -> str:
    names = list((story and story.who) or ARCHETYPES)
    if partner:
        peers = [
            name for name in names if ARCHETYPES[name].ages[0] <= partner.age <= ARCHETYPES[name].ages[1]
        ]
        names = peers or names
    return rng.choices(names, [ARCHETYPES[name].share for name in names])[0]
