"""Root causes: each mistake once, with the findings that merely follow from it. No rule runs here."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from domain.core.facts import CardPlayed, Fact
from domain.core.judgement import Judgement
from domain.core.verdict import EARLIER, Finding, Verdict

# A subject, the step of the latest fact that settled it, and a rule; or such a step alone.
_Ground = tuple[str, int, str] | int
_GONE = "piece.gone"
_NO_CAUSES: frozenset[str] = frozenset()


@dataclass
class Mistake:
    """An omission's `step` is the one that owed it, and `at` the one that moved past it and is flagged."""

    step: int
    rule: str
    at: int
    piece: str
    verdict: Verdict
    message: str
    # Every other step that is flagged because of it.
    later: list[int] = field(default_factory=list)

    def may_cover(self, finding: Finding) -> bool:
        """A sure breach of another rule stands even if a doubtful deed was lawful, so it does not follow."""
        is_surer = finding.verdict is Verdict.ILLEGAL and self.verdict is not Verdict.ILLEGAL
        return finding.rule in (self.rule, _GONE) or not is_surer

    def take_in(self, number: int) -> None:
        if number != self.step and number not in self.later[-1:]:
            self.later.append(number)


def find_mistakes(judgements: Iterable[Judgement[Fact]]) -> list[Mistake]:
    """In the order of their steps. The set-up comes first, as step 0."""
    finder = _Finder()
    for number, judgement in enumerate(judgements):
        finder.follow(number, judgement)
    return sorted(finder.mistakes, key=lambda mistake: mistake.step)


class _Finder:
    """A finding follows from a mistake that brought its cause about, or that went against the same fact."""

    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []
        self._latest: dict[str, tuple[int, Fact]] = {}
        # The subjects whose latest fact a flagged step would have brought about anyway.
        self._sound: set[str] = set()
        self._culprits: dict[str, Mistake | None] = {}
        self._by_ground: dict[_Ground, Mistake] = {}
        self._by_deed: dict[int, Mistake] = {}
        self._by_flag: dict[tuple[int, str], Mistake] = {}
        self._by_debt: dict[tuple[int, str], Mistake] = {}
        # The facts of the latest step that was no aside.
        self._before: tuple[Fact, ...] = ()

    def follow(self, number: int, judgement: Judgement[Fact]) -> None:
        causes = _NO_CAUSES
        if judgement.verdict.flagged:
            flagged = [finding for finding in judgement.findings if finding.verdict.flagged]
            causes = causes.union(*(finding.causes for finding in flagged))
            for finding in flagged:
                for piece, subject in finding.owed:
                    self._omission(number, finding, piece, subject)
            self._deed(number, judgement.actor, [finding for finding in flagged if not finding.owed])
            if judgement.aside and (mistake := self._by_deed.get(number)):
                self._go_against_the_step_before(mistake, causes)
        if not judgement.aside:
            self._before = judgement.facts
        for at, fact in enumerate(judgement.facts):
            if fact.settles:
                # What he never had is not used up.
                sound = at < judgement.sound or (fact.is_price and causes.isdisjoint(fact.subjects()))
                culprit = self._culprit(number, fact) if self._by_deed and not sound else None
                for subject in fact.subjects():
                    self._latest[subject], self._culprits[subject] = (number, fact), culprit
                    (self._sound.add if sound else self._sound.discard)(subject)

    def _go_against_the_step_before(self, mistake: Mistake, causes: frozenset[str]) -> None:
        """Where a fight's winner is taken for its loser, the loser plays on by the same mistake."""
        rules = {fact.rule for fact in self._before if fact.derived and causes.intersection(fact.subjects())}
        for fact in self._before:
            if fact.settles and fact.rule in rules:
                self._culprits |= dict.fromkeys(fact.subjects(), mistake)

    def _omission(self, number: int, finding: Finding, piece: str, subject: str) -> None:
        owing = self._latest[subject][0] if subject in self._latest else number
        root = self._by_debt.get((owing, finding.rule)) or self._root_of(finding)
        root = root or self._new(owing or number, number, piece, finding)
        self._by_debt[owing, finding.rule] = root
        self._charge(root, number, finding)

    def _deed(self, number: int, piece: str, findings: list[Finding]) -> None:
        """One deed is one mistake, however many rules it breaks."""
        roots = [self._root_of(finding) for finding in findings]
        # Findings of one deed that hold through the same subjects have the same root.
        rooted = {
            each.causes: root for each, root in zip(findings, roots, strict=True) if root and each.causes
        }
        for at, finding in enumerate(findings):
            if not roots[at] and (root := rooted.get(finding.causes)) and root.may_cover(finding):
                roots[at] = root
        fresh = [finding for finding, root in zip(findings, roots, strict=True) if root is None]
        if fresh:
            gravest = min(fresh, key=lambda finding: finding.verdict is not Verdict.ILLEGAL)
            self._by_deed[number] = self._new(number, number, piece, gravest)
        for finding, root in zip(findings, roots, strict=True):
            mistake = root or self._by_deed[number]
            self._by_deed.setdefault(number, mistake)
            self._charge(mistake, number, finding)

    def _new(self, step: int, at: int, piece: str, finding: Finding) -> Mistake:
        message = finding.message.replace(EARLIER, "")
        self.mistakes.append(Mistake(step, finding.rule, at, piece, finding.verdict, message))
        return self.mistakes[-1]

    def _charge(self, mistake: Mistake, number: int, finding: Finding) -> None:
        mistake.take_in(number)
        self._by_flag[number, finding.rule] = mistake
        for cause in finding.causes:
            ground = self._ground(cause, finding.rule)
            if not self._by_ground.setdefault(ground, mistake).may_cover(finding):
                self._by_ground[ground] = mistake

    def _root_of(self, finding: Finding) -> Mistake | None:
        for cause in finding.causes:
            root = self._by_ground.get(self._ground(cause, finding.rule))
            if root is None and cause in self._latest:
                number, fact = self._latest[cause]
                if fact.derived:
                    root = None if cause in self._sound else self._by_deed.get(number)
                elif not fact.text or isinstance(fact, CardPlayed):
                    # The bookkeeping of a step that broke this very rule, as a fourth action's is.
                    root = self._by_flag.get((number, finding.rule))
                if root is None and finding.rule == _GONE:
                    # A piece plays on whom only a mistake put out of play.
                    root = self._culprits.get(cause)
            if root and root.may_cover(finding):
                return root
        return None

    def _culprit(self, number: int, fact: Fact) -> Mistake | None:
        """The mistake that made this fact, or that brought one of its causes about."""
        if number in self._by_deed or not (fact.causes and fact.derived):
            return self._by_deed.get(number)
        causes = (self._latest[c] for c in fact.causes if c in self._latest and c not in self._sound)
        return next(
            (self._by_deed[at] for at, cause in causes if at in self._by_deed and cause.derived), None
        )

    def _ground(self, cause: str, rule: str) -> _Ground:
        """A table that overlooks what a step derived overlooks all of it, under whatever rule."""
        number, fact = self._latest.get(cause, (0, None))
        return number if number and fact and fact.derived else (cause, number, rule)
