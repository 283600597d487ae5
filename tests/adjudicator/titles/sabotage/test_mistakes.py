"""One mistake counts once, and an omission belongs to the step and the piece that owed it."""

import pytest

from adjudicator.titles.records import check

BOARD = """Game: sabotage
terrain Works
tile Gate small outdoor at 1 1
tile Yard small outdoor at 2 1
tile Post small outdoor at 3 1
tile Field medium outdoor at 4 1
weapon colt dice 1 silent
"""
LINKED = "link neighbours; "


def report_of(lines):
    report = check(BOARD + lines.replace("; ", "\n"))
    assert report.errors == []
    return report


@pytest.mark.parametrize(
    ("lines", "mistakes"),
    [
        pytest.param(
            LINKED + "commando Scout at Gate; turn 1" + "; Scout move Yard; Scout move Gate" * 3,
            [(5, "action.points", "Scout", [6, 7])],
            id="a fourth action, and those after it",
        ),
        pytest.param(
            LINKED
            + "entrance at Post; commando Scout at Gate"
            + "".join(f"; turn {turn}; reinforcements" + "; arrive Post as mauser" * 2 for turn in (1, 2)),
            [(4, "reinforce.count", "mauser-2", []), (8, "reinforce.count", "mauser-4", [])],
            id="one arrival too many, in two turns",
        ),
        pytest.param(
            LINKED + "commando Scout at Gate with colt; commando Medic at Gate; barrel drum at Yard; turn 1"
            "; Scout shoot Yard with colt roll 1 hit drum; Scout move Yard; turn 2; Scout move Post",
            [(2, "shoot.hit", "Scout", [5])],
            id="playing on after dying in gas that a false hit released",
        ),
        pytest.param(
            LINKED
            + 'commando Scout at Gate; commando Medic at Gate; card "Run" of Scout once a game move costs 0'
            '; turn 1; Medic move Yard card "Run"; Scout move Yard card "Run"',
            [(2, "card.use", "Medic", [3])],
            id="a card that another has used up",
        ),
        pytest.param(
            LINKED
            + "commando Scout at Gate"
            + "".join(f"; turn {n}" + "; Scout move Yard; Scout move Gate" * 2 for n in (1, 2)),
            [(5, "action.points", "Scout", []), (10, "action.points", "Scout", [])],
            id="a fourth action in each of two turns",
        ),
        pytest.param(
            LINKED + "commando Scout at Gate; turn 1; Scout sneak ? Field; turn 2; Scout move Gate cost 4",
            [(2, "action.points", "Scout", []), (4, "action.points", "Scout", [])],
            id="one line that costs too much, in each of two turns",
        ),
        pytest.param(
            LINKED + "weapon sten dice 1; commando Scout at Gate with sten; enemy m mauser at Gate; turn 1"
            "; Scout shoot Post with sten roll 1; Scout knife m",
            [(2, "shoot.range", "Scout", []), (3, "melee.stealthy", "Scout", [])],
            id="an illegal knife, after the noise of a doubtful shot",
        ),
        pytest.param(
            LINKED + "commando Scout at Gate with colt; enemy m mauser at Post; turn 1; event east"
            "; Scout shoot Post with colt roll 6 hit m; movement; m move Field",
            [(3, "shoot.range", "Scout", [5])],
            id="a soldier who plays on after a doubtful shot",
        ),
        pytest.param(
            LINKED + "commando Scout at Gate with panzerfaust; turn 1; Scout shoot Field with panzerfaust"
            "; Scout shoot Yard with panzerfaust; Scout shoot Yard with panzerfaust",
            [(2, "panzerfaust.range", "Scout", []), (3, "equipment.held", "Scout", [4])],
            id="a Panzerfaust that is used again after a shot out of range",
        ),
        pytest.param(
            LINKED + "commando Scout at Yard; enemy m mauser sentry at Field; turn 1; Scout move Gate"
            "; Scout move Yard; Scout move Post; Scout move Field; turn 2; Scout knife m",
            [(5, "action.points", "Scout", []), (7, "melee.stealthy", "Scout", [])],
            id="a knife by one whom a fourth action gave away",
        ),
        pytest.param(
            LINKED + "switch at Field; commando Scout at Post; enemy m mauser sentry at Field; turn 1"
            "; Scout move Field; Scout check roll 5; Scout knife m; Scout silence",
            [(3, "stealth.check", "Scout", []), (4, "melee.stealthy", "Scout", [5])],
            id="what follows an overlooked reveal, after a doubtful check",
        ),
        pytest.param(
            LINKED + "trapdoor at Gate locked; commando Scout; commando Medic; turn 1; Scout move Gate"
            "; Medic move Gate; Medic exit",
            [(2, "move.enter", "Scout", [3, 4])],
            id="a locked trap door that everybody uses",
        ),
        pytest.param(
            LINKED + "nest at Post; goliath g1 at Yard; commando Scout at Gate visible; commando Medic; "
            "turn 1; movement; g1 move Gate; shooting; g1 explode; turn 2; Scout move Yard",
            [(3, "goliath.activation", "g1", [5, 7])],
            id="a Goliath with no operator, and the man whom it killed",
        ),
        pytest.param(
            LINKED + "commando Scout at Gate; commando Medic at Post; enemy guard mauser at Yard; "
            "turn 1; Scout move Yard; Medic save; Scout check roll 6",
            [(2, "stealth.check", "Scout", [3, 4])],
            id="a check that is owed, passed over and made late",
        ),
        pytest.param(
            LINKED + "commando Scout at Post; enemy guard mauser at Yard; entrance at Gate; turn 1; "
            "Scout move Field; "
            "reinforcements; arrive Gate as mauser; turn 2; reinforcements; arrive Gate as mauser; end",
            [(3, "reinforce.count", "", [5, 8])],
            id="an alarm that the table overlooked",
        ),
        pytest.param(
            LINKED + "commando Scout at Gate; turn 1; Scout shoot Gate with colt roll 1; Scout drop tnt; "
            "turn 2; Scout shoot Gate with colt roll 1",
            [(2, "equipment.held", "Scout", [5]), (3, "equipment.held", "Scout", [])],
            id="two things that he never had",
        ),
        pytest.param(
            LINKED + "weapon sten dice 2; commando Scout at Gate with sten; enemy guard mauser at Gate; "
            "turn 1; Scout shoot Yard with sten roll 1 1 1; Scout knife guard",
            [(2, "shoot.dice", "Scout", []), (3, "melee.stealthy", "Scout", [])],
            id="a shot that was noisy whatever its dice",
        ),
        pytest.param(
            LINKED + "weapon sten dice 2; commando Scout at Gate; enemy guard mauser at Gate; "
            "turn 1; Scout shoot Yard with sten roll 1 1 1; Scout knife guard",
            [(2, "equipment.held", "Scout", [3])],
            id="a noisy shot that could not be made at all",
        ),
        pytest.param(
            LINKED + "commando Scout at Gate; Scout critical; turn 1; Scout move Yard; Scout move Gate",
            [(2, "wound.critical", "Scout", [3])],
            id="one deed that breaks two rules",
        ),
        pytest.param(
            LINKED + "commando Scout at Gate; commando Medic; turn 1; set Scout wounds 3; turn 2"
            "; turn 3; Scout save; turn 4; Scout move Yard; turn 5; Scout move Gate",
            [(5, "piece.gone", "Scout", [7, 9])],
            id="playing on after bleeding out",
        ),
        pytest.param(
            LINKED + "commando Scout at Gate; turn 1; Scout move Post; Scout move Gate",
            [(2, "move.adjacent", "Scout", []), (3, "move.adjacent", "Scout", [])],
            id="two separate leaps",
        ),
        pytest.param(
            "commando Scout at Gate; turn 1; Scout move Yard; Scout move Post",
            [(2, "move.adjacent", "Scout", [3])],
            id="a set-up with no links",
        ),
        pytest.param(
            LINKED + "enemy one mauser at Yard; enemy two mp40 at Post; turn 1; event west; "
            "one move Gate; two move Yard",
            [(3, "turn.order", "one", [4])],
            id="a marker that is missing",
        ),
    ],
)
def test_root_causes(lines, mistakes):
    assert [(m.step, m.rule, m.piece, m.later) for m in report_of(lines).mistakes] == mistakes


