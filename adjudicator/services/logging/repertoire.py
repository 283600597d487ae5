"""The kinds of thing that each piece can do, wherever it stands.

A phone with no network knows no rules, and its choices go stale with its first waiting step. It then offers
these patterns, filled in with whatever is tapped. The server finds the real choice when the step arrives.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import islice

from adjudicator.engine.choices import Choice, Dice, Pick
from adjudicator.engine.notation.spelling import counted, spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from adjudicator.services.logging.offers import Offer, owed, rehearse, routeless, tried
from adjudicator.services.logging.scripts import ANY, Script, script_of
from domain.core.verdict import Authority

ACTOR, TARGET = "{actor}", "{target}"
PLACES = "places"

# What a label or a prompt says of this distance or this tile, and so not of every one.
_PARTICULARS = re.compile(r" \([^()]*\)$|: [^:]*\d[^:]*$")
_TRIALS = 3


@dataclass(frozen=True)
class Aftermath:
    """A duty of the target's, such as his damage. Those of his own patterns with these verbs do it."""

    rule: str
    authority: Authority
    text: str
    verbs: Sequence[str]


@dataclass(frozen=True)
class Pattern:
    """An offer with `ACTOR` and `TARGET` in place of names."""

    offer: Offer
    # Whether the piece ends at the target.
    moves: bool
    # What is owed if it succeeds.
    aftermath: Sequence[Aftermath]


@dataclass
class Repertoire:
    patterns: list[Pattern] = field(default_factory=list)
    # By piece, its kind as a target. Pieces of one kind can have the same things done to them.
    kinds: dict[str, str] = field(default_factory=dict)
    # By actor and then by kind of target, indexes of patterns. "" is no actor, or no target.
    uses: dict[str, dict[str, list[int]]] = field(default_factory=dict)


def repertoire(referee: Referee) -> Repertoire:
    if not referee.position.turn:
        referee = referee.fork()
        referee.judge("turn 1")
    return _Survey(referee).repertoire


