"""What the phrases of a question ask, taken together: of whom, what, when and through what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from adjudicator.analysis.course import Course
from adjudicator.analysis.why_phrases import Deed, Part, Topic, phrasebook, phrases_in
from adjudicator.engine.errors import Ambiguous, NotFound, Unreadable
from adjudicator.engine.notation.spelling import fold, listing, spell
from adjudicator.engine.notation.words import Words

_PREDICATES = (Part.STATE, Part.DEED, Part.UNDONE, Part.VERDICT)
_WORDS = 60


@dataclass(frozen=True)
class Asked:
    """A `statement` in the notation, a `deed` or, with neither, the verdict on step `number`."""

    number: int
    statement: str = ""
    deed: Deed | None = None
    # The question says that this, with its cause, is not so.
    denied: bool = False
    piece: str = ""
    # Whom the deed is aimed at; or who did it, if `piece` suffered it or is in the statement.
    other: str = ""
    place: str = ""
    # What the question gives as the cause, and what else it mentions.
    cause: Topic | None = None
    mentions: tuple[Topic, ...] = ()
    # It names the turn, asks what may be done, or says what should be.
    dated: bool = False
    able: bool = False
    ought: bool = False
    verdict: str = ""
    # As typed, unless that is the notation.
    words: str = ""

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (self.cause, *self.mentions) if self.cause else self.mentions

    @property
    def claim(self) -> str:
        """The statement with the denial worked in."""
        if not self.denied:
            return self.statement
        return (
            self.statement.removeprefix("not ")
            if self.statement.startswith("not ")
            else f"not {self.statement}"
        )


class NoQuestion(Exception):
    """It is rather a statement with a slip in it, of which the notation's own error tells best."""


