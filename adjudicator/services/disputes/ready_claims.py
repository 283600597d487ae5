"""Ready statements about a step, for players who do not know the notation."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import QUOTED, fold, spell, tokenise
from adjudicator.engine.referee import Referee
from adjudicator.services.disputes.claims import WRONG, PositionClaim, read_claim
from adjudicator.services.disputes.disputed_step import DisputedStep
from domain.core.verdict import Verdict

OFFERED = 6
_WORDS = 4
_TRIES = 600
# What to try where the notation wants a number.
_COUNTS = ["1", "2", "3"]


@dataclass(frozen=True)
class ReadyClaim:
    statement: str
    label: str


def ready_claims_for(moment: DisputedStep) -> list[ReadyClaim]:
    """That the step is wrong or right; then the opposite of each thing that it changed or left as it was."""
    statements = [WRONG.text, Verdict.LEGAL.value, *_opposites(moment)[:OFFERED]] if moment.number else []
    pieces = moment.pieces
    return [ReadyClaim(statement, in_words(statement, pieces)) for statement in statements]


def opposite(statement: str) -> str:
    if statement in (WRONG.text, Verdict.LEGAL.value):
        return Verdict.LEGAL.value if statement == WRONG.text else WRONG.text
    return statement.removeprefix("not ") if statement.startswith("not ") else f"not {statement}"


def in_words(statement: str, pieces: Collection[str]) -> str:
    """A canonical statement as a player would say it."""
    denied = statement.startswith("not ")
    plain = statement.removeprefix("not ")
    (subject, *rest), keys, _ = tokenise(plain)
    should = "should not" if denied else "should"
    if keys[0] in (Verdict.ILLEGAL, Verdict.LEGAL):
        breaks = "breaks" if (keys[0] == Verdict.ILLEGAL) != denied else "does not break"
        return f"This step {breaks} {rest[0] if rest else 'a rule'}"
    if keys[0] in (Verdict.DOUBTFUL, Verdict.UNCHECKED):
        return f"This step {should} be {' under '.join([subject, *rest])}"
    if subject in pieces and rest:
        match rest:
            case ["has", *item]:
                return f"{subject} {should} have {' '.join(item)}"
            case [things, count] if count.isdecimal():
                return (
                    f"{subject} {should} have {count} {things.removesuffix('s') if count == '1' else things}"
                )
        return f"{subject} {should} be {' '.join(rest).removeprefix('is ')}"
    if "at" in keys:
        return f"There should be {'no ' if denied else ''}{plain}"
    if rest and (subject == "result" or rest[0].isdecimal()):
        return f"The {subject} {should} be {' '.join(rest)}"
    return f"“{plain}” {should} be so"


def _opposites(moment: DisputedStep) -> list[str]:
    after, before = moment.referee(), moment.referee(before=True)
    judgement = moment.judgement
    # Subjects that a sentence tells of, and for a flagged step whatever it touched.
    touched = {
        s for fact in judgement.facts if fact.text or judgement.verdict.flagged for s in fact.subjects()
    }
    named = {fold(part) for subject in touched for part in subject.split(":")}
    named.update(key.removeprefix(QUOTED) for key in tokenise(judgement.text)[1])
    # One statement for each subject: rather one that the step made true, then one that it made false.
    best: dict[str, tuple[int, str]] = {}
    for claim in islice(_statements(after, named), _TRIES):
        subjects = claim.statement.subjects(after.position) if claim else ()
        # What kind of piece one is was never in doubt.
        if claim is None or " is " in claim.text or not subjects or subjects[0] not in touched:
            continue
        if (now := claim.holds(after.position)) is None:
            continue
        rank = (not now) if _was(before, claim.text) is not now else 2 + now
        if rank < best.get(subjects[0], (3, ""))[0]:
            best[subjects[0]] = (rank, opposite(claim.text) if now else claim.text)
    ranked = [text for _, text in sorted(best.values(), key=lambda each: each[0])]
    plain = [text for text in ranked if not text.split()[-1].isdecimal()]
    # A count is offered only for a piece of which nothing plainer can be said.
    told = set(map(_first_word, plain))
    return plain + [text for text in ranked if _first_word(text) not in told]


def _first_word(statement: str) -> str:
    return tokenise(statement.removeprefix("not "))[0][0]


def _was(before: Referee, text: str) -> bool:
    try:
        claim = read_claim(before, text)
    except Unreadable:
        return False
    return isinstance(claim, PositionClaim) and claim.holds(before.position) is True


def _statements(referee: Referee, named: set[str]) -> Iterator[PositionClaim | None]:
    """Every statement that names only what the step names, found by asking the notation what may come next.

    It gives None for each try that is not yet a statement, so that a caller can bound the work.
    """
    pieces = {spell(name) for name in referee.ruleset.pieces(referee.position)}
    waiting: list[Sequence[str]] = [(), *((name,) for name in sorted(pieces) if _key(name) in named)]
    for words in waiting:
        try:
            claim = read_claim(referee, " ".join(words))
        except Unreadable as error:
            # After a piece come keywords, of which all are tried. Elsewhere come names, or rare keywords.
            keywords = len(words) == 1 and words[0] in pieces
            following = [word for word in error.expected if keywords or word == "at" or _key(word) in named]
            following = (
                [word for word in following if words or word not in pieces] if error.expected else _COUNTS
            )
            waiting += [(*words, word) for word in following if len(words) < _WORDS]
            yield None
        else:
            yield claim if isinstance(claim, PositionClaim) else None


def _key(word: str) -> str:
    return fold(word.strip(QUOTED))
