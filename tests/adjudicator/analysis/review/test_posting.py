import re

import pytest
from markdown_it import MarkdownIt

import adjudicator
from adjudicator.analysis.review import Links, Remark, report, review
from tests.adjudicator.analysis.review.records import DEPOT, lines
from tests.games import run_command

AWKWARD = (
    "*a* _b_ `c` <i>d</i> [e](http://e.test) ![f](f) [b]g[/b] [url=x]h[/url] &amp; \\ # ~~i~~ | www.j.test"
)
NAME = '"1. [b]<u>*S*"'
RECORD = lines(
    DEPOT.replace("The depot", AWKWARD.replace(" # ", " ")).replace("Scout", NAME),
    *("turn 1", f"{NAME} use Safe", f"{NAME} exit"),
)


def reported(form, links=None):
    checked = adjudicator.check(RECORD)
    comment = Remark(2, "> Ann", f"{AWKWARD}\n\n# Heading\n    code \x1b[31m \u202e")
    return report(review(checked.timeline, checked.options, checked.heading, [comment]), form, links)


def test_users_text_stays_text_in_markdown():
    tokens = MarkdownIt().enable("strikethrough").parse(reported("markdown"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {token.tag for token in tokens} == {"", "h1", "h2", "p", "ul", "li"}
    assert {child.type for child in inline} == {"text", "strong_open", "strong_close"}
    assert f"> Ann: “{AWKWARD} # Heading code" in "".join(child.content for child in inline)


def test_users_text_stays_text_in_bbcode():
    text = reported("bbcode")
    assert set(re.findall(r"\[/?(\w+)", text)) == {"b", "size"}
    assert "［b］g［/b］" in text and "[b]g" not in text


@pytest.mark.parametrize("form", ["text", "markdown", "bbcode"])
def test_no_format_steers_a_terminal(form):
    assert not re.search("[\x1b\u202e]", reported(form))


def test_links_and_pictures_take_each_formats_form():
    links = Links("http://club/review", "http://club/{}".format, "http://club/{}.png".format)
    assert "**[Step 2](http://club/2)**" in reported("markdown", links)
    assert "![The board at step 2](http://club/2.png)" in reported("markdown", links)
    assert "[url=http://club/2]Step 2[/url]" in reported("bbcode", links)
    assert "[img]http://club/2.png[/img]" in reported("bbcode", links)


@pytest.mark.parametrize(
    ("form", "opening"), [("markdown", "# The depot\n"), ("bbcode", "[size=18][b]The depot")]
)
def test_the_command_prints_a_report(form, opening):
    output = run_command(
        "review", "-", "--format", form, input=lines(DEPOT, "turn 1", "Scout use Safe")
    ).output
    assert output.startswith(opening) and "Scout uses Safe." in output and "objective.use" in output
