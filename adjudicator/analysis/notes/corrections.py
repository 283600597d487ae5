"""Corrections as in a chat: "*Drain", "Drain*", "*Drain, not Hedge", "(correction: E6)"."""

import re
from collections.abc import Callable, Sequence
from itertools import dropwhile, takewhile

from adjudicator.analysis.notes.passages import Passage
from adjudicator.engine.phrasing import Kind, Token

Tag = Callable[[str], list[Token]]

_SIGN = r"(?:\*\s?|(?:correction|edit|i meant|make that)\b[:,]?\s*)"
_INLINE = re.compile(rf"\s*[(\[]{_SIGN}([^()\[\]*]+)[)\]]", re.IGNORECASE)
_WHOLE = re.compile(rf"{_SIGN}([^*]+)|([^*]+)\*", re.IGNORECASE)
_CORRECTED = (Kind.PLACE, Kind.PIECE, Kind.NUMBER)


def corrected(passages: Sequence[Passage], tag: Tag) -> list[Passage]:
    """The writer's words stay as they are. Only the text that is read changes."""
    # Many lines with a star are a list.
    stars = 3 * sum(each.written.startswith("*") for each in passages) <= max(3, len(passages))
    listed = sum(each.written.startswith("* ") for each in passages) > 2
    found: list[Passage] = []
    for passage in passages:
        passage = passage._replace(text=_inline(passage.text, tag))
        said = passage.text if passage.speaker and "*" in passage.text else passage.written
        above = found[-1] if found else None
        is_bullet = (said.startswith("*") and not stars) or (said.startswith("* ") and listed)
        if above and (sign := _WHOLE.fullmatch(said)) and not passage.turn and not is_bullet:
            words = sign[1] or sign[2]
            text = _replaced(above.text, words, tag)
            if text is None and not said.startswith("* ") and _same_deed(above.text, words, tag):
                text = words
            if text is not None:
                found[-1] = above._replace(written=f"{above.written} {passage.written}", text=text)
                continue
        found.append(passage)
    return found


def _inline(text: str, tag: Tag) -> str:
    for sign in reversed(list(_INLINE.finditer(text))):
        if (mended := _replaced(text[: sign.start()], sign[1], tag)) is not None:
            text = mended + text[sign.end() :]
    return text


def _replaced(text: str, correction: str, tag: Tag) -> str | None:
    """The text with its latest place, piece or dice put right. None if that is not what is corrected."""
    tokens = list(dropwhile(lambda token: token.kind is Kind.PREPOSITION, tag(correction)))
    if not tokens or (kind := tokens[0].kind) not in _CORRECTED:
        return None
    right = _run(tokens, kind)
    rest = [token for token in tokens if token.start >= right[-1].end]
    words = [token for token in rest if token.kind is not Kind.BREAK]
    denies = bool(words) and words[0].means(Kind.HEDGE, "not")
    if rest and not denies and (rest[0].kind is not Kind.BREAK or any(t.kind in _CORRECTED for t in rest)):
        return None
    denied = [token.value for token in words[1:2] if denies and token.kind is kind]
    earlier = list(dropwhile(lambda token: not token.means(kind, *denied), reversed(tag(text))))
    if not earlier:
        return None
    wrong = earlier[:1] if denied else _run(earlier, kind)
    return text[: wrong[-1].start] + correction[right[0].start : right[-1].end] + text[wrong[0].end :]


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
