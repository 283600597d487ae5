import pytest

import adjudicator
from tests.adjudicator.analysis.review.records import DEPOT, example, lines
from tests.games import simulated


def test_every_public_name_is_there():
    assert all(getattr(adjudicator, name) for name in adjudicator.__all__)


def test_a_record_answers_why_compare_choices_and_review():
    record = lines(DEPOT, "turn 1", "event north", "Scout move Hut", "Scout use Safe")
    assert [link.step for link in adjudicator.why(record, "Safe used").because] == [4, 3]
    assert not adjudicator.why(record, "Safe used", step=3).holds
    assert "Scout use Safe" in [choice.line for choice in adjudicator.choices(record, 3)]
    assert "Scout use Safe" not in [choice.line for choice in adjudicator.choices(record, 2)]
    assert adjudicator.report(adjudicator.review(record)).startswith("# The depot")
    assert adjudicator.compare(example("Lost in no man's land")).readings[0].first_step
    with pytest.raises(adjudicator.NotFound):
        adjudicator.choices(record, 5)
    with pytest.raises(adjudicator.UnreadableRecord):
        adjudicator.review("Game: chess")


def test_notes_are_drafted_and_then_reviewed():
    review = adjudicator.review(
        adjudicator.draft(DEPOT + "T1: Scout went to the hut and used the safe.").record
    )
    assert review.incomplete and "Scout uses Safe." in review.turns[0].text


def test_a_library_lists_all_its_games_and_reviews_them(tmp_path):
    with adjudicator.Library(tmp_path) as library:
        depots = [library.import_record(DEPOT) for _ in range(26)]
        other = library.import_record(simulated("trenches", 20))
        assert {each.id for each in library.games()} == {*depots, other}
        assert len(library.games("depot")) == 26
        assert [each.id for each in library.games(game="trenches")] == [other]
        library.log(depots[0], "turn 1")
        library.log(depots[0], "Scout move Hut")
        assert library.replay(depots[0]).review().turns[0].text == "Scout moves to Hut."
