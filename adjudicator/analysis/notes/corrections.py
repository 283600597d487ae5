"""Corrections as in a chat: "*Drain", "sorry, Drain not Hedge", "(correction: E6)"; and dice sent after."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from itertools import dropwhile, takewhile

from adjudicator.analysis.notes.passages import Passage, speaker_of
from adjudicator.engine.phrasing import Kind, Token

Tag = Callable[[str], list[Token]]

_SIGN = r"(?:\*\s?|(?:correction|edit|i meant|make that)\b[:,]?\s*)"
_INLINE = re.compile(rf"\s*[(\[]{_SIGN}([^()\[\]*]+)[)\]]|(?<=\w) \*(\w+)(?![^*]*\*)", re.IGNORECASE)
_REGRET = r"(?:sorry|oops|actually|wait|no|i mean|it was)\b[\s,:!-]*"
_WHOLE = re.compile(
    rf"(?P<before>{_SIGN}|(?!it){_REGRET}\*?)?(?:{_REGRET})*(?P<words>[^*]+?)"
    r"(?P<after>\*|[\s,]+(?:sorry|even|rather|i meant?|oops)\W*)?",
    re.IGNORECASE,
)
_LONGEST = 100
_CORRECTED = (Kind.PLACE, Kind.PIECE, Kind.NUMBER)


def corrected(passages: Sequence[Passage], tag: Tag) -> list[Passage]:
    """The writer's words stay as they are. Only the text that is read changes."""
    # Many lines with a star are a list.
    stars = 3 * sum(each.written.startswith("*") for each in passages) <= max(3, len(passages))
    listed = sum(each.written.startswith("* ") for each in passages) > 2
    found: list[Passage] = []
    for passage in passages:
        passage = passage._replace(text=_inline(passage.text, tag))
        name, start = speaker_of(passage)
        is_chat = passage.speaker or (name and all(token.kind is Kind.UNKNOWN for token in tag(name)))
        said = passage.text[0 if passage.speaker else start :] if is_chat else passage.written
        above = found[-1] if found else None
        is_bullet = (said.startswith("*") and not stars) or (said.startswith("* ") and listed)
        sign = None if passage.turn or is_bullet or len(said) > _LONGEST else _WHOLE.fullmatch(said)
        text = _mended(above.text, sign, tag) if above and sign else None
        if above and text is None and passage.speaker == above.speaker != "" and passage.tells_more:
            text = f"{above.text}, {passage.text}"
        if above and text is not None:
            found[-1] = above._replace(written=f"{above.written} {passage.written}", text=text)
        else:
            found.append(passage)
    return found


def _mended(text: str, sign: re.Match[str], tag: Tag) -> str | None:
    words, marks = sign["words"], f"{sign['before'] or ''}{sign['after'] or ''}"
    if not marks:
        return None
    if (mended := _replaced(text, words, tag)) is not None or marks == "* ":
        return mended
    if _same_deed(text, words, tag):
        tokens = tag(words)
        if tokens[0].kind is not Kind.PRONOUN:
            return words if re.match(f"{_SIGN}|i mean", marks, re.IGNORECASE) else None
        verb = next(token for token in tokens if token.kind is Kind.ACT)
        return _replaced(text, words[verb.end :], tag)
    # "*out", for "our"
    slips = get_close_matches(words, text.split(), 1) if marks == "*" and words.isalpha() else []
    return words.join(text.rsplit(slips[0], 1)) if slips else None


def _inline(text: str, tag: Tag) -> str:
    for sign in reversed(list(_INLINE.finditer(text))):
        if (mended := _replaced(text[: sign.start()], sign[1] or _echo(text, sign, tag), tag)) is not None:
            text = mended + text[sign.end() :]
    return text


def _echo(text: str, sign: re.Match[str], tag: Tag) -> str:
    """The starred word of "to E7 *E8". In "to Hlal *Hall" it corrects no place."""
    kinds = [[token.kind for token in tag(part)[-1:]] for part in (text[: sign.start()], sign[2])]
    return sign[2] if kinds[0] == kinds[1] else ""


def _replaced(text: str, correction: str, tag: Tag) -> str | None:
    """The text with its latest place, piece or dice put right. None if that is not what is corrected."""
    tokens = list(dropwhile(lambda token: token.kind is Kind.PREPOSITION, tag(correction)))
    if not tokens or (kind := tokens[0].kind) not in _CORRECTED:
        return None
    right = _run(tokens, kind)
    rest = [token for token in tokens if token.start >= right[-1].end]
    words = [token for token in rest if token.kind is not Kind.BREAK]
    denies = bool(words) and words[0].means(Kind.HEDGE, "not")
    # "*4, so fr1 is wounded"
    follows = kind is Kind.NUMBER and any(token.word == "so" for token in rest[:2])
    says_more = bool(rest) and (rest[0].kind is not Kind.BREAK or any(t.kind in _CORRECTED for t in rest))
    if says_more and not (denies or follows):
        return None
    denied = [token.value for token in words[1:2] if denies and token.kind is kind]
    earlier = list(dropwhile(lambda token: not token.means(kind, *denied), reversed(tag(text))))
    if not earlier:
        return None
    wrong = earlier[:1] if denied else _run(earlier, kind)
    ending = correction[right[-1].end :] if follows else text[wrong[0].end :]
    return text[: wrong[-1].start] + correction[right[0].start : right[-1].end] + ending


def _run(tokens: list[Token], kind: Kind) -> list[Token]:
    """The first token, and with a die those beside it."""
    if kind is not Kind.NUMBER:
        return tokens[:1]
    return [
        t for t in takewhile(lambda t: t.kind is kind or t.value in (",", "and"), tokens) if t.kind is kind
    ]


def _same_deed(text: str, correction: str, tag: Tag) -> bool:
    acts = [[token.value for token in tag(each) if token.kind is Kind.ACT] for each in (text, correction)]
    return len(acts[0]) == 1 and acts[0] == acts[1]
