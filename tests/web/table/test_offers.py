"""What a phone is sent ahead must agree with what the server would ask."""

from itertools import islice
from random import Random

from adjudicator.engine.choices import Dice, roll
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.referee import Referee
from adjudicator.services.games.exchange import import_record
from adjudicator.services.logging.course import course
from adjudicator.services.logging.offers import Pointer, find_choice, foresee, legal, owed
from adjudicator.services.logging.repertoire import ACTOR, PLACES, TARGET, repertoire
from adjudicator.services.logging.scripts import ANY, script_of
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
                if getattr(question, "usual", ""):
                    answers.append(question.usual)
                    continue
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
        due = {offer.line for duty in owed(referee) for offer in duty.offers}
        assert due <= {choice.line for choice in legal(referee)}


def test_an_item_is_offered_by_its_everyday_name(store):
    game = import_record(store, AT_THE_GATE.replace("with sten", "with sten firstaid")).game
    assert {"Drop the first aid", "Give the first aid to Medic"} <= {each.label for each in choices_in(game)}


def filled(pattern, actor, target):
    line = pattern.offer.line.replace(ACTOR, spell(actor)).replace(TARGET, spell(target))
    return Pointer(line, actor, target)


@every_game
def test_a_move_or_a_shot_tapped_from_a_pattern_finds_its_choice(game):
    chance, found = Random(4), set()
    for referee in islice(referees(game), 1, None, 2):
        known = repertoire(referee)
        choices = [each for each in legal(referee) if each.actor]
        by_verb = {each.line.split()[1]: each for each in chance.sample(choices, len(choices))}
        for choice in filter(None, map(by_verb.get, ("move", "fire", "shoot"))):
            indexes = known.uses[choice.actor][known.kinds.get(choice.target, PLACES)]
            pointers = [filled(known.patterns[index], choice.actor, choice.target) for index in indexes]
            same_verb = [each for each in pointers if each.line.split()[1] == choice.line.split()[1]]
            assert choice.line in [find_choice(referee, each, ahead=True).line for each in same_verb]
            found.add(choice.line.split()[1])
    assert len(found) > 1


@every_game
def test_the_course_reaches_the_end_of_the_next_turn(game):
    for referee in islice(referees(game), 0, None, 3):
        turns = [stage.taken for stage in course(referee) if stage.taken.startswith("turn")]
        assert turns == [f"turn {referee.position.turn + ahead}" for ahead in (1, 2)]
