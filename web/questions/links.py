"""A question's whole text in a link, so that it can be shared though nothing is stored."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from flask import url_for

from adjudicator.analysis import CHARACTERS, Question
from adjudicator.engine.errors import Unreadable

_BYTES_PER_CHARACTER = 4
# By default nginx gives 4 kB to all the headers of an answer, among them a redirect's address.
LONGEST_ADDRESS = 2_800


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


def address_of(question: Question, endpoint: str = "questions.shared", **values: Any) -> str:
    """Empty for a question that is too long to travel in one."""
    address = url_for(endpoint, q=pack(question), **{name: value or None for name, value in values.items()})
    return address if len(address) <= LONGEST_ADDRESS else ""
