"""Kinds of response that several routes give."""

import re
import unicodedata
from io import BytesIO
from typing import Any

from flask import Response, jsonify, request, send_file

_NAME_CHARACTERS = 60


def tagged_json(content: Any, etag: str = "") -> Response:
    """With an ETag, by default that of the content. Bytes are JSON already."""
    response = (
        Response(content, mimetype="application/json") if isinstance(content, bytes) else jsonify(content)
    )
    if etag:
        response.set_etag(etag, weak=True)
    else:
        response.add_etag(weak=True)
    response.cache_control.private = response.cache_control.no_cache = True
    response.make_conditional(request)
    return response


def file_name(title: str, suffix: str) -> str:
    """A safe name for a download, after a title that a user typed."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title).lower())
    return ("-".join(words)[:_NAME_CHARACTERS].strip("-") or "game") + suffix


def download(data: bytes, mimetype: str, title: str, suffix: str) -> Response:
    return send_file(BytesIO(data), mimetype, as_attachment=True, download_name=file_name(title, suffix))


def text_download(text: str, title: str, suffix: str) -> Response:
    return download(text.encode(), "text/plain", title, suffix)
