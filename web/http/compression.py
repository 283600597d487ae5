"""gzip for text, since a venue's network is slow and a window of frames is large."""

import gzip
from functools import lru_cache

from flask import Response, request

_SMALLEST = 1024
_LARGEST = 32 * 1024 * 1024
_LARGEST_KEPT = 128 * 1024
_ALSO_TEXT = ("application/json", "image/svg+xml")


def _gzip(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=3, mtime=0)


# A game's followers all get the same bytes at about the same time.
_gzip_again = lru_cache(maxsize=128)(_gzip)


def compress(response: Response) -> Response:
    kind = response.mimetype or ""
    if response.status_code != 200 or response.content_encoding:
        return response
    # What is streamed has no length, and is left to flow.
    if not _SMALLEST <= (response.content_length or 0) <= _LARGEST:
        return response
    if kind.startswith("text/") or kind in _ALSO_TEXT:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            data = response.get_data()
            response.set_data(_gzip_again(data) if len(data) <= _LARGEST_KEPT else _gzip(data))
            response.content_encoding = "gzip"
    return response
