"""What one step did, sorted for drawing."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from adjudicator.titles.trenches.knowledge import lost
from domain.core.verdict import Verdict
from domain.titles.trenches import facts
from domain.titles.trenches.position import Grenade, TrenchesPosition
from web.drawing.tokens import flagged_pieces
from web.drawing.view import Scene


@dataclass
class News:
    moves: list[facts.ManMoved] = field(default_factory=list)
    shots: list[facts.ShotFired] = field(default_factory=list)
    spreads: list[facts.ShotSpread] = field(default_factory=list)
    throws: list[facts.GrenadeThrown] = field(default_factory=list)
    landed: list[Grenade] = field(default_factory=list)
    fights: list[facts.FightFought] = field(default_factory=list)
    drifts: list[facts.GasDrifted] = field(default_factory=list)
    shells: list[str] = field(default_factory=list)
    flare_from: str = ""
    # The men who have just left play.
    ghosts: list[str] = field(default_factory=list)
    changed: set[str] = field(default_factory=set)
    hits: Counter[str] = field(default_factory=Counter)
    spared: set[str] = field(default_factory=set)
    flagged: dict[str, Verdict] = field(default_factory=dict)
    areas: set[str] = field(default_factory=set)

    @cached_property
    def _marked(self) -> set[str]:
        return {*self.changed, *self.spared, *self.hits, *self.flagged}

    def about(self, names: Collection[str]) -> "News | None":
        """Only what shows on these men's tokens; None if nothing does."""
        if self._marked.isdisjoint(names):
            return None
        return News(
            changed=self.changed.intersection(names),
            spared=self.spared.intersection(names),
            hits=Counter({name: self.hits[name] for name in names if name in self.hits}),
            flagged={name: self.flagged[name] for name in names if name in self.flagged},
        )


def news_of(scene: Scene) -> News:
    position: TrenchesPosition = scene.position
    news = News(changed={scene.judgement.actor})
    news.flagged = flagged_pieces(scene.judgement, [*position.men, *position.gone])
    for fact in scene.changes:
        match fact:
            case facts.ManMoved():
                news.moves.append(fact)
                news.changed.add(fact.man)
                news.areas |= {fact.origin, fact.path[-1]}
            case facts.ShotFired():
                news.shots.append(fact)
            case facts.ShotSpread():
                news.spreads.append(fact)
            case facts.GrenadeThrown():
                news.throws.append(fact)
            case facts.GrenadeLanded():
                news.landed.append(fact.grenade)
            case facts.FightFought():
                news.fights.append(fact)
                news.changed |= {fact.man, fact.opponent}
            case facts.GasDrifted():
                news.drifts.append(fact)
                news.areas |= {fact.origin, fact.area}
            case facts.FlareChanged(state="lit"):
                news.flare_from = fact.area
            case facts.ManLeft() if fact.man in position.gone:
                news.ghosts.append(fact.man)
                news.areas.add("" if lost(position, position.gone[fact.man]) else fact.area)
            case facts.HitTaken(sure=True):
                news.hits[fact.man] += 1
            case facts.CaughtInBlast():
                news.changed.add(fact.man)
            case facts.EventDrawn(effect="shell"):
                news.shells += fact.areas
                news.areas |= set(fact.areas)
            case facts.ShotMissed() | facts.ManUnharmed():
                news.spared.add(fact.man)
            case facts.ManPlaced() | facts.ManReturned() | facts.WoundChanged() | facts.WeaponReadied():
                news.changed.add(fact.man)
            case facts.MarkerPlaced() | facts.MarkerRemoved() | facts.GroundChanged():
                news.areas.add(fact.area)
    news.areas.discard("")
    return news
