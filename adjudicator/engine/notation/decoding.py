"""Bytes to text, as editors, phones and spreadsheets save it."""

import codecs
import re
from collections.abc import Iterator

from adjudicator.engine.errors import Unreadable

_MARKS = (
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
_LINE = re.compile("(?!\\Z)([^\r\n\v\u2028\u2029]*)(?:\r\n|.|\\Z)", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes | str) -> str:
    text = _SURROGATE.sub("\ufffd", data) if isinstance(data, str) else _decode_bytes(data)
    if "\0" in text:
        raise Unreadable("This is not a text file. Save it as plain text and try again.")
    return text.lstrip("\ufeff").removesuffix("\x1a")


def each_line(text: str) -> Iterator[str]:
    return (match[1] for match in _LINE.finditer(text))


def split_lines(text: str) -> list[str]:
    return list(each_line(text))


def _decode_bytes(data: bytes) -> str:
    for magic, kind in _DOCUMENTS.items():
        if data.startswith(magic):
            raise Unreadable(f"This is {kind}. Save it as plain text and try again.")
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    head = data[:400]
    if head.count(0) > len(head) // 4:
        little = head[1::2].count(0) >= head[0::2].count(0)
        return data.decode("utf-16-le" if little else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
