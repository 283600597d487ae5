"""Bytes to text, as editors, phones and spreadsheets save it."""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.engine.errors import Ambiguous, Unreadable

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a Word, spreadsheet or zip file",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}
_DOUBLE_BYTE = {"cp932": "Japanese", "gb18030": "Chinese", "big5": "Traditional Chinese", "cp949": "Korean"}
_WORDS_FOR_A_DETECTOR = 12
_WORDS_SAMPLED = 4
_LINE = re.compile("(?!\\Z)([^\r\n\v\u2028\u2029]*)(?:\r\n|.|\\Z)", re.DOTALL)
# A longer text of short lines would take far more memory as a list.
_SPLIT_AT_ONCE = 1_000_000
_SURROGATE = re.compile("[\ud800-\udfff]")


class Choice(NamedTuple):
    """One way to read a file. `sample` holds a few of the words in which the ways differ."""

    encoding: str
    label: str
    sample: str
    text: str


class UnclearEncoding(Ambiguous):
    def __init__(self, choices: Sequence[Choice]) -> None:
        ways = "; or ".join(f"“{each.sample}” ({each.label}, {each.encoding})" for each in choices)
        super().__init__(
            f"This file's encoding is unclear. It could read {ways}. "
            f"Save it as UTF-8, or choose the encoding, as with --encoding {choices[0].encoding}."
        )
        self.choices = list(choices)


def decode(data: bytes | str, encoding: str = "") -> str:
    """Without an `encoding`, raises `UnclearEncoding` where the words themselves do not tell it."""
    text = data if isinstance(data, str) else _decode_bytes(data, encoding)
    text = _SURROGATE.sub("\ufffd", text)
    if "\0" in text:
        raise Unreadable("This is not a text file. Save it as plain text and try again.")
    return text.lstrip("\ufeff").removesuffix("\x1a")


def each_line(text: str) -> Iterator[str]:
    if len(text) < _SPLIT_AT_ONCE and text.isascii() and "\r" not in text and "\v" not in text:
        return iter(text.removesuffix("\n").split("\n") if text else ())
    return (match[1] for match in _LINE.finditer(text))


def split_lines(text: str) -> list[str]:
    return list(each_line(text))


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) >= head[0::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "utf-8" if b"\0" in data else _code_page(data)
    return "utf-8"


def _decode_bytes(data: bytes, encoding: str) -> str:
    for magic, kind in _DOCUMENTS.items():
        if data.startswith(magic):
            raise Unreadable(f"This is {kind}. Save it as plain text and try again.")
    if not encoding.strip():
        return data.decode(encoding_of(data), errors="replace")
    try:
        return data.decode(encoding.strip())
    except UnicodeError as error:
        raise Unreadable(f"This file is not in {encoding[:40]}. Choose another encoding.") from error
    except (LookupError, ValueError) as error:
        raise Unreadable(f"“{encoding[:40]}” is no encoding. Try utf-8, cp1250 or cp1252.") from error


def _code_page(data: bytes) -> str:
    # Loaded here, since nearly every file is Unicode.
    from adjudicator.engine.notation.encodings import IMPOSSIBLE, PAGES, likeliest, words_beyond_ascii

    words = words_beyond_ascii(data)
    pages, oddness = likeliest(words)
    labels = {page: PAGES[page].label for page in pages}
    if oddness >= IMPOSSIBLE * len(words) / 2 and (others := _double_byte_pages(data)):
        pages = others[:1] if len(words) >= _WORDS_FOR_A_DETECTOR else others
        labels = _DOUBLE_BYTE
    if len(pages) == 1:
        return pages[0]
    telling = [word for word in words if len({word.decode(page, "replace") for page in pages}) > 1]
    sample = b", ".join(telling[:_WORDS_SAMPLED])
    raise UnclearEncoding(
        [
            Choice(page, labels[page], sample.decode(page, "replace"), data.decode(page, "replace"))
            for page in pages
        ]
    )


def _double_byte_pages(data: bytes) -> list[str]:
    """Those in which it reads without a fault, likeliest first."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=list(_DOUBLE_BYTE))
    return [match.encoding for match in matches if match.multi_byte_usage and match.encoding in _DOUBLE_BYTE]
