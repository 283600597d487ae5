"""What a phone is sent ahead must agree with what the server would ask."""

from random import Random

from adjudicator.engine.choices import Dice, roll
from adjudicator.engine.referee import Referee
from adjudicator.services.games.exchange import import_record
from adjudicator.services.logging.offers import foresee, offers_json
from adjudicator.services.logging.offline_questions import ANY, script_of
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check
from tests.games import every_game, simulated
from tests.web.table.tables import AT_THE_GATE, choices_in


def referees(game):
    report = check(simulated(game))
    for number in range(0, report.timeline.last, 7):
        yield Referee(ruleset_of(game), report.require_readable(), report.timeline.position(number))


def with_dialogues(referee, chance):
    choices = [each for each in referee.ruleset.choices(referee.position, referee.options) if each.dialogue]
    return chance.sample(choices, min(len(choices), 6))


@every_game
def test_a_script_asks_what_the_dialogue_asks(game):
    chance, followed = Random(1), 0
    for referee in referees(game):
        for choice in with_dialogues(referee, chance):
            script, answers = script_of(choice), []
            while not isinstance(question := choice.answer(answers), str):
                assert script.question == question, (choice.line, answers)
                if isinstance(question, Dice):
                    answers.append(faces := roll(question, chance))
                    key = (
                        f"{sum(question.needed is not None and face >= question.needed for face in faces)}/0"
                    )
                else:
                    answers.append(key := chance.choice(list(question.answers)))
                script = script.following.get(key) or script.following.get(ANY)
                followed += script is not None
            assert script is None
    assert followed


@every_game
def test_no_legal_choice_is_warned_of_and_every_duty_is_among_them(game):
    for referee in referees(game):
        assert [each.line for each in with_dialogues(referee, Random(2)) if foresee(referee, each)] == []
        offers = offers_json(referee)
        owed = {line for duty in offers["owed"] for line in duty["choices"]}
        assert owed <= {choice["line"] for choice in offers["choices"]}


def test_an_item_is_offered_by_its_everyday_name(store):
    game = import_record(store, AT_THE_GATE.replace("with sten", "with sten firstaid")).game
    assert {"Drop the first aid", "Give the first aid to Medic"} <= {each.label for each in choices_in(game)}
