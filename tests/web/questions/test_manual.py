import re
from html import unescape
from urllib.parse import urljoin, urlsplit

from web.http.files import WEB
from web.questions.manual import pages


def test_every_file_of_the_docs_is_a_page_in_the_contents(client_as):
    contents = client_as().get("/manual").text
    names = [path.stem for path in (WEB.parent / "docs").glob("*.md")]
    assert len(names) > 10
    assert [name for name in names if f'href="/manual/{name}"' not in contents] == []


def test_every_link_and_picture_in_the_manual_arrives(client_as):
    visitor, broken = client_as(), []
    for name, page in pages().items():
        assert " style=" not in re.sub(r"<code.*?</code>", "", page.html, flags=re.DOTALL)
        for link in set(re.findall(r'<(?:a href|img src)="(?!https?:)([^"]+)"', page.html)):
            address = urlsplit(urljoin(f"/manual/{name}", unescape(link)))
            with visitor.get(address.path) as answer:
                if answer.status_code != 200 or (
                    address.fragment and f'id="{address.fragment}"' not in answer.text
                ):
                    broken.append((name, link))
    assert broken == []


def test_every_page_that_links_to_the_manual_names_a_page_and_heading_that_exist():
    calls = re.compile(r"""manual_link\(["']([\w-]+)["'](?:[^)]*anchor=["']([\w-]+))?""")
    links = {link for path in WEB.rglob("*.html") for link in calls.findall(path.read_text(encoding="utf-8"))}
    known = {(name, anchor) for name, page in pages().items() for anchor in ("", *page.headings)}
    assert links - known == set()


def test_only_the_manuals_own_files_are_served(client_as):
    for address in ("/manual/nothing", "/manual/nothing.png", "/manual/api.md", "/manual/..%2FREADME"):
        assert client_as().get(address).status_code == 404
