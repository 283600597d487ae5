"""One step while it is being judged: what a rule reads, and how it reports."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic

from msgspec.structs import force_setattr, replace

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import CARD, CARD_USE, UNKNOWN_STEP
from adjudicator.engine.hand import Hand, not_the_event
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Truth, Unknown, no
from domain.core.cards import COSTS, Card
from domain.core.facts import Blurred, Fact, RuledOut, Settled, Withheld, card_subject
from domain.core.judgement import Roll
from domain.core.model import P
from domain.core.verdict import Authority, Finding, weakest

_ASSUMED = Authority.ASSUMED
# How a doubt starts that names no assumption, but a card that may have been an unrecorded event.
_CARD = card_subject("")


class Judging(Generic[P]):
    """Each fact is applied as it is reported, so `position` is always up to date. Never change it directly.

    Options, cards, doubt and the unknown are all applied here, so a rule only says what it rests on.
    A rule may raise `Unreadable` at any point: the referee then takes the whole step back.
    """

    __slots__ = (
        "actor",
        "card",
        "facts",
        "findings",
        "hand",
        "options",
        "position",
        "rolls",
        "sound",
        "unheld",
        "vouched",
    )

    def __init__(self, position: P, options: Options) -> None:
        self.position = position
        self.options = options
        self.facts: list[Fact] = []
        self.findings: dict[str, Finding] = {}
        self.rolls: list[Roll] = []
        self.unheld: tuple[str, ...] = ()
        self.sound = 0
        self.actor = ""
        self.card = ""
        # None where no card is about, which spares most steps all thought of them.
        self.hand = Hand(position, options) if position.cards or position.waivers else None
        # Set by a rule that has checked a `set` and agrees with it.
        self.vouched = False

    def keep(self, fact: Fact, doubt: str = "") -> None:
        """Bookkeeping, or what a set-up line or a `set` states. It makes its subjects known."""
        position = self.position
        self.facts.append(fact)
        fact.apply(position)
        if fact.settles and (doubt or position.doubts or position.unknown):
            about = fact.subjects()
            if doubt or position.unknown or not position.doubts.keys().isdisjoint(about):
                self.settle(about, doubt)

    def enact(self, fact: Fact, rule: Rule, text: str, causes: tuple[str, ...] = ()) -> None:
        """What the line itself says was done. It stands whatever the rules say."""
        force_setattr(fact, "rule", rule.id)
        force_setattr(fact, "text", text)
        force_setattr(fact, "causes", causes)
        self.keep(fact)

    def derive(
        self,
        fact: Fact,
        rule: Rule,
        text: str,
        causes: tuple[str, ...] = (),
        *,
        given: Truth = True,
        clause: Authority | None = None,
        options: tuple[str, ...] = (),
        number: str = "",
        stated: bool = False,
    ) -> bool:
        """What follows by a rule, or does not. False, and nothing happens, if a card waives the rule.

        `clause` is the authority of the part of the rule at work, `options` are those that it depends
        on, and `number` is an assumed value without which it would not follow. If it is `given` something
        unknown, its subjects become unknown instead. It is no surer than its `causes`, unless the line
        has `stated` it too.
        """
        if self.hand and self._withholds(fact, rule, text):
            return False
        if given is not True:
            if given and fact.settles:
                self.blur(fact.subjects(), rule, _if(given, text), causes)
            return False
        if number and number not in options:
            options = (*options, number)
        # Most tables give no option, and most rules hang on no number.
        plain = not (number or self.options.given)
        authority = (clause or rule.authority) if plain else self.options.authority(rule, clause, number)
        event = ""
        if self.hand:
            causes += tuple(map(card_subject, self.hand.bearing_on(rule)))
            if fact.settles and not stated and (event := self.hand.may_waive(rule, self.actor)):
                text = _if(not_the_event(event), text)
        force_setattr(fact, "rule", rule.id)
        force_setattr(fact, "text", text + self.options.caveat(options) if options else text)
        force_setattr(fact, "causes", causes)
        force_setattr(fact, "authority", authority)
        force_setattr(fact, "options", options)
        if stated or not fact.settles:
            self.keep(fact)
            return True
        doubt = card_subject(event) if event else self.doubt_in(causes)
        if doubt.startswith(_CARD):
            self.keep(fact, doubt)
            self.blur(fact.subjects(), rule)
        else:
            self.keep(fact, (number or rule.id) if authority is _ASSUMED else doubt)
        return True

    def blur(self, subjects: Iterable[str], rule: Rule, text: str = "", causes: tuple[str, ...] = ()) -> None:
        """From here on the record leaves these subjects open. What is open already is not told again."""
        position = self.position
        if about := tuple(
            each for each in subjects if each.endswith(":") or position.unknown.get(each) != ()
        ):
            self.enact(Blurred(about), rule, "" if all(map(position.is_open, about)) else text, causes)

    def rule_out(self, subject: str, values: Iterable[str]) -> None:
        if fresh := tuple(value for value in values if value not in self.position.ruled_out(subject)):
            self.keep(RuledOut(subject, fresh))

    def settle(self, subjects: tuple[str, ...], doubt: str = "") -> None:
        """These subjects are as the position has them: for sure, or by the assumption that `doubt` names."""
        position = self.position
        doubts, unknown = position.doubts, position.unknown
        for subject in subjects:
            if doubts.get(subject, "") != doubt or (unknown and position.is_open(subject)):
                settled = Settled(subjects, doubt)
                self.facts.append(settled)
                settled.apply(position)
                return

    def confirm(self, subject: str, rule: Rule, causes: tuple[str, ...], clause: Authority | None) -> None:
        """A rule would bring about what is so already. If that rule is sure, so now is the subject."""
        if (
            subject in self.position.doubts
            and not self.doubt_in(causes)
            and self.binds(rule)
            and self.options.authority(rule, clause) is not _ASSUMED
        ):
            self.settle((subject,))

    def doubt_in(self, causes: Iterable[str]) -> str:
        """What one of these subjects rests on: an unrecorded event, an assumed rule or number, or ""."""
        if not (doubts := self.position.doubts):
            return ""
        found = (doubts[cause] for cause in causes if cause in doubts)
        return max(found, key=lambda doubt: doubt.startswith(_CARD), default="")

    def flag(
        self,
        rule: Rule,
        message: str,
        *,
        given: Truth = True,
        then: str = "",
        causes: tuple[str, ...] = (),
        clause: Authority | None = None,
        options: tuple[str, ...] = (),
        number: str = "",
        owed: tuple[str, str] | None = None,
        short: bool = False,
        by: int = 1,
    ) -> None:
        """The step breaks a rule, `given` that something is so. The other keywords are those of `derive`.

        If that is unknown, the step is only unchecked, and `then` ends the sentence "If it was so, …".
        `causes` are the subjects through which alone the finding holds. They pass their doubt on to it, and
        tell which findings are one mistake. `short` says that the line does too little, not too much,
        and `by` how much.
        """
        if not given or self.options.is_off(rule) or (self.hand and self.waived(rule, owed and owed[0])):
            return
        if given is True and self.hand:
            given = self.hand.unless_an_event(rule, short=short or bool(owed), by=by)
        if given is not True:
            self.unchecked(UNKNOWN_STEP, _if(given, f"{then}." if then else message))
            return
        if number and number not in options:
            options = (*options, number)
        authority = self.options.authority(rule, clause, number)
        message += self.options.caveat(options)
        if self.hand and (cards := self.hand.bearing_on(rule)):
            authority = weakest((authority, Authority.TABLE))
            message += _by_cards(cards)
        finding = Finding(rule.id, authority, message, options, causes, (owed,) if owed else ())
        self._find(self._with_doubt(finding, self.doubt_in(causes)))

    def omit(
        self,
        rule: Rule,
        message: str,
        piece: str,
        debt: str,
        *,
        given: Truth = True,
        causes: tuple[str, ...] = (),
        clause: Authority | None = None,
        options: tuple[str, ...] = (),
    ) -> None:
        """Play moves on past what `piece` owed since the latest fact about the subject `debt`.

        A record from memory may leave it out.
        """
        if not self.options.from_memory:
            owed = (piece, debt)
            self.flag(rule, message, given=given, causes=causes, clause=clause, options=options, owed=owed)

    def contradict(self, rule: Rule, fact: Fact, doubt: str = "") -> None:
        """A line goes against what the latest step derived, and is as sure a fault as that was sure."""
        if fact.authority and not self.excused(rule):
            message = f"This goes against the step before: {fact.text}"
            finding = Finding(rule.id, fact.authority, message, fact.options, fact.subjects())
            self._find(self._with_doubt(finding, doubt))

    def unchecked(self, missing: Rule, message: str) -> None:
        """No rule that we hold covers the step, or a part of it."""
        if not self.options.is_off(missing):
            self._find(Finding(missing.id, Authority.NONE, message))

    def lack(self, rule: Rule) -> None:
        """The step may still be legal, but it says that this rule was not checked."""
        if rule.id not in self.unheld and not (self.options.given and self.options.is_off(rule)):
            self.unheld += (rule.id,)

    def come_to_dice(self) -> None:
        """A mistake from here on is one in the outcome. The deed, and what it has caused, would stand."""
        if not any(finding.verdict.flagged for finding in self.findings.values()):
            self.sound = len(self.facts)

    def count_sound(self) -> int:
        """Of a flagged step, how many of its first facts a lawful one would have given too."""
        paces = self.options.catalogue.pace_rules
        is_pace = all(each.rule in paces for each in self.findings.values() if each.verdict.flagged)
        return len(self.facts) if is_pace else self.sound

    def roll(self, roll: Roll) -> Roll:
        self.rolls.append(roll)
        return roll

    def binds(self, rule: Rule) -> bool:
        """Whether neither an option nor a card lifts the rule. Asking shows nothing on the step."""
        return not self.options.is_off(rule) and not (self.hand and self.hand.waiver(rule, self.actor))

    def excused(self, rule: Rule) -> bool:
        """As `waived`, or the rule is off. Another rule must not then flag the very same deed."""
        return self.options.is_off(rule) or self.waived(rule)

    def waived(self, rule: Rule, piece: str | None = None) -> bool:
        """Ask only where the rule would bite: a yes shows the card on the step.

        `piece` is whom the rule would bite, if that is not the actor.
        """
        hand = self.hand
        card = hand and (hand.waiver(rule, self.actor) or (piece and hand.waiver(rule, piece)))
        if not hand or not card:
            return False
        self.card = self.card or card.title
        if card.effects:
            hand.note(card, f"“{card.title}” lifts the rule {rule.id}.")
        elif rule.id not in hand.waives:
            self.unchecked(CARD, f"The card “{card.title}” waives {rule.id} this turn.")
        return True

    def amount(self, quantity: str, usual: int, piece: str) -> int:
        """One of the catalogue's quantities, as the cards in force leave it for this piece."""
        return self.hand.amount(quantity, usual, piece) if self.hand else usual

    def leeway(self, quantity: str, piece: str) -> tuple[int, int]:
        """The least and the most that an unrecorded event may have added to that amount."""
        return self.hand.leeway(quantity, piece) if self.hand else (0, 0)

    def under_each_event(self) -> Iterator[tuple[str, "Judging[P]"]]:
        """This step afresh, under each unrecorded event that would change a number that it has read."""
        for title, hand in self.hand.with_each_event() if self.hand else ():
            other = Judging(self.position, self.options)
            other.actor, other.hand = self.actor, hand
            yield title, other

    def try_events(self, checks: Callable[["Judging[P]"], object]) -> None:
        """Checks that have passed did so for sure only if no unrecorded event would fail them."""
        for title, other in () if self.findings else self.under_each_event():
            checks(other)
            if breach := next((each for each in other.findings.values() if each.verdict.flagged), None):
                told = breach.message.removesuffix(_by_cards((title,)))
                self.unchecked(UNKNOWN_STEP, _if(no(not_the_event(title)), told))
                return

    def cost(self, verb: str) -> int | None:
        """What a card makes this verb cost the actor, if one does."""
        return self.hand.setting(COSTS, verb, self.actor) if self.hand else None

    def play(self, card: Card | None, waives: tuple[str, ...] = (), title: str = "") -> None:
        """The line ends with a card: one that is defined, or any `title` with the rules that it `waives`."""
        self.card = card.title if card else title
        self.hand = self.hand or Hand(self.position, self.options)
        self.hand.title, self.hand.played, self.hand.waives = self.card, card, waives

    def _withholds(self, fact: Fact, rule: Rule, text: str) -> bool:
        piece = getattr(fact, "piece", None)
        if not self.hand or not self.waived(rule, piece):
            return False
        card = self.hand.waiver(rule, self.actor) or self.hand.waiver(rule, piece or "")
        if card and card.effects and fact.settles:
            causes = (card_subject(card.title),)
            told = f"By “{card.title}”, this does not happen: {text}"
            self.keep(
                Withheld(
                    fact.subjects(), rule=CARD_USE.id, text=told, authority=Authority.TABLE, causes=causes
                )
            )
        return True

    def _with_doubt(self, finding: Finding, doubt: str) -> Finding:
        if doubt.startswith(_CARD):
            unless = f"This stands unless an unrecorded event was “{doubt.removeprefix(_CARD)}”:"
            return Finding(UNKNOWN_STEP.id, Authority.NONE, f"{unless} {finding.message}")
        if not doubt or finding.authority is _ASSUMED:
            return finding
        options = (*finding.options, doubt) if doubt in self.options.values else finding.options
        rule = self.options.catalogue.rules.get(doubt)
        part = "a part of " if rule and rule.authority is not _ASSUMED else ""
        message = (
            f"{finding.message} This rests on {part}{doubt}{' that' if part else ', which'} we only assume."
        )
        return replace(finding, authority=_ASSUMED, message=message, options=tuple(dict.fromkeys(options)))

    def _find(self, finding: Finding) -> None:
        """One finding for each rule, with the strongest authority of the clauses broken."""
        earlier = self.findings.get(finding.rule)
        if earlier is None:
            self.findings[finding.rule] = finding
        elif finding.message not in earlier.message:
            self.findings[finding.rule] = Finding(
                finding.rule,
                max(earlier.authority, finding.authority, key=lambda authority: authority.strength),
                f"{earlier.message} {finding.message}",
                tuple(dict.fromkeys(earlier.options + finding.options)),
                tuple(dict.fromkeys(earlier.causes + finding.causes)),
                earlier.owed + finding.owed,
            )


def _by_cards(titles: Iterable[str]) -> str:
    return f" (card: {listing(f'“{title}”' for title in titles)})"


def _if(given: Truth, sentence: str) -> str:
    if not isinstance(given, Unknown):
        return sentence
    # A name keeps its capital.
    first = sentence.split(" ", 1)[0]
    plain = first in ("A", "An", "The", "There", "No", "Nobody", "Only", "This", "That", "It", "In", "With")
    return f"If {given.so}, {sentence[0].lower() + sentence[1:] if plain else sentence}"