def test_an_omission_names_who_owed_what():
    lines = (
        "commando Scout at Gate; commando Medic at Post; enemy guard mauser at Yard; "
        "turn 1; Scout move Yard; Medic save"
    )
    report = report_of(LINKED + lines)
    assert (
        report.steps[-1].findings[0].message.startswith("Before this line, Scout met guard and should have")
    )
    assert report.mistakes[0].message == "Scout met guard and should have made a stealth check."
    assert {"step": 2, "rule": "stealth.check", "later": [3]}.items() <= report.as_json()["mistakes"][
        0
    ].items()


def test_tiles_side_by_side_get_the_offer_of_links():
    assert (
        "“link neighbours”"
        in report_of("commando Scout at Gate; turn 1; Scout move Yard").mistakes[0].message
    )


def test_a_legal_step_names_what_was_not_checked():
    steps = report_of(
        LINKED
        + "commando Scout at Gate with grenade; turn 1; Scout move Yard; Scout throw grenade Post roll 1"
    ).as_json()["steps"]
    assert [(step["verdict"], step["unheld"]) for step in steps] == [
        ("legal", []),
        ("legal", ["move.space"]),
        ("legal", ["shoot.dice"]),
    ]


def test_what_is_unknown_says_what_would_settle_it():
    lines = (
        "nest at Post; entrance at Field; goliath g1 at Yard; "
        "commando Scout at Gate visible; turn 1; adopt log = memory; turn 2"
    )
    (finding,) = report_of(LINKED + lines + "; seen g1 at Gate; g1 explode").steps[-1].findings
    assert finding.message == "If nobody was in the nest on Post, g1 could not explode."


