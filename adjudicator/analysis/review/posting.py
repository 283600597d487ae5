"""A review as a report: for a terminal, as Markdown, and as BoardGameGeek's BBCode."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from adjudicator.analysis.review.whole import Piece, Review
from adjudicator.engine.notation.spelling import counted
from domain.game.step import step_name

# Of those that did something, in a game with many.
_PIECES_TOLD = 12
_PICTURES = 3
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Links(NamedTuple):
    """Addresses that the report's readers can open."""

    review: str
    step: Callable[[int], str]
    picture: Callable[[int], str]


def _one_line(text: str) -> str:
    """Without the characters that steer a terminal or reorder the text about them."""
    shown = (" " if unicodedata.category(c) == "Cc" or c in _REORDERING else c for c in text)
    return " ".join("".join(shown).split())


def _markdown(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # The last three would start a link or a mention by themselves.
    return re.sub(r"[\\`*_\[\]#|~$^]|(?<=\])\(|:(?=//)|(?<=www)\.|@", r"\\\g<0>", text)


def _bbcode(text: str) -> str:
    """BBCode has no escape, so brackets give way to their full-width twins."""
    return text.replace("[", "［").replace("]", "］")


class Format(NamedTuple):
    name: str
    escape: Callable[[str], str]
    title: str
    heading: str
    bold: str
    item: str
    link: str
    picture: str


FORMATS = {
    "text": Format("Plain text", str, "{}", "{}", "{}", "  {}", "{text} ({url})", ""),
    "markdown": Format(
        "Markdown",
        _markdown,
        "# {}",
        "## {}\n",
        "**{}**",
        "- {}",
        "[{text}]({url})",
        "\n  ![{text}]({url})\n",
    ),
    "bbcode": Format(
        "BBCode",
        _bbcode,
        "[size=18][b]{}[/b][/size]",
        "[size=14][b]{}[/b][/size]",
        "[b]{}[/b]",
        "• {}",
        "[url={url}]{text}[/url]",
        "[img]{url}[/img]",
    ),
}


def report(review: Review, form: str = "markdown", links: Links | None = None) -> str:
    """Whatever users typed stays text."""
    return "\n\n".join(_Report(review, FORMATS[form], links).sections()) + "\n"


class _Report:
    """Every line opens with words of ours, since a line's first character has powers in Markdown."""

    def __init__(self, review: Review, form: Format, links: Links | None) -> None:
        self.review, self.form, self.links = review, form, links

    def sections(self) -> Iterator[str]:
        review, form = self.review, self.form
        yield form.title.format(self._text(review.title))
        yield self._text(review.about)
        yield form.bold.format(self._text(review.verdict))
        if review.incomplete:
            yield "The record is partial, so this tells only what it holds."
        for heading, lines in (
            ("The story", (self._item(f"Turn {t.turn}", t.first_step, t.text) for t in review.turns)),
            ("Moments", self._moments()),
            ("Luck", self._luck()),
            ("Mistakes", self._mistakes()),
            ("Pieces", self._pieces()),
            ("Comments", (self._at(c.step, f"{c.author}: “{c.text}”") for c in review.comments)),
        ):
            if body := "\n".join(lines):
                yield f"{form.heading.format(heading)}\n{body}".rstrip()
        if self.links:
            yield form.link.format(text="The whole review and replay, in After Action", url=self.links.review)

    def _text(self, text: str) -> str:
        return self.form.escape(_one_line(text))

    def _item(self, label: str, step: int | None, text: str) -> str:
        label = self._text(label)
        if self.links and step is not None:
            label = self.form.link.format(text=label, url=self.links.step(step))
        return self.form.item.format(f"{self.form.bold.format(label)}: {self._text(text)}")

    def _at(self, step: int, text: str) -> str:
        return self._item(step_name(step).capitalize(), step, text)

    def _moments(self) -> Iterator[str]:
        for moment in self.review.moments:
            yield self._at(moment.step, moment.text)
            if self.links and self.form.picture and moment.rank <= _PICTURES:
                text, url = f"The board at step {moment.step}", self.links.picture(moment.step)
                yield self.form.picture.format(text=text, url=url)

    def _luck(self) -> Iterator[str]:
        for luck in self.review.luck:
            forgotten = counted(luck.forgotten, "forgotten die or roll", "forgotten dice or rolls")
            yield self.form.item.format(luck.text + f" Left out: {forgotten}." * bool(luck.forgotten))
            for which, roll in (("Luckiest", luck.luckiest), ("Unluckiest", luck.unluckiest)):
                if roll:
                    label = f"{which} roll for {luck.name}, step {roll.step}"
                    yield self._item(label, roll.step, roll.text)

    def _mistakes(self) -> Iterator[str]:
        for cost in self.review.costs:
            later = f" It carried into {counted(len(cost.later), 'later step')}." * bool(cost.later)
            yield self._at(cost.step, f"{cost.message} ({cost.verdict}, {cost.rule}) {cost.text}{later}")
        if self.review.steps and not self.review.costs:
            yield self.form.item.format("No step is known to break a rule that we hold.")

    def _pieces(self) -> Iterator[str]:
        active = [piece for piece in self.review.pieces if piece.did or not piece.side]
        for piece in sorted(active, key=lambda piece: -len(piece.did))[:_PIECES_TOLD]:
            yield self._item(f"{piece.name} ({piece.kind})", piece.step, _account(piece))


def _account(piece: Piece) -> str:
    fate = piece.fate if piece.step is None else f"{piece.fate} at {step_name(piece.step)}"
    return f"{piece.did}; {fate}." if piece.did else f"{fate}."
