"""A ruling's remedies: checking them, the edits that carry them out, and how they are said."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from msgspec.structs import replace

from adjudicator.engine import limits
from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.spelling import counted, fold, listing
from adjudicator.services.disputes import texts
from adjudicator.services.disputes.locating import changed_in
from adjudicator.services.games.branching import ruled_result_line
from adjudicator.services.games.locating import anchor_of, number_of
from adjudicator.services.games.recording import options_of
from adjudicator.services.games.revising import Amendment, Edit, Insert, Replace, Retract
from adjudicator.titles import ruleset_of
from domain.game.aggregate import Game
from domain.game.dispute import Dispute
from domain.game.revision import Occasion
from domain.game.ruling import (
    Adopt,
    Correct,
    LetStand,
    Manner,
    Penalise,
    Remedy,
    Rewind,
    Ruling,
    SetResult,
    TakeBack,
    Warn,
)
from domain.game.step import SETUP_ID, step_name

REMEDIES = 20
POINTS = 1_000


def checked_remedies(game: Game, remedies: Sequence[Remedy], seats: Sequence[str]) -> tuple[Remedy, ...]:
    """Each in canonical form, with what it needs to be understood after the game has moved on."""
    if not 1 <= len(remedies) <= REMEDIES:
        raise Refused(f"Choose from 1 to {REMEDIES} remedies. To change nothing, let the step stand.")
    checked = tuple(dict.fromkeys(_checked(game, remedy, seats) for remedy in remedies))
    kinds = [type(remedy) for remedy in checked]
    if LetStand in kinds and (Correct in kinds or Rewind in kinds):
        raise Refused("A ruling cannot both let the step stand and correct or rewind the game. Keep one.")
    adopted = [remedy.option for remedy in checked if isinstance(remedy, Adopt)]
    if kinds.count(Rewind) > 1 or kinds.count(SetResult) > 1 or len(set(adopted)) < len(adopted):
        raise Refused("A ruling can rewind once, set one result, and adopt one reading of each rule.")
    return checked


def checked_correction(game: Game, correction: Correct) -> Correct:
    number = number_of(game, correction.step)
    was = game.timeline.step(number).line
    line = ""
    if correction.manner is not Manner.RETRACT:
        whole_setup = correction.step == SETUP_ID and correction.manner is Manner.REPLACE
        limit = limits.RECORD_BYTES if whole_setup else limits.LINE_CHARACTERS
        line = texts.prose(correction.line, "the corrected line", limit=limit)
    if correction.manner is Manner.REPLACE and line == was:
        raise Refused("The corrected line is the same as the one in the record. Change it first.")
    return replace(correction, line=line, number=number, was=was)


def edit_of(correction: Correct) -> Edit:
    if correction.manner is Manner.RETRACT:
        return Retract(correction.step)
    return (Insert if correction.manner is Manner.INSERT else Replace)(correction.step, correction.line)


def amendment_of(game: Game, dispute: Dispute, remedies: Sequence[Remedy], reason: str) -> Amendment | None:
    """The revision that carries out checked remedies, or None where they leave the record alone."""
    outline = game.timeline.outline
    last = next((each.number for each in remedies if isinstance(each, Rewind)), game.timeline.last)
    corrections = [each for each in remedies if isinstance(each, Correct)]
    if any(correction.number > last for correction in corrections):
        raise Refused(f"Rewinding to step {last} removes the step that you correct. Keep one of the two.")
    # Several lines inserted in one place keep this order: a reading first, and the result last.
    edits: list[Edit] = []
    options: dict[str, str | None] = {}
    before = min(_before(game, dispute), last)
    for reading in (each for each in remedies if isinstance(each, Adopt)):
        if reading.whole_game or before < 1:
            options[reading.option] = reading.value
            edits += [
                Retract(each.id) for each in outline if each.text.startswith(f"adopt {reading.option} ")
            ]
        else:
            edits.append(Insert(outline[before].id, f"adopt {reading.option} = {reading.value}"))
    edits += map(edit_of, corrections)
    edits += [Retract(each.id) for each in outline[last + 1 :]]
    for result in (each.result for each in remedies if isinstance(each, SetResult)):
        # At the very end, where no step can override it.
        edits.append(Insert(outline[-1].id, ruled_result_line(result)))
    return Amendment(Occasion.RULING, reason, edits, options) if edits or options else None


def _before(game: Game, dispute: Dispute) -> int:
    number = game.timeline.number_of(dispute.step)
    return anchor_of(game, dispute.step) if number is None else number - 1


def describe(remedy: Remedy, ruling: Ruling, game: Game) -> str:
    catalogue = ruleset_of(game.heading.game).catalogue
    match remedy:
        case LetStand():
            return _standing(ruling, game)
        case Correct():
            return describe_correction(remedy)
        case Rewind(number=number):
            return f"The game is rewound to {step_name(number)}, and play goes on from there."
        case Adopt(option=name, value=value):
            option = catalogue.options.get(name)
            answer = option.answers.get(value, value).rstrip(".") if option else ""
            meaning = f" {option.question} {answer}." if option else ""
            scope = "For the whole game" if remedy.whole_game else "From this step on"
            return f"{scope}, {name} = {value}.{meaning}"
        case SetResult(result=result):
            return f"The result is set: {catalogue.results.get(result, result)}."
        case Warn():
            return f"A warning for {_whom(remedy)}."
        case Penalise(points=points):
            return f"A penalty of {counted(points, 'point')} for {_whom(remedy)}."
        case TakeBack():
            if not ruling.revised:
                return "The overturned ruling leaves nothing in the record to take back."
            clashes = " It clashes with what came after." if ruling.clashes else ""
            return f"What the overturned ruling changed in the record is taken back.{clashes}"
        case _:
            assert_never(remedy)


def _standing(ruling: Ruling, game: Game) -> str:
    if ruling.takes_back:
        return "Nothing else changes."
    earlier = [
        each for each in game.rulings_on(ruling.dispute) if each.revised and each.version < ruling.version
    ]
    if earlier:
        return f"The game stays as ruling {earlier[-1].id[1:]} left it."
    changed = changed_in(game, game.disputes[ruling.dispute])
    if changed and changed <= ruling.revision_seen:
        return "The step was corrected after it was disputed, and that stands."
    return "The step stands as it was played."


def _whom(remedy: Warn | Penalise) -> str:
    return f"{remedy.seat} ({remedy.against})" if remedy.seat else remedy.against


def describe_correction(correction: Correct) -> str:
    if correction.manner is Manner.INSERT:
        return f"“{correction.line}” is inserted after {step_name(correction.number)}."
    if correction.manner is Manner.RETRACT:
        return f"Step {correction.number}, “{correction.was}”, is retracted."
    if correction.step == SETUP_ID:
        return "The set-up is replaced."
    return f"Step {correction.number} is corrected from “{correction.was}” to “{correction.line}”."


def _checked(game: Game, remedy: Remedy, seats: Sequence[str]) -> Remedy:
    options = options_of(game)
    catalogue = options.catalogue
    match remedy:
        case Correct():
            return checked_correction(game, remedy)
        case Rewind(step=step):
            if step == game.last_step:
                raise Refused("That is the last step, so there is nothing to rewind. Pick an earlier one.")
            return Rewind(step, number_of(game, step))
        case Adopt():
            setting = texts.prose(f"{remedy.option} = {remedy.value}", "the reading", limit=200)
            name, value = catalogue.read_option(setting)
            return Adopt(
                name, value, remedy.whole_game, was=options.values.get(name, options.given.get(name, ""))
            )
        case SetResult(result=result) if result not in catalogue.results:
            raise Refused(f"The result of this game is {listing(catalogue.results, 'or')}.")
        case Penalise(points=points) if not 1 <= points <= POINTS:
            raise Refused(f"A penalty is from 1 to {POINTS:,} points.")
        case Warn() | Penalise():
            against = texts.name(remedy.against, f"the side or player who gets the {remedy.kind}")
            side, seat = _seated(against, parties(catalogue, seats))
            return replace(remedy, against=side, seat=seat)
    return remedy


def parties(catalogue: Catalogue, seats: Sequence[str]) -> dict[str, str]:
    """Each side that can be warned or penalised, and who sits there in a tournament's game."""
    sides = catalogue.sides[:1] if catalogue.cooperative else catalogue.sides
    return dict.fromkeys(sides, "") | dict(zip(sides, seats, strict=False))


def _seated(name: str, seats: Mapping[str, str]) -> tuple[str, str]:
    """In a tournament, a name that is nobody's at this table would count against nobody."""
    named = [each for each in seats.items() if fold(each[0]) == fold(name)]
    named += [each for each in seats.items() if fold(each[1]) == fold(name)]
    if named:
        return named[0]
    if any(seats.values()):
        choices = listing((f"{seat} ({side})" for side, seat in seats.items()), "or")
        raise Refused(f"“{name}” has no seat at this table. Choose {choices}.")
    return name, ""