class _Survey:
    """Tries every piece on a target of each kind."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._pieces = list(referee.ruleset.pieces(referee.position))
        self._places = list(referee.ruleset.places(referee.position))
        self._names = {spell(name) for name in (*self._pieces, *self._places)}
        self._indexes: dict[tuple[str, str, int], int] = {}
        self.repertoire = Repertoire()
        samples = {PLACES: self._places, **self._sort_pieces()}
        for actor in ("", *self._pieces):
            uses = {kind: self._uses(actor, names) for kind, names in samples.items()}
            uses[""] = self._uses(actor, [""]) if actor else []
            self.repertoire.uses[actor] = {kind: found for kind, found in uses.items() if found}

    def _sort_pieces(self) -> dict[str, list[str]]:
        """By what the piece with the most actions might do to them."""
        probes = nlargest(2, self._pieces, key=lambda name: len(self._aimed(name, "")))
        kinds: dict[tuple[str, ...], str] = {}
        pieces: dict[str, list[str]] = {}
        for name in self._pieces:
            verbs = self._verbs(next((probe for probe in probes if probe != name), ""), name)
            self.repertoire.kinds[name] = kind = kinds.setdefault(verbs, str(len(kinds)))
            pieces.setdefault(kind, []).append(name)
        return pieces

    def _verbs(self, actor: str, target: str) -> tuple[str, ...]:
        aimed = [] if actor == target else self._aimed(actor, target)
        return tuple(sorted({Words(choice.line).peek(1) for choice in aimed}))

    def _aimed(self, actor: str, target: str) -> list[Choice]:
        return [choice for choice in tried(self._referee, actor, target) if choice.target == target]

    def _uses(self, actor: str, targets: Sequence[str]) -> list[int]:
        """Two targets are tried, since he may be the first or stand on it."""
        samples = [name for name in dict.fromkeys((*targets[:1], *targets[-1:])) if name != actor]
        choices = (choice for target in samples for choice in self._aimed(actor, target))
        return list(dict.fromkeys(map(self._index, choices)))

    def _index(self, choice: Choice) -> int:
        key = _kind_of(choice)
        if key not in self._indexes:
            self._indexes[key] = len(self.repertoire.patterns)
            self.repertoire.patterns.append(self._pattern(choice))
        return self._indexes[key]

    def _pattern(self, choice: Choice) -> Pattern:
        line, label, dice = _kind_of(choice)
        choice, aftermath = (
            self._succeeding(choice) if dice and choice.target in self._pieces else (choice, [])
        )
        script = self._general(script_of(choice), choice)
        offer = Offer(line, label, ACTOR * bool(choice.actor), TARGET * bool(choice.target), script=script)
        return Pattern(offer, bool(choice.route), aftermath)

    def _succeeding(self, choice: Choice) -> tuple[Choice, list[Aftermath]]:
        """The same action on a target that it can reach, if there is one, and what that leaves owing."""
        aimed = (each for name in self._pieces for each in self._aimed(choice.actor, name))
        like = (each for each in aimed if each.odds and _kind_of(each) == _kind_of(choice))
        for each in islice(like, _TRIALS):
            choice = each
            if aftermath := list(self._aftermath(choice)):
                return choice, aftermath
        return choice, []

    def _general(self, script: Script | None, choice: Choice) -> Script | None:
        """The questions as far as they hold for any target. The number needed does not, so hits are asked."""
        if script is None:
            return None
        question = script.question
        prompt = _PARTICULARS.sub("", _blanked(question.prompt, choice.actor, choice.target))
        after = {key: self._general(each, choice) for key, each in script.following.items()}
        following = {key: each for key, each in after.items() if each}
        if isinstance(question, Pick):
            if any(
                answer in self._names or answer.rpartition(" ")[2] in self._names
                for answer in question.answers
            ):
                return None
            labels = {
                a: _blanked(label, choice.actor, choice.target) for a, label in question.answers.items()
            }
            return Script(Pick(prompt, labels), following)
        by_hits = [following.get(f"{hits}/0") for hits in range(question.count + 1)]
        if question.needed is not None and any(each != by_hits[0] for each in by_hits):
            keys = [f"{hits}/0" for hits in range(len(by_hits))]
            hits = Pick("How many hits?", {key: counted(n, "hit") for n, key in enumerate(keys)})
            following["0/0"] = Script(hits, {key: following[key] for key in keys if key in following})
        following |= {ANY: following["0/0"]} if "0/0" in following else {}
        kept = {key: each for key, each in following.items() if key in (ANY, f"0/{question.count}")}
        return Script(Dice(prompt, question.sides, question.count), kept)

    def _aftermath(self, choice: Choice) -> Iterator[Aftermath]:
        ahead = self._referee.fork()
        ahead.judge_or_void(rehearse(choice, -1))
        for duty in owed(ahead):
            if duty.offers and all(each.actor == choice.target for each in duty.offers):
                verbs = {each.line.replace(f"{spell(each.actor)} ", "", 1).split()[0] for each in duty.offers}
                text = _blanked(duty.text, choice.actor, choice.target)
                yield Aftermath(duty.rule, duty.authority, text, sorted(verbs))


def _kind_of(choice: Choice) -> tuple[str, str, int]:
    """Its line with no route, its label, and the dice of its first roll."""
    line = _blanked(
        routeless(choice) if choice.route else choice.line, spell(choice.actor), spell(choice.target)
    )
    label = _PARTICULARS.sub("", _blanked(choice.label, choice.actor, choice.target))
    first = choice.answer([])
    return line, label, first.count if isinstance(first, Dice) else 0


def _blanked(text: str, actor: str, target: str) -> str:
    """The longer name goes first, as it may hold the other."""
    for name, blank in sorted(((actor, ACTOR), (target, TARGET)), key=lambda pair: -len(pair[0])):
        if name.strip('"'):
            text = re.sub(rf"(?<![\w{{-]){re.escape(name)}(?![\w}}-])", blank, text)
    return text
