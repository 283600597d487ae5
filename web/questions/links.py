"""A question's whole text in a link, so that it can be shared though nothing is stored."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from adjudicator.analysis import CHARACTERS, Question
from adjudicator.engine.errors import Unreadable

_BYTES_PER_CHARACTER = 4


def pack(question: Question) -> str:
    return urlsafe_b64encode(zlib.compress(question.text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str) -> Question:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(
            urlsafe_b64decode(f"{packed}=="), CHARACTERS * _BYTES_PER_CHARACTER
        ).decode()
    except (ValueError, zlib.error):
        text = ""
    if not text or not inflater.eof:
        raise Unreadable("This link to a question was cut short or changed on its way. Ask for it again.")
    return Question(text)
