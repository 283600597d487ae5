"""The notation's words as a sentence says them."""

_ITEMS = {
    "machinegun": "machine gun",
    "mp18": "MP18",
    "trenchgun": "trench gun",
    "chauchat": "Chauchat",
    "bag": "bag of grenades",
}
STATES = {
    "unhurt": "unhurt",
    "wounded": "wounded",
    "out": "hors de combat",
    "dead": "dead",
    "exited": "off the map",
}


def item_name(item: str) -> str:
    return _ITEMS.get(item, item)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one}" if abs(number) == 1 else f"{number} {many or one + 's'}"