class Grammar:
    def __init__(self, course: Course, text: str, number: int) -> None:
        self._course = course
        self._text = " ".join(text.split())
        self._book = phrasebook(course.timeline.game)
        self._number, self._dated = self._when(text, number)
        self._referee = course.referee(self._number)
        self._phrases = [each for each in phrases_in(self._referee, text) if Part.FILLER not in each.senses]

    def asked(self) -> Asked:
        self._refuse_strays()
        verbs = self._with(*_PREDICATES)
        # In "g1 stays active", only the last says what is asked.
        if len(verbs) == 2 and (
            Part.UNDONE in self._phrases[verbs[0]].senses and Part.STATE in self._phrases[verbs[1]].senses
        ):
            del self._phrases[verbs[0]]
            verbs = self._with(*_PREDICATES)
        if verbs[1:]:
            both = listing(f"“{self._phrases[at].typed}”" for at in verbs)
            raise Ambiguous(f"That asks about {both} at once. Ask about one at a time.")
        pieces = self._pieces()
        at = verbs[0] if verbs else next(iter(self._with(Part.BOARD)), -1)
        asked = Asked(
            self._number,
            denied=len(self._with(Part.NOT)) % 2 == 1,
            dated=self._dated,
            able=bool(self._with(Part.ABLE)),
            ought=bool(self._with(Part.OUGHT)),
            words=self._text,
        )
        if not verbs and at >= 0 and not (pieces and self._with(Part.PLACE)):
            at = self._board_phrase()
            asked = replace(
                asked,
                statement=self._statement(self._phrases[at].senses[Part.BOARD], ""),
                other=self._roles(pieces, -1)[0],
            )
        elif not verbs and len(pieces) == 1 and self._with(Part.PLACE):
            at, asked = -1, replace(asked, statement=self._statement("{it} at {place}", pieces[0][1]))
        elif not verbs:
            about = f" of {pieces[0][1]}" if pieces else ""
            raise Unreadable(f"Say what you want explained{about}, such as why it moved, survived or missed.")
        else:
            asked = self._predicated(asked, at, pieces)
        if (terrain := self._one(Part.TERRAIN)) and terrain not in asked.statement:
            raise Unreadable(f"That is not so of a whole terrain, such as {terrain}. Leave it out.")
        return self._with_topics(asked, at)

    def _board_phrase(self) -> int:
        """In "did the gas raise the alarm", the gas is the cause."""
        found = self._with(Part.BOARD)
        main = [at for at in found if Part.TOPIC not in self._phrases[at].senses]
        if main[1:]:
            raise Ambiguous("That asks about two things at once. Ask about one at a time.")
        return (main or found)[0]

    def _predicated(self, asked: Asked, at: int, pieces: Sequence[tuple[int, str]]) -> Asked:
        senses = self._phrases[at].senses
        if unused := [
            each
            for each in self._with(Part.BOARD)
            if each != at and Part.TOPIC not in self._phrases[each].senses
        ]:
            raise Ambiguous(
                f"That asks about “{self._phrases[unused[0]].typed}” too. Ask about one thing at a time."
            )
        if Part.VERDICT in senses:
            if pieces or self._with(Part.PLACE):
                raise Unreadable("A verdict is on a step. Ask as in “why is step 12 illegal”.")
            return replace(asked, verdict=senses[Part.VERDICT])
        deed = senses.get(Part.DEED) or senses.get(Part.UNDONE)
        if not pieces and not (deed and deed.suffered):
            raise Unreadable("Say which piece you mean.")
        patient, agent = self._roles(pieces, at)
        traits = self._book.traits(self._referee.position, patient) if deed and patient else ()
        meant = next((state for trait, state in deed.instead if trait in traits), "") if deed else ""
        if deed is None or meant:
            self._require_places(patient)
            statement = self._statement(meant or senses[Part.STATE], patient)
            return replace(asked, statement=statement, piece=patient, other=agent)
        asked = replace(
            asked, deed=deed, denied=asked.denied != (Part.DEED not in senses), place=self._one(Part.PLACE)
        )
        passive = any(each < at for each in self._with(Part.PASSIVE))
        if deed.suffered:
            acts = not agent and not passive and any(first < at for first, _ in pieces[:1])
            return replace(asked, other=patient) if acts else replace(asked, piece=patient, other=agent)
        if passive and not agent and self._phrases[at].typed.lower() in ("shot", "attacked", "fired"):
            return replace(asked, other=patient)
        return replace(asked, piece=agent or patient, other=patient if agent else "")

    def _roles(self, pieces: Sequence[tuple[int, str]], verb: int) -> tuple[str, str]:
        """To whom it is done, and by whom."""
        if len(pieces) > 2 or (pieces[1:] and verb < 0):
            raise Ambiguous(f"That names {listing(name for _, name in pieces)}. Ask about one at a time.")
        if len(pieces) < 2:
            return (pieces[0][1] if pieces else ""), ""
        (first, one), (second, other) = pieces
        if second < verb:
            raise Ambiguous(f"That names {one} and {other}. Ask about one at a time.")
        by = any(first < at < second for at in self._with(Part.BY))
        return (one, other) if by or "surviv" in self._phrases[verb].typed.lower() else (other, one)

    def _pieces(self) -> list[tuple[int, str]]:
        """Each that is named or described, with where it stands in the question."""
        runs: list[list[int]] = []
        for at in self._with(Part.PIECE, Part.TRAIT):
            named_twice = runs and Part.PIECE in self._phrases[at].senses and self._named(runs[-1])
            if (runs and runs[-1][-1] == at - 1 and not named_twice) or (
                runs
                and self._phrases[at].senses.get(Part.TRAIT, "").endswith("masked")
                and not self._named([at])
                and at + 1 not in self._with(Part.PIECE, Part.TRAIT)
            ):
                runs[-1].append(at)
            else:
                runs.append([at])
        return [(run[0], self._described(run)) for run in runs]

    def _named(self, run: Sequence[int]) -> list[str]:
        return [self._phrases[at].senses[Part.PIECE] for at in run if Part.PIECE in self._phrases[at].senses]

    def _described(self, run: Sequence[int]) -> str:
        position, typed = self._referee.position, " ".join(self._phrases[at].typed for at in run)
        wanted = {self._phrases[at].senses.get(Part.TRAIT) for at in run} - {None}
        among = self._named(run) or self._referee.ruleset.pieces(position)
        fitting = [name for name in among if wanted <= self._book.traits(position, name)]
        if not fitting:
            raise Unreadable(f"No piece in this game fits “{typed}”.")
        place, step = self._one(Part.PLACE), self._course.timeline.step(self._number).judgement
        told = {part for fact in step.facts for subject in fact.subjects() for part in subject.split(":")}
        for narrower in (
            lambda name: not place or place in self._book.traits(position, name),
            self._is_as_asked,
            told.__contains__,
        ):
            fitting = list(filter(narrower, fitting)) or fitting
        if fitting[1:]:
            raise Ambiguous(f"“{typed}” may be {listing(fitting[:8], 'or')}. Give the name.")
        return fitting[0]

    def _is_as_asked(self, piece: str) -> bool:
        """In "why did the soldier die", he is the one who did."""
        states = self._with(Part.STATE)
        if not states or self._with(Part.OUGHT):
            return True
        statement, true = self._referee.claim(
            Words(self._statement(self._phrases[states[0]].senses[Part.STATE], piece))
        )
        return statement.truth(self._referee.position) is (true != bool(len(self._with(Part.NOT)) % 2))

    def _require_places(self, piece: str) -> None:
        place = self._one(Part.PLACE)
        if place and place not in self._book.traits(self._referee.position, piece):
            raise Unreadable(
                f"{piece} was last somewhere other than {place}. Leave the place out, or ask at another step."
            )

    def _statement(self, template: str, piece: str) -> str:
        position = self._referee.position
        place, terrains = self._one(Part.PLACE), self._book.terrains(position)
        terrain = self._one(Part.TERRAIN) or (terrains[0] if len(terrains) == 1 else "")
        if "{place}" in template and not place:
            raise Unreadable("Say where: name the tile or the area.")
        if "{terrain}" in template and not terrain:
            raise Ambiguous(f"Say on which terrain: {listing(terrains, 'or')}.")
        if place and not piece and "{place}" not in template:
            raise Unreadable(f"That is not so of one place, such as {place}. Leave the place out.")
        denial, plain = ("not ", template[4:]) if template.startswith("not ") else ("", template)
        slots = {"it": piece, "place": place, "terrain": terrain}
        texts = [
            each.format(position=position, **{name: spell(value) for name, value in slots.items() if value})
            for each in plain.split(" | ")
        ]
        holding = (text for text in texts if self._referee.claim(Words(text))[0].truth(position) is True)
        return denial + next(holding, texts[0])

    def _with_topics(self, asked: Asked, verb: int) -> Asked:
        """One that comes before the verb or after "by" is given as the cause."""
        causes, mentions = list[Topic](), list[Topic]()
        for at in self._with(Part.TOPIC):
            before = self._phrases[at - 1].senses if at else {}
            if at != verb:
                leads = (
                    at < verb
                    and Part.DESPITE not in before
                    and (Part.BY not in before or bool(asked.statement))
                )
                (causes if leads or (Part.BY in before and asked.statement) else mentions).append(
                    self._phrases[at].senses[Part.TOPIC]
                )
        return replace(
            asked, cause=next(iter(causes), None), mentions=tuple(dict.fromkeys((*causes[1:], *mentions)))
        )

    def _when(self, text: str, number: int) -> tuple[int, bool]:
        outline = self._course.timeline.outline
        if step := re.search(r"\bstep (\d{1,9})\b", text, re.I):
            if int(step[1]) >= len(outline):
                raise NotFound(f"There is no step {step[1]}: this game has {len(outline) - 1}.")
            return int(step[1]), True
        if turn := re.search(r"\b(?:turn|round) (\d{1,9})\b", text, re.I):
            steps = [at for at, each in enumerate(outline) if each.turn == int(turn[1])]
            if not steps:
                raise NotFound(f"The record has no turn {turn[1]}.")
            return steps[-1], True
        return number, "this turn" in text.lower()

    def _refuse_strays(self) -> None:
        if len(self._phrases) > _WORDS:
            raise Unreadable("That is too long for one question.")
        dates = [at for at in self._with(Part.NUMBER) if at - 1 in self._with(Part.TURN, Part.STEP)]
        for at, phrase in enumerate(self._phrases):
            if Part.NUMBER in phrase.senses and at not in dates[:1]:
                raise (
                    NoQuestion
                    if len(self._phrases) <= 3
                    else Unreadable(f"The number {phrase.typed} has no place in this question.")
                )
            if not phrase.senses:
                position = self._referee.position
                known = {
                    fold(each): each for each in (*self._book.words, *self._referee.ruleset.pieces(position))
                }
                close = get_close_matches(fold(phrase.typed), sorted(known), n=1, cutoff=0.75)
                # Some words are known only within a phrase.
                near = close and close[0] != fold(phrase.typed)
                hint = f"Did you mean {known[close[0]]}?" if near else "Leave it out, or put it otherwise."
                raise Unreadable(
                    f"“{phrase.typed}” is not a word that a question can use, and none is skipped. {hint}"
                )

    def _with(self, *parts: Part) -> list[int]:
        return [at for at, phrase in enumerate(self._phrases) if any(part in phrase.senses for part in parts)]

    def _one(self, part: Part) -> str:
        named: list[Any] = list(dict.fromkeys(self._phrases[at].senses[part] for at in self._with(part)))
        if named[1:]:
            raise Ambiguous(f"That names {listing(named)}. Ask about one at a time.")
        return str(named[0]) if named else ""
