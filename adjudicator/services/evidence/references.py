"""What one history says of another. It shows a history that was cut short, sealed anew or deleted."""

from collections.abc import Iterator

from adjudicator.services.evidence.streams import Stream, read_stream, seal_at
from adjudicator.services.evidence.verification import Fault, Where
from adjudicator.store import Store
from domain.access.aggregate import Access, Scope
from domain.core.events import Aggregate
from domain.provenance import Provenance, provenance_id
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Receipt, Table


def broken_references(store: Store, stream: Stream, aggregate: Aggregate) -> Iterator[Fault]:
    if isinstance(aggregate, Tournament):
        yield from _of_tournament(store, stream, aggregate)
    elif isinstance(aggregate, Provenance):
        yield from _of_provenance(store, aggregate)
    elif isinstance(aggregate, Access):
        yield from _of_access(store, aggregate)


def recorded_results(store: Store, tournament: Tournament) -> list[tuple[Table, Receipt]]:
    """An archive leaves out the games that were unlinked, so an imported tournament is not held to those."""
    imported = bool(seal_at(store, provenance_id(tournament.id), 1))
    games = set(tournament.games)
    return [
        (table, receipt)
        for table in tournament.tables.values()
        for receipt in table.receipts
        if not imported or receipt.game in games
    ]


def _of_tournament(store: Store, stream: Stream, tournament: Tournament) -> Iterator[Fault]:
    def place(table: Table) -> str:
        return f"round {table.round}, table {table.number} of {stream.name}"

    for table in tournament.tables.values():
        if table.game and not store.journal.read(table.game, limit=1):
            yield Fault(
                Where.REFERENCE, f"The game {table.game}, of {place(table)}, was removed.", table.game
            )
    for table, receipt in recorded_results(store, tournament):
        if seal_at(store, receipt.game, receipt.version) != receipt.seal:
            yield contradiction(store, receipt.game, receipt.version, f"the result of {place(table)}")


def _of_provenance(store: Store, provenance: Provenance) -> Iterator[Fault]:
    imported = provenance.id.removesuffix(provenance_id(""))
    last = max(last for _, last in provenance.spans)
    if not seal_at(store, imported, last):
        yield contradiction(store, imported, last, "the note of its import")


def _of_access(store: Store, access: Access) -> Iterator[Fault]:
    for target in dict.fromkeys([*access.sharing, *(link.target for link in access.links.values())]):
        if target.scope is not Scope.SERVER and not store.journal.read(target.id, limit=1):
            message = f"The {target.scope} {target.id} was removed: the list of access links still names it."
            yield Fault(Where.REFERENCE, message, target.id)


def contradiction(store: Store, aggregate_id: str, version: int, witness: str) -> Fault:
    """For an event that the witness knows, and that the store lacks or has under another seal."""
    stream = read_stream(store, aggregate_id)
    if not stream.events:
        message = f"The history {aggregate_id} was removed: {witness} still names it."
        return Fault(Where.REFERENCE, message, aggregate_id)
    if len(stream.events) < version:
        told = f"is missing: it was removed, for {witness} shows that the history reached event {version}"
        return stream.fault_at(len(stream.events) + 1, told, Where.REFERENCE)
    told = f"has another seal than {witness} records: the history was sealed anew"
    return stream.fault_at(version, told, Where.REFERENCE)
