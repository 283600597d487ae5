"""gzip for text, since a venue's network is slow and a window of frames is large."""

import gzip

from flask import Response, request

_SMALLEST = 1024
_LARGEST = 32 * 1024 * 1024
_ALSO_TEXT = ("application/json", "image/svg+xml")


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
            response.set_data(gzip.compress(response.get_data(), compresslevel=3, mtime=0))
            response.content_encoding = "gzip"
    return response
