"""What must not depend on the machine, or on a library's old ways."""

import mimetypes

from web.app import create_app
from web.http.intake import CleanRequest


def test_scripts_and_styles_keep_their_types_whatever_the_registry_says(client, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    assert client.get("/static/http/static/site.js").mimetype == "text/javascript"
    assert client.get("/static/http/static/base.css").mimetype == "text/css"


def test_queries_and_forms_are_cleaned_without_a_storage_class(app):
    assert "parameter_storage_class" not in vars(CleanRequest)
    for kind in ("application/x-www-form-urlencoded", "multipart/form-data"):
        sent = {"method": "POST", "data": {"name": ["a\0b", "c"]}, "content_type": kind}
        with app.test_request_context("/?q=x%00y", **sent) as context:
            assert context.request.values.to_dict(flat=False) == {"q": ["x�y"], "name": ["a�b", "c"]}


def test_a_page_knows_the_address_that_others_use(store):
    client = create_app(store, {"SHARED_URL": "https://games.example.org"}).test_client()
    assert 'data-site="https://games.example.org"' in client.get("/", base_url="http://127.0.0.1:8000").text
