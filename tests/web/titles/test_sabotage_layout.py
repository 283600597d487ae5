"""Laying tiles out from whatever links and cells a record gives."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from domain.titles.sabotage.position import OPPOSITE, Link, Tile
from web.titles.sabotage.layout import lay_out
from web.titles.sabotage.links import draw_links
from web.titles.sabotage.news import News


def terrain(cells, links):
    """`cells` maps each tile to its `at`, and a link is `A east B`."""
    tiles = {name: Tile(name, "Depot", "small", at=at) for name, at in cells.items()}
    for one, direction, other in map(str.split, links):
        tiles[one].links[other] = Link(direction)
        tiles[other].links[one] = Link(OPPOSITE[direction])
    return list(tiles.values())


def test_tiles_lie_as_their_links_say():
    tiles = terrain(dict.fromkeys("ABCD"), ["A west B", "B north C", "C east D", "D south A"])
    assert lay_out(tiles).cells == {"A": (1, 1), "B": (0, 1), "C": (0, 0), "D": (1, 0)}


def test_a_given_cell_outranks_a_link_and_anchors_the_rest():
    tiles = terrain({"A": (5, 5), "B": (5, 6), "C": None}, ["A east B", "B east C"])
    assert lay_out(tiles).cells == {"A": (0, 0), "B": (0, 1), "C": (1, 1)}


def test_two_neighbours_on_one_side_both_lie_on_that_side():
    cells = lay_out(terrain(dict.fromkeys("ABC"), ["A east B", "A east C"])).cells
    assert cells == {"A": (0, 0), "B": (1, 0), "C": (1, 1)}


def test_far_cells_are_brought_close_but_kept_apart():
    assert lay_out(terrain({"A": (1, 1), "B": (90, 1)}, [])).cells == {"A": (0, 0), "B": (2, 0)}


def test_unlinked_tiles_wrap_into_rows():
    assert lay_out(terrain(dict.fromkeys("ABCDEFGHI"), [])).columns == 4


NAMES = "ABCDEFGHIJ"
CELLS = st.none() | st.tuples(st.integers(0, 3), st.integers(0, 3))
LINKS = st.tuples(st.sampled_from(NAMES), st.sampled_from(list(OPPOSITE)), st.sampled_from(NAMES))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.fixed_dictionaries(dict.fromkeys(NAMES, CELLS)), st.lists(LINKS, max_size=16))
def test_tiles_never_overlap_and_every_link_is_drawn(cells, links):
    links = [link for link in links if link[0] != link[2]]
    tiles = terrain(cells, map(" ".join, links))
    layout = lay_out(tiles)
    assert set(layout.boxes) == set(NAMES)
    for one, other in combinations(layout.boxes.values(), 2):
        assert abs(one.x - other.x) > one.width or abs(one.y - other.y) > one.height
    for box in layout.boxes.values():
        assert all(layout.view.nearest(corner) == corner for corner in (box.point(0, 0), box.point(1, 1)))
    assert len(list(draw_links(tiles, layout, News()))) == len({frozenset(link[::2]) for link in links})
