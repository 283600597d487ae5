"""What can happen to a `Profile` or a `SavedSetup`. Each saving holds the whole of it."""

from domain.box.aggregate import Profile, SavedSetup
from domain.core.events import Event


class ProfileSaved(Event, frozen=True):
    topic = "profile.saved"

    game: str
    name: str
    keeper: str
    given: dict[str, str]
    lines: tuple[str, ...] = ()

    def apply(self, profile: Profile) -> None:
        profile.game, profile.name, profile.keeper = self.game, self.name, self.keeper
        profile.given, profile.lines = dict(self.given), self.lines


class ProfileDiscarded(Event, frozen=True):
    topic = "profile.discarded"

    def apply(self, profile: Profile) -> None:
        profile.discarded = True


class SetupSaved(Event, frozen=True):
    topic = "setup.saved"

    game: str
    name: str
    keeper: str
    scenario: str
    text: str
    given: dict[str, str] = {}

    def apply(self, setup: SavedSetup) -> None:
        setup.game, setup.name, setup.keeper = self.game, self.name, self.keeper
        setup.scenario, setup.text, setup.given = self.scenario, self.text, dict(self.given)


class SetupDiscarded(Event, frozen=True):
    topic = "setup.discarded"

    def apply(self, setup: SavedSetup) -> None:
        setup.discarded = True
