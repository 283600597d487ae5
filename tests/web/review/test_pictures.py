from xml.etree.ElementTree import fromstring

import pytest

from adjudicator.titles.examples import examples
from tests.adjudicator.analysis.review.records import DEPOT, FIELD, lines
from tests.games import run_command


def drawn(tmp_path, record, name, *arguments):
    result = run_command("picture", "-", "--output", tmp_path / name, *arguments, input=record)
    assert result.exit_code == 0, result.output
    return (tmp_path / name).read_bytes()


@pytest.mark.parametrize("played", examples(), ids=lambda each: each.name)
def test_an_svg_stands_by_itself(tmp_path, played):
    svg = drawn(tmp_path, played.text, "board.svg", "--step", 20).decode()
    for needs_a_page in ("var(", "calc(", "light-dark(", "color-mix(", "class=", "<style", "href"):
        assert needs_a_page not in svg
    root = fromstring(svg)
    assert "Step 20" in "".join(root.itertext())
    assert len({each.get("fill") for each in root.iter()}) > 8


def test_a_png_has_its_letters_and_shows_the_step_asked_for(tmp_path):
    record = lines(DEPOT, "turn 1", "Scout move Hut")
    last = drawn(tmp_path, record, "last.PNG")
    assert last.startswith(b"\x89PNG") and last == drawn(tmp_path, record, "two.png", "--step", 2)
    assert last != drawn(tmp_path, record, "one.png", "--step", 1)
    # With no font, titles in any script would all give one picture.
    titled = {
        drawn(tmp_path, record.replace("The depot", title), "a.png") for title in ("Plzeň", "Київ", "Ελλάς")
    }
    assert len(titled) == 3


def test_users_text_stays_text(tmp_path):
    name = "<script>&amp;"
    record = lines(
        DEPOT.replace("The depot", name).replace("Scout", f'"{name}"'), "turn 1", f'"{name}" move Hut'
    )
    root = fromstring(drawn(tmp_path, record, "board.svg"))
    assert root[0].text == name and not [each for each in root.iter() if each.tag.endswith("script")]


@pytest.mark.parametrize("record", ["Game: sabotage\n", FIELD.replace("8 by 8", "26 by 99")])
def test_an_empty_table_and_the_largest_map_are_drawn_within_bounds(tmp_path, record):
    png = drawn(tmp_path, record, "board.png")
    assert 100_000 < int.from_bytes(png[16:20]) * int.from_bytes(png[20:24]) < 4_100_000


@pytest.mark.parametrize(
    ("arguments", "status", "refusal"),
    [
        (["--output", "board.gif"], 2, ".png or .svg"),
        (["--output", "board.png", "--step", 1], 2, "There is no step 1"),
        (["--output", "nowhere/board.png"], 1, "cannot be written"),
    ],
)
def test_the_command_says_what_is_wrong(tmp_path, monkeypatch, arguments, status, refusal):
    monkeypatch.chdir(tmp_path)
    result = run_command("picture", "-", *arguments, input=DEPOT)
    assert result.exit_code == status and refusal in result.output
    assert not list(tmp_path.glob("board.*"))


def test_the_api_serves_a_picture_once(client, game):
    address = f"/api/games/{game.id}/steps/30/picture"
    png, svg = client.get(f"{address}.png"), client.get(f"{address}.svg")
    assert (png.mimetype, svg.mimetype) == ("image/png", "image/svg+xml")
    assert client.get(f"{address}.png", headers={"If-None-Match": png.headers["ETag"]}).status_code == 304
    assert client.get(f"/api/games/{game.id}/steps/999/picture.png").status_code == 404
