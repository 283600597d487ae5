"""What the board and the cards of V-Sabotage show."""

from tests.web.titles.scenes import board, having, panel, questions, scenes, target, words

DEPOT = """Game: sabotage
terrain Depot
tile Gate small outdoor
tile Lane medium outdoor
tile Hut large indoor
link Gate east Lane
link Lane east Hut door locked
weapon sten dice 2
commando Scout at Gate with sten grenade grenade
"""


def after(lines, start=DEPOT):
    return scenes(start + lines.replace("; ", "\n"))[-1]


def test_a_tile_shows_its_size_and_the_number_to_hit_it():
    drawn = board(after("smoke at Hut; turn 1"))
    assert [words(tag) for tag in having(drawn, "size")] == ["S 4+", "M 3+", "L 4+"]
    assert having(target(drawn, "Hut"), "floor", "is-indoor")
    assert {"smoke at Hut", "door Hut Lane locked", "alarm Depot"} <= questions(drawn)


def test_the_number_to_hit_follows_the_options_and_says_when_it_is_assumed():
    assert "hit on 3+ (assumed: medium.to-hit = 3)" in words(target(board(after("turn 1")), "Lane"))
    chosen = DEPOT.replace("\n", "\nOption: medium.to-hit = 5\n", 1)
    assert "M 5+" in words(target(board(after("turn 1", chosen)), "Lane"))


GASSED = (
    "barrel b1 at Lane; enemy bare mauser at Lane; enemy safe mauser masked at Lane; "
    "turn 3; Scout shoot Lane with sten roll 6 1 hit b1"
)


def test_gas_says_when_it_expires_and_then_goes():
    (chip,) = having(board(after(GASSED)), "chip-art", "is-gas")
    assert words(chip) == "Gas, until the end of turn 3 turn 3"
    assert chip.get("data-why") == "gas at Lane"
    assert not having(board(after(GASSED + "; end")), "is-gas")


def test_a_shot_shows_its_arrow_its_victims_and_who_was_spared():
    drawn = board(after(GASSED))
    assert len(having(drawn, "arrow", "is-shot")) == 1
    assert {ghost.get("data-why") for ghost in having(drawn, "is-ghost")} == {
        "b1 eliminated",
        "bare eliminated",
    }
    assert having(target(drawn, "safe"), "is-spared")
    assert having(drawn, "is-alarm", "is-changed")


def test_a_blast_lights_its_tile():
    drawn = board(after("goliath g1 at Lane; turn 1; event west; shooting; g1 explode"))
    assert len(having(drawn, "blast")) == 1
    assert having(drawn, "tile", "is-changed") == [target(drawn, "Lane")]


def test_marks_last_for_one_step():
    drawn = board(after(GASSED + '; note "later"'))
    assert not [
        node for mark in ("arrow", "is-ghost", "is-spared", "is-changed") for node in having(drawn, mark)
    ]


def test_a_flagged_move_has_an_arrow_and_marks_its_piece():
    drawn = board(after("goliath g1 at Lane; turn 1; event west; movement; g1 move Gate"))
    assert len(having(drawn, "arrow", "is-move")) == 1
    assert having(target(drawn, "g1"), "flag", "is-illegal")
    assert target(drawn, "g1").get("data-why") == "g1 active"
    assert "Event west" in words(drawn)


def test_a_manned_nest_and_its_active_goliath():
    drawn = board(after("nest at Hut; enemy crew mauser at Hut; goliath g1 at Lane; turn 1"))
    assert "Goliath nest, manned" in words(drawn)
    assert having(target(drawn, "g1"), "goliath", "is-active")


def test_a_crowd_is_stacked_and_every_piece_can_still_be_tapped():
    crowd = "".join(f"enemy e{n} {'mp40' if n % 2 else 'mauser'} at Hut; " for n in range(14))
    drawn = board(after(crowd + "turn 1"))
    assert [name.text for name in having(drawn, "name")] == ["Scout", "×7", "×7"]
    assert all(target(drawn, f"e{n}").get("data-at") == "Hut" for n in range(14))


def test_each_terrain_has_its_own_drawing_and_a_shot_between_them_shows_on_both():
    drawn = board(
        after(
            "commando Gunner at Gate with mortar; terrain Pier; tile Quay large outdoor; "
            "turn 1; Gunner shoot Quay with mortar roll 1"
        )
    )
    assert [words(sign) for sign in having(drawn, "plate")] == ["at Quay", "from Gate"]
    assert [len(having(figure, "arrow")) for figure in drawn.findall("figure")] == [1, 1]


def test_a_card_gives_actions_wounds_and_items():
    cards = panel(after("commando Medic; Scout wounds 1; objective radar at Hut; turn 1; Scout save"))
    assert [words(card) for card in having(cards, "art-card")] == [
        "Medic Not yet on the board 3 actions 0 wounds",
        "1 Scout Stealthy at Gate 1 action 1 saved 1 wound sten grenade ×2",
        "radar To destroy, at Hut",
    ]
    assert {"Scout actions 1", "Scout saved 1", "Scout wounds 1", "Scout has sten"} <= questions(cards)
