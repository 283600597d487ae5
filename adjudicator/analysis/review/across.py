"""Many games together: results by scenario and side, luck, and the rules most often broken."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from adjudicator.analysis.review.chronicle import chronicler_of
from adjudicator.analysis.review.luck import Luck, Tally, luck_of, throws_of, total
from adjudicator.engine.catalogue import Rule
from adjudicator.titles import ruleset_of
from domain.core.verdict import Authority
from domain.game.timeline import Timeline

# So many fit a printed page.
RULES_ON_THE_CRIB = 8


class Slip(Struct, frozen=True):
    """One mistake, in the game with this id."""

    game_id: str
    step: int
    rule: str
    message: str


class Digest(NamedTuple):
    """All that is needed of one game."""

    game: str
    scenario: str
    result: str
    dice: dict[str, Tally]
    slips: list[Slip]


class Results(Struct, frozen=True):
    scenario: str
    games: int
    # By result, as the catalogue orders them.
    results: dict[str, int]
    unfinished: int


class BrokenRule(Struct, frozen=True):
    game: str
    rule: str
    authority: Authority
    says: str
    mistakes: int
    games: int
    latest: Slip


class Title(Struct, frozen=True):
    game: str
    scenarios: list[Results]
    luck: list[Luck]


class Across(Struct, frozen=True):
    games: int
    titles: list[Title]
    mistakes: int
    crib: list[BrokenRule]


def digest(game_id: str, timeline: Timeline, scenario: str) -> Digest:
    chronicler, position = chronicler_of(timeline.game), timeline.position(timeline.last)
    throws = list(throws_of(timeline, chronicler))
    return Digest(
        timeline.game,
        chronicler.catalogue.scenarios.get(position.scenario, scenario),
        position.result,
        {side: total(throw for throw in throws if throw.side == side) for side in chronicler.sides},
        [Slip(game_id, each.step, each.rule, each.message) for each in timeline.mistakes()],
    )


def across(digests: Iterable[Digest]) -> Across:
    """Give the newest game first."""
    by_title: defaultdict[str, list[Digest]] = defaultdict(list)
    slips: defaultdict[tuple[str, str], list[Slip]] = defaultdict(list)
    for each in digests:
        by_title[each.game].append(each)
        for slip in each.slips:
            slips[each.game, slip.rule].append(slip)
    broken = [
        BrokenRule(game, rule.id, *_held(rule), len(its), len({s.game_id for s in its}), its[0])
        for (game, name), its in slips.items()
        if (rule := ruleset_of(game).catalogue.rules.get(name))
    ]
    # A habit shows in many games, where one bad evening may repeat a mistake ten times.
    broken.sort(key=lambda each: (-each.games, -each.mistakes, each.rule))
    return Across(
        sum(map(len, by_title.values())),
        [_title(game, by_title[game]) for game in sorted(by_title)],
        sum(map(len, slips.values())),
        broken[:RULES_ON_THE_CRIB],
    )


def _held(rule: Rule) -> tuple[Authority, str]:
    """A rule that we do not hold can only have been broken as the table gave it."""
    if rule.authority is Authority.NONE:
        return Authority.TABLE, f"Your own table for {rule.id}: look it up in your box."
    return rule.authority, rule.says


def _title(game: str, digests: list[Digest]) -> Title:
    chronicler = chronicler_of(game)
    names: dict[str, str] = {}
    results: defaultdict[str, Counter[str]] = defaultdict(Counter)
    dice = {side: Tally() for side in chronicler.sides}
    for each in digests:
        results[names.setdefault(each.scenario.casefold(), each.scenario)][each.result] += 1
        for side, tally in each.dice.items():
            dice[side].add(tally)
    scenarios = [
        Results(name, count.total(), {each: count[each] for each in chronicler.catalogue.results}, count[""])
        for name, count in sorted(results.items(), key=lambda each: (-each[1].total(), each[0]))
    ]
    return Title(game, scenarios, [luck_of(chronicler.sides[side], tally) for side, tally in dice.items()])
