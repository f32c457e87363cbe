"""The columns of a file while their roles are being guessed."""

from collections.abc import Callable

from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.values.words import rank

Found = dict[str, ColumnProfile]
Fits = Callable[[ColumnProfile], object]


class Columns:
    """Hands out each column to at most one role."""

    def __init__(self, profiles: list[ColumnProfile], chosen: dict[str, str]) -> None:
        self.found: Found = {
            role: p for role, header in chosen.items() for p in profiles if p.header == header
        }
        unchosen = [profile for profile in profiles if profile.header not in chosen.values()]
        self.free = [profile for profile in unchosen if not profile.is_annotation]
        self.annotations = [profile for profile in unchosen if profile.is_annotation]
        self.settled = set(chosen)

    def wants(self, role: str) -> bool:
        return role not in self.settled and role not in self.found

    def give(self, role: str, profile: ColumnProfile | None) -> None:
        if profile and self.wants(role):
            self.found[role] = profile
            self.free.remove(profile)

    def replace(self, role: str, profile: ColumnProfile | None) -> None:
        if role in self.found:
            self.free.append(self.found.pop(role))
        self.give(role, profile)

    def named(self, role: str, fits: Fits = lambda _: True) -> list[ColumnProfile]:
        """The free columns whose headers suggest the role and whose cells fit it, best first."""
        named = [profile for profile in self.free if rank(profile.header, role) and fits(profile)]
        return sorted(named, key=lambda profile: -rank(profile.header, role))

    def take(self, role: str, fits: Fits, words: str | None = None) -> None:
        """The best of those whose headers suggest it. `words` names another list of headers than the role's own."""
        self.give(role, next(iter(self.named(words or role, fits)), None))

    def take_first(self, role: str, fits: Fits) -> None:
        """The first free column that fits, whatever its header."""
        self.give(role, next(filter(fits, self.free), None))
