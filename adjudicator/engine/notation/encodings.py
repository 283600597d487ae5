"""Which code page a file is in, told from how its words would be spelt in each.

A few names are too little for a statistical detector. So each language lists its letters with the places
in a word where they are at home, and the page whose reading looks least odd is taken.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

_VOWEL = "[aeiouyáàâãäåāăąéèêëēėęěíìîïīįıóòôõöøőúùûüūůűųýæœ]"
_BY_VOWEL = f"(?<={_VOWEL})@|@(?={_VOWEL})"
_HISSING = f"{_BY_VOWEL}|^@|(?<=[lnrņļk])@(?=$|[kt])"
_ANYWHERE = "@"


class Language(NamedTuple):
    # Letters, and where they are at home: a pattern in which @ is the letter.
    letters: dict[str, str]
    # What its words never hold.
    foreign: str = "(?!)"


_GERMAN = Language({"äöüé": _ANYWHERE, "ß": f"(?<={_VOWEL})@"})
_WESTERN = (
    _GERMAN,
    Language(  # French, Dutch
        {
            "éü": _ANYWHERE,
            "à": "@$",
            "ù": "(?<=^o)@$",
            "èê": f"(?:(?<!{_VOWEL})|(?<=[iuy]))@(?=[^aeiouk]{{1,3}}e|ro|s$|t$)",
            "âôû": f"(?<![aeu])@(?!{_VOWEL}|$)",
            "î": f"(?:(?<=[ao])|^)@(?!{_VOWEL}|$)",
            "ëïÿ": f"(?<={_VOWEL})@",
            "ç": "@(?=[aou])",
            "œ": "@(?=[uidl])",
        },
        "[kjz].*[âîû]|[âîû].*[kjz]|[âîû].*[ia]s$",
    ),
    Language(  # Spanish, Catalan, Portuguese
        {
            "áéíóúü": _ANYWHERE,
            "ñ": f"(?<={_VOWEL})@(?={_VOWEL})",
            "ã": "@(?=[oe])|(?<=[hm])@$",
            "õ": "@(?=e)",
            "âêô": "(?<![aeo])@(?=[mn]|s$|$)",
            "à": "(?<![aeo])@(?=[^aeiou]*(?:$|ia))",
            "ç": "@(?=[aouãõ]|$)",
            "ï": f"(?<={_VOWEL})@",
        },
        "[kw]",
    ),
    Language({"àèéìòù": f"(?:(?<!{_VOWEL})|(?<=[iuo]))@$"}, "[jkwxy]"),  # Italian
    Language({"äöé": _ANYWHERE, "åæø": f"(?<![aeiouy])@(?!{_VOWEL})|(?<!{_VOWEL})@(?=[yei])"}, "[cz]"),
    Language(  # Icelandic
        {
            "áéíóúöæ": _ANYWHERE,
            "ý": f"(?<!{_VOWEL})@(?=[rs]|$)",
            "ð": f"(?<={_VOWEL}|[rgf])@",
            "þ": "^@|(?<=[a-z]{3})@(?=ór|rú)",
        },
        "[cqwzç]|^þ[aeiu]|ðl[ua]$|ðan$",
    ),
)
_ESTONIAN = Language({"äöü": _ANYWHERE, "õ": "(?<![aeiouy])@(?!$)", "šž": _BY_VOWEL}, "[cqwxyzáéíóú]")
_POLISH = Language(
    {
        "ół": _ANYWHERE,
        "ż": f"{_BY_VOWEL}|^@(?=[błmr])",
        "śź": f"(?:^|(?<={_VOWEL}))@(?=[cćdlmnńprwz]|$)",
        "ąę": "(?<=[^aeouy])@(?![aeiouymnrj]|th|$)",
        "ćń": f"(?<={_VOWEL}|[śź])@(?!{_VOWEL})",
    },
    "[qvx]|^y",
)
_CENTRAL = (
    _GERMAN,
    _POLISH,
    Language(  # Czech, Slovak
        {
            "áéíóúäô": _ANYWHERE,
            "šž": _HISSING,
            "ý": f"(?<=[^aeiouyc])@(?!{_VOWEL})",
            "čřľ": f"(?:{_BY_VOWEL})(?![gv]|re)|^@(?=[tl])|(?<=[ln])@$",
            "ďťň": f"(?<={_VOWEL})@(?![eist])|@(?=[aáouů])",
            "ě": f"(?<=[bdfmnptv])@(?!{_VOWEL})",
            "ů": f"(?<=[^aeiouy])@(?!{_VOWEL})",
            "ĺŕ": "(?<=[dtv])@(?=[bcčšžt])",
        },
        "[qw]",
    ),
    Language({"áéíóúöü": _ANYWHERE, "őű": "(?<![aeiou])@(?![aeiou])"}, "[qx]"),  # Hungarian
    Language({"šž": _HISSING, "čćđ": f"{_BY_VOWEL}|(?<=[rš])@(?=[kn])"}, "[qwxy]"),  # Croatian, Slovene
    Language(
        {"şţ": _ANYWHERE, "ă": "(?<![aeo])@(?![aeo])", "â": "(?<=[^aeiou])@(?![aeo]|$)", "î": "^@"}, "[kqwy]"
    ),
    Language({"çë": _ANYWHERE}),  # Albanian
)
_TURKISH = Language(
    {
        "çşöüİ": _ANYWHERE,
        "ı": "(?<![aeiou])@(?![aeiou])",
        "ğ": f"(?<={_VOWEL})@",
        "âîû": f"(?<=[gkl])@(?!{_VOWEL})",
    },
    "[qwx]",
)
_BALTIC = (
    _GERMAN,
    _ESTONIAN,
    _POLISH,
    Language(  # Latvian
        {
            "šž": _HISSING,
            "āēīū": f"(?<![aeouy])@(?!{_VOWEL})",
            "č": _BY_VOWEL,
            "ģķ": f"(?:^|(?<={_VOWEL}|[šņļž]))@(?=[eiēī]|ū)",
            "ļņ": f"(?:{_BY_VOWEL})(?!s)",
        },
        "[qwxy]|ch|th|ea|ou|ez$|[^aeisuošā]$",
    ),
    Language(  # Lithuanian
        {
            "šž": _HISSING,
            "č": _BY_VOWEL,
            "ėū": f"(?<![aeouy])@(?!{_VOWEL})",
            "ąęų": "(?<=..)@(?=$|[sž])",
            "į": "^@|@$",
        },
        "[qwx]|čr|[^aeisuoėųąęį]$",
    ),
)
_CYRILLIC = Language({"абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ": _ANYWHERE}, "[a-z]")


class Page(NamedTuple):
    label: str
    languages: tuple[Language, ...]
    # Added to its oddness, for a page that is seldom met.
    rarity: int = 0


PAGES = {
    "cp1252": Page("Western European", (*_WESTERN, _ESTONIAN)),
    "cp1250": Page("Central European", _CENTRAL),
    "cp1254": Page("Turkish", (_TURKISH, *_WESTERN[:-1])),
    "cp1257": Page("Baltic", _BALTIC),
    "cp1251": Page("Cyrillic", (_CYRILLIC,), 1),
    "mac_roman": Page("Old Macintosh", _WESTERN, 1),
    "cp850": Page("DOS", _WESTERN, 1),
}

# How odd a word is: a letter out of its usual place, or one that no such language has.
_UNUSUAL, IMPOSSIBLE = 1, 4
_MARKS = "½¼¾–—‘’“”„«»°ºª€£§±×•…·´©®™¡¿\xa0"
_WITHIN_A_WORD = re.compile(
    r"[^\W\d][‘“”„«»°€£§±×•…·©®™¡¿½¼¾ºª]+[^\W\d]|[^\W\d]{2}[½¼¾£©®±¡¿]|[£¡©®±½¼¾ºª][a-z]{2}"
)
_WORD = re.compile(rb"[A-Za-z]{0,30}[\x80-\xff][A-Za-z\x80-\xff]{0,30}")
_WORDS_WEIGHED = 1_000


def words_beyond_ascii(data: bytes) -> list[bytes]:
    """Each once, from the first lines that hold any."""
    lines = islice((line for line in data.splitlines() if not line.isascii()), 5 * _WORDS_WEIGHED)
    return list(dict.fromkeys(word for line in lines for word in _WORD.findall(line[:2_000])))[
        :_WORDS_WEIGHED
    ]


def likeliest(words: list[bytes]) -> tuple[list[str], int]:
    """The pages that may be meant, best first and each with a reading of its own; and how odd the best is."""
    oddness = {
        name: page.rarity + sum(_oddness(word.decode(name, "replace"), page) for word in words)
        for name, page in PAGES.items()
    }
    least = min(oddness.values())
    readings: dict[str, str] = {}
    for name in sorted(oddness, key=oddness.__getitem__):
        if 2 * oddness[name] <= 3 * least:
            readings.setdefault(b" ".join(words).decode(name, "replace"), name)
    return list(readings.values()), least


def _oddness(word: str, page: Page) -> int:
    shouted = word.isupper()
    capital_inside = any(
        a.isalpha() and b.isupper() and not (b.isascii() or shouted) for a, b in pairwise(word)
    )
    if capital_inside or _WITHIN_A_WORD.search(word):
        return IMPOSSIBLE
    parts = re.split(f"[{_MARKS}]", "".join(each if each == "İ" else each.lower() for each in word))
    return sum(min(_fits(part, page)) for part in parts if not part.isascii())


def _fits(word: str, page: Page) -> Iterator[int]:
    """How odd the word would be in each of the page's languages."""
    letters = [(place, letter) for place, letter in enumerate(word) if not letter.isascii()]
    known: set[str] = set()
    for language in page.languages:
        homes = {letter: home for group, home in language.letters.items() for letter in group}
        known.update(homes)
        if all(letter in homes for _, letter in letters):
            astray = sum(not _pattern(homes[letter]).match(word, place) for place, letter in letters)
            yield _UNUSUAL * min(2, astray + bool(re.search(language.foreign, word)))
    latin_without_ascii = len(letters) == len(word) > 2 and _CYRILLIC not in page.languages
    mixed = known.issuperset(letter for _, letter in letters) and not latin_without_ascii
    yield IMPOSSIBLE - 1 if mixed else IMPOSSIBLE


@cache
def _pattern(home: str) -> re.Pattern[str]:
    return re.compile(home.replace("@", "."))
