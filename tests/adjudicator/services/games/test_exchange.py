"""Export and import."""

import unicodedata

import pytest

from adjudicator.engine.errors import NewerFormat, Refused
from adjudicator.services.games.exchange import export_game, import_record, record_of
from adjudicator.services.games.recording import log_step
from adjudicator.services.games.revising import Amendment, Retract, revise
from adjudicator.store import Store, codec
from adjudicator.store.codec import Stamp
from adjudicator.titles import ruleset_of
from domain.game.revision import Occasion
from tests.cases import case_files
from tests.games import every_game, simulated, stored

pytestmark = every_game


@pytest.fixture
def elsewhere(tmp_path):
    with Store(tmp_path / "elsewhere") as store:
        yield store


def noted(store, game, text):
    return log_step(store, game.id, f'note "{text}"', None, Stamp("Table 1"))


def test_import_restores_events_and_judges_nothing(game, any_store, elsewhere, monkeypatch):
    saved = noted(elsewhere, stored(elsewhere, game, 30), "slip")
    undo = Amendment(Occasion.UNDO, "A slip", [Retract(saved.last_step)])
    saved = revise(elsewhere, saved.id, undo, None, Stamp("Judge"))
    monkeypatch.setattr(type(ruleset_of(game)), "play", lambda *_: pytest.fail("A rule was run."))
    imported = import_record(any_store, export_game(elsewhere, saved.id))
    assert (imported.new, imported.notice, imported.game.seal) == (True, "", saved.seal)
    assert imported.game.timeline.step(1).author == "Owner (imported)"
    assert imported.game.revisions[1].author == "Judge (imported)"


def test_a_known_history_changes_nothing_and_a_longer_one_is_appended(game, any_store, elsewhere):
    saved = stored(elsewhere, game, 10)
    short = export_game(elsewhere, saved.id)
    longer = noted(elsewhere, saved, "later")
    import_record(any_store, short)
    assert import_record(any_store, export_game(elsewhere, saved.id)).game.seal == longer.seal
    head = any_store.journal.head()
    again = import_record(any_store, short)
    assert (again.new, again.game.seal, any_store.journal.head()) == (False, longer.seal, head)
    noted(any_store, saved, "here")
    authors = [step.author for step in any_store.games.rebuild(saved.id).timeline]
    assert authors[-2:] == ["Table 1 (imported)", "Table 1"]


def test_a_diverging_history_is_refused(game, any_store, elsewhere):
    saved = stored(elsewhere, game, 10)
    import_record(any_store, export_game(elsewhere, saved.id))
    ours = noted(any_store, saved, "here")
    noted(elsewhere, saved, "there")
    with pytest.raises(Refused, match=f"differ from event {saved.version + 1}"):
        import_record(any_store, export_game(elsewhere, saved.id))
    assert any_store.games.get(saved.id).seal == ours.seal


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('note "truth"\n', 'note "lie"\n', "Step"),
        ('note "truth"\n', "", "Step"),
        ("Title: ", "Title: Another ", "Title"),
        ('\\"truth', '\\"lie', "Event"),
    ],
)
def test_an_edited_export_is_a_new_game_and_says_so(game, store, old, new, named):
    saved = noted(store, stored(store, game, 10), "truth")
    imported = import_record(store, export_game(store, saved.id).replace(old, new))
    assert imported.game.id != saved.id
    assert "edited" in imported.notice
    assert named in imported.notice


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: unicodedata.normalize("NFD", text).encode("utf-8-sig"),
        lambda text: text.replace("\n", "  \n\n"),
    ],
)
def test_seals_survive_an_editor_that_changes_no_word(game, store, elsewhere, resave):
    saved = noted(store, stored(store, game, 10), "café")
    imported = import_record(elsewhere, resave(export_game(store, saved.id)))
    assert (imported.game.seal, imported.notice) == (saved.seal, "")


def test_an_export_from_a_newer_version_is_refused(game, store, elsewhere, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(codec, "FORMAT", codec.FORMAT + 1)
        exported = export_game(elsewhere, stored(elsewhere, game, 5).id)
    with pytest.raises(NewerFormat):
        import_record(store, exported)
    assert store.journal.head() == 0


def test_every_case_keeps_its_notes_comments_and_verdicts(game, store):
    for path in case_files(game):
        text = path.read_text(encoding="utf-8")
        if "# refused" not in text:
            first = import_record(store, f"From the club's forum\n{text}\n# the end").game
            record = record_of(first)
            assert record.startswith("From the club's forum\n")
            assert record.endswith("# the end\n")
            second = import_record(store, record).game
            assert [step.judgement for step in second.timeline] == [step.judgement for step in first.timeline]
            assert record_of(second) == record


def test_a_long_import_reports_its_progress(game, store, elsewhere):
    told = []
    saved = import_record(store, simulated(game, 1_200), progress=lambda *each: told.append(each)).game
    assert [done for done, _ in told] == [0, 500, 1_000]
    told.clear()
    import_record(elsewhere, export_game(store, saved.id), progress=lambda *each: told.append(each))
    assert (told[0], told[-1]) == ((2_000, saved.version), (saved.version, saved.version))
