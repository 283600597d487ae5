"""Putting the example games in a store, with the disputes that a `.toml` file beside one gives it."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct, toml

from adjudicator.engine.errors import Conflict
from adjudicator.services.disputes.ruling import Order, ruling_events
from adjudicator.services.games.recording import opening_events
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import Draft, draft
from adjudicator.titles.examples import Example, examples
from adjudicator.titles.records import check
from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.dispute import Claim
from domain.game.dispute_events import ClaimMade, CommentMade, DisputeRaised

# Fixed stamps give an example the same seals in every store, so its export imports anywhere.
_STAMP = Stamp("Constructed example", "example", "2026-01-01T00:00:00.000Z")
_JUDGE = "Judge"


class _Disputed(Struct, frozen=True, forbid_unknown_fields=True):
    line: str
    claims: list[Claim]
    skip: int = 0
    # Each with its author first.
    comments: list[tuple[str, str]] = []
    ruling: Order | None = None


def install_examples(store: Store) -> None:
    """Store each example that is not there yet."""
    for example in examples():
        if not store.journal.read(example.id, limit=1):
            # Another server may be starting at the same moment.
            with suppress(Conflict):
                store.games.commit(_history(store, example))


def _history(store: Store, example: Example) -> Draft[Game]:
    history = draft(Game(id=example.id), opening_events(check(example.text)), _STAMP)
    minute = 0

    def add(author: str, events: list[Event]) -> None:
        nonlocal history, minute
        minute += 1
        later = draft(
            history.aggregate,
            events,
            Stamp(author, f"example-{minute}", f"2026-01-01T00:{minute:02}:00.000Z"),
        )
        history = Draft(later.aggregate, [*history.events, *later.events])

    for count, disputed in enumerate(_disputes_of(example), 1):
        for author, event in _arguments(history.aggregate, f"d{count}", disputed):
            add(author, [event])
        if disputed.ruling:
            add(_JUDGE, ruling_events(store, history.aggregate, f"d{count}", disputed.ruling))
    return history


def _disputes_of(example: Example) -> list[_Disputed]:
    path = example.disputes_path
    return (
        toml.decode(path.read_bytes(), type=dict[str, list[_Disputed]])["disputes"] if path.exists() else []
    )


def _arguments(game: Game, dispute_id: str, disputed: _Disputed) -> Iterator[tuple[str, Event]]:
    outline = game.timeline.outline
    number = [at for at, step in enumerate(outline) if step.text == disputed.line][disputed.skip]
    first, *answers = disputed.claims
    yield first.party, DisputeRaised(dispute_id, outline[number].id, number, first)
    yield from ((claim.party, ClaimMade(dispute_id, claim)) for claim in answers)
    yield from ((author, CommentMade(dispute_id, text)) for author, text in disputed.comments)