def test_a_finding_that_rests_on_a_card_names_it():
    lines = (
        'commando Scout at Gate with colt; card "Volley" dice +1; turn 1; '
        'event east "Volley"; Scout shoot Yard with colt roll 1'
    )
    (finding,) = report_of(LINKED + lines).steps[-1].findings
    assert (finding.authority, finding.message) == ("table", "The colt rolls 2 dice, not 1. (card: “Volley”)")


def test_a_kill_that_a_card_allows_is_not_also_said_not_to_happen():
    table = 'commando Scout at Gate visible; enemy guard mauser at Gate; card "Cleaver" waives melee.stealthy'
    step = report_of(f'{table}; turn 1; Scout knife guard card "Cleaver"').steps[-1]
    told = [fact.text for fact in step.effects if "guard is eliminated" in fact.text]
    assert told == ["guard is eliminated by Scout's knife."]


def test_an_alarm_is_turned_off_only_once_wherever_on_its_terrain_he_was():
    report = report_of(
        LINKED + "switch at Post; commando Scout at Gate; turn 1; gap; Scout silence; Scout silence"
    )
    assert [(each.step, each.rule) for each in report.mistakes] == [(4, "alarm.off")]


ROUND_A_DOOR = (
    "tile Shed small indoor; tile Hall small indoor; link Gate east Yard door locked; link Gate south Shed"
    "; link Shed east Hall; link Yard south Hall; commando Scout at Gate"
    "; turn 1; Scout move ? Yard; Scout move Hall"
)


@pytest.mark.parametrize(("door", "verdict"), [("", "doubtful"), ("on", "illegal"), ("off", "legal")])
def test_the_cost_of_a_way_round_a_locked_door_is_as_sure_as_the_doors_rule(door, verdict):
    report = check(f"Option: move.door = {door}\n" * bool(door) + BOARD + ROUND_A_DOOR.replace("; ", "\n"))
    assert report.steps[-1].verdict == verdict


def test_a_step_after_the_last_commandos_death_says_that_he_is_dead():
    report = report_of(
        LINKED + "commando Scout at Gate with tnt; turn 1; Scout plant tnt; Scout detonate Gate; Scout save"
    )
    (finding,) = report.steps[-1].findings
    assert (finding.rule, "Scout has been eliminated" in finding.message) == ("step.after-result", True)
