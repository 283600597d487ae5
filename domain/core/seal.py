"""The hash chain that runs through each aggregate's events."""

from hashlib import sha256

from msgspec import Struct

SEAL_LENGTH = 64


def seal_of(previous: str, topic: str, aggregate_id: str, version: int, payload: bytes) -> str:
    """The first event's previous seal is empty."""
    return sha256(f"{previous}\n{topic}\n{aggregate_id}\n{version}\n".encode() + payload).hexdigest()


class Sealed(Struct, frozen=True, gc=False):
    """An event as it is stored and exported. The first two names are those that `eventsourcing` asks for."""

    originator_id: str
    originator_version: int
    topic: str
    seal: str
    payload: bytes

    def follows(self, previous: str) -> bool:
        expected = seal_of(previous, self.topic, self.originator_id, self.originator_version, self.payload)
        return self.seal == expected
