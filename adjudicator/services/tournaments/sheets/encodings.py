"""The text of a CSV file, which does not say how it is encoded."""

import codecs
import re
from itertools import pairwise

from adjudicator.engine.notation.decoding import decode

# What spreadsheets save in when it is not Unicode, likeliest first, and the letters that each is used for.
_WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüÿßœ"
_ALPHABETS = {
    "cp1252": _WESTERN + "ðþýšž",
    "mac_roman": _WESTERN,
    "cp1250": "áäăâąčćçďđéěęëíîĺľłňńóôöőřŕšśşťţúůüűýžźżß",
    "cp850": _WESTERN,
    "cp1251": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ",
}
_MARKS = "½¼¾–—‘’“”«»°ºª€…·´\xa0"
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,30}[^\x00-\x7f][A-Za-z\x80-\U0010ffff]{0,30}")
_WORDS_WEIGHED = 2_000


def decode_sheet(data: bytes) -> tuple[str, str]:
    """The text, and its encoding where that had to be guessed."""
    if data.startswith((codecs.BOM_UTF8, b"%PDF", b"{\\rtf")) or b"\0" in data or _is_utf8(data):
        return decode(data), ""
    readings = {encoding: data.decode(encoding, errors="replace") for encoding in _ALPHABETS}
    oddities = {encoding: _oddities(text, _ALPHABETS[encoding]) for encoding, text in readings.items()}
    encoding = min(oddities, key=oddities.__getitem__)
    if oddities[encoding]:
        # A few names are too little for its statistics, so it is asked only about other scripts.
        from charset_normalizer import from_bytes

        if (best := from_bytes(data).best()) and best.multi_byte_usage:
            return decode(str(best)), best.encoding
    return decode(readings[encoding]), "" if encoding == "cp1252" else encoding


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _oddities(text: str, alphabet: str) -> int:
    return sum(_is_odd(word, alphabet) for word in _WORD_BEYOND_ASCII.findall(text)[:_WORDS_WEIGHED])


def _is_odd(word: str, alphabet: str) -> bool:
    """Whether nobody would write this word in the languages that use the alphabet."""
    foreign = [c for c in word if not c.isascii() and c not in _MARKS]
    if any(c.lower() not in alphabet for c in foreign) or re.search(r"[^\W\d][‘“”«»°€…·][^\W\d]", word):
        return True
    if any(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(word)):
        return True
    if "а" in alphabet:
        return bool(foreign) and any(c.isascii() for c in word)
    return len(foreign) > 2 and len(foreign) == len(word)
