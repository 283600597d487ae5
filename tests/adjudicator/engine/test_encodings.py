import pytest

import adjudicator
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.decoding import UnclearEncoding, decode

NAMES = {
    "cp1250": [
        "Plzeň, Brno, Győr, Pécs",
        "Dvořák",
        "Drużyna Łódź",
        "Petrović, Đurđa, Čačak, Šarić",
        "Braşov, Bacău",
    ],
    "cp1254": ["Yılmaz", "Şahin, Çağla", "İzmir", "Eskişehir, Muğla, Aydın"],
    "cp1257": ["Rīga, Liepāja, Cēsis", "Šiauliai, Klaipėda, Panevėžys", "Bērziņš"],
    "cp1252": [
        "Søren",
        "Muñoz, García",
        "François",
        "João",
        "Müller, ½-½, “so” – £5",
        "Æ-lag Ø",
        "Þór",
        "Les Bruyères",
        "Gruyère, Noè",
    ],
    "cp1251": ["Команда Один"],
    "mac_roman": ["Équipe Rouge, Grün"],
}


@pytest.mark.parametrize(("encoding", "text"), [(page, each) for page in NAMES for each in NAMES[page]])
def test_names_tell_their_code_page(encoding, text):
    assert decode(text.encode(encoding)) == text


def test_words_that_read_well_in_two_pages_offer_both():
    data = "Tõnu".encode("cp1257")
    with pytest.raises(UnclearEncoding, match="--encoding") as unclear:
        decode(data)
    assert [each.sample for each in unclear.value.choices] == ["Tõnu", "Tőnu"]
    assert all(decode(data, each.encoding) == each.text for each in unclear.value.choices)


@pytest.mark.parametrize(
    ("encoding", "cause"), [("utf-8", "not in utf-8"), ("hex", "no encoding"), ("x", "no enc")]
)
def test_a_wrong_choice_is_refused(encoding, cause):
    with pytest.raises(Unreadable, match=cause):
        decode("Plzeň".encode("cp1250"), encoding)


def test_a_record_is_read_rightly_or_its_error_names_the_readings():
    record = "Game: sabotage\nterrain T\ntile {0} small outdoor\ncommando S at {0}\n"
    assert adjudicator.replay(record.format("Győr").encode("cp1250")).holds("S at Győr")
    (error,) = adjudicator.check(record.format("Tõnu").encode("cp1252")).errors
    assert "“Tõnu”" in error.message and "“Tőnu”" in error.message
