"""The notation's words as a sentence says them."""

from functools import lru_cache

from adjudicator.engine.choices import spell_faces
from adjudicator.engine.notation.words import Faces

_ITEMS = {
    "machinegun": "machine gun",
    "mp18": "MP18",
    "trenchgun": "trench gun",
    "chauchat": "Chauchat",
    "bag": "bag of grenades",
}
_TRAITS = {"surprise": "surprise marker", "round": "round area", "square": "square area"}
STATES = {
    "unhurt": "unhurt",
    "wounded": "wounded",
    "out": "hors de combat",
    "dead": "dead",
    "exited": "off the map",
}


def item_name(item: str) -> str:
    return _ITEMS.get(item, item)


def trait_name(trait: str) -> str:
    return "a man" if trait == "man" else f"the {_TRAITS.get(trait, trait)}"


def a_face(face: int) -> str:
    return f"an {face}" if face == 8 else f"a {face}"


@lru_cache(maxsize=1024)
def rolls(faces: Faces) -> str:
    forgotten = all(face is None for face in faces)
    return "nobody remembers his roll" if forgotten else f"rolls {spell_faces(faces)}"
