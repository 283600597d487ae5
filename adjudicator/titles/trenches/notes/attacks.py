"""Shots, grenades and fights, and the harm that they do, as notes tell them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from adjudicator.engine.notation.spelling import spell, tokenise
from adjudicator.engine.phrasing import Clause, Kind, Reading, Table, Token
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import FIREARMS, Man, TrenchesPosition

Game = Table[TrenchesPosition]
HARMS = ("wounded", "out", "dead")
_BURST = 4
_WITH_AMMO = ("mp18", "trenchgun")


def targets(table: Game, man: Man, clause: Clause) -> list[Man]:
    """Whom he attacks: by name, or by the area where they stand."""
    position = table.position
    beside = ("near", "via") if clause.act == "fight" else ("near", "via", "with")
    # "covers fr1 by firing at de1"
    aimed = [token for token in clause.objects() if token.preposition == "at"]
    for tokens in (aimed, clause.objects(), clause.tail):
        if named := [
            t.value
            for t in tokens
            if t.kind is Kind.PIECE and t.value != man.name and t.preposition not in beside
        ]:
            return [position.man(named[0])]
    if areas := clause.places("from"):
        return [each for each in position.men_in(areas[-1]) if each is not man]
    if aims := {token.value for token in clause.head if token.kind is Kind.THING and _is_aim(token, man)}:
        return [each for each in position.men.values() if each.side != man.side and aims & {*each.firearms}]
    if clause.says(Kind.MARK, "back") or clause.verb in ("return fire", "shoot back", "fire back"):
        shots = [tokenise(line)[0] for line in table.lines]
        firers = [words[0] for words in shots if words[1:3] in (["fire", man.name], ["burst", man.name])]
        return [position.man(name) for name in firers[-1:] or [man.last_hit_by] if name]
    return []


def _is_aim(thing: Token, man: Man) -> bool:
    is_his_bearer = thing.word.endswith(("gunner", "man")) and thing.preposition != "with"
    return thing.value not in man.items and (is_his_bearer or thing.preposition in ("at", "vs"))


def harms(table: Game, lines: Reading, clause: Clause, victim: Man | None) -> Reading:
    """The lines, and then a `set` for each harm that the notes tell and the lines do not give."""
    told: dict[str, Token] = {}
    for result, whom in clause.outcomes():
        name = (
            whom.value
            if whom and whom.kind is Kind.PIECE and whom not in clause.subjects
            else victim and victim.name
        )
        if clause.act == "fight" and whom and whom.kind is Kind.PIECE:
            name = whom.value
        if result.value not in HARMS or not name:
            continue
        # One deed does a man one harm, and a wound may only lead up to it. "Drops him" leaves open which.
        if name not in told or told[name].lemma == "drop" or told[name].value == "wounded":
            told[name] = result
    for state in (f"{spell(name)} {result.value}" for name, result in told.items()):
        if table.broken(lines) is not None and not table.after(lines).holds(state):
            lines += (f"set {state}",)
    return lines


def fire(table: Game, man: Man, clause: Clause) -> Iterator[Reading]:
    # "at the machine gun" is whom he fires at.
    named = [t.value for t in clause.tokens if t.means(Kind.THING, *FIREARMS) and not _is_aim(t, man)]
    bursts = clause.act == "burst" or clause.says(Kind.ACT, "burst")
    # A shot at his own side is far likelier our misreading than his deed.
    for target in (each for each in targets(table, man, clause) if each.side != man.side):
        for weapon in named[:1] or (["mp18"] if bursts else man.firearms) or ["rifle"]:
            # A man who arrived in the notes, with no word of his kit, has what they show him using.
            unarmed = not man.items and table.position.turn > 1 and not man.fate
            unarmed = unarmed and table.holds(f"not {spell(man.name)} has {weapon}")
            lines: Reading = (f"set {spell(man.name)} has {weapon}",) * unarmed
            dice = clause.dice("ammo", "modifier", "damage")
            if bursts or (weapon == "mp18" and len(_d6(dice["roll"])) >= _BURST - 1):
                yield harms(table, (*lines, _burst(man, target, clause, dice)), clause, target)
                continue
            listed = [
                table.position.man(t.value)
                for t in clause.objects()
                if t.kind is Kind.PIECE and t.part and not t.preposition
            ]
            victims = list({each.name: each for each in (target, *listed) if each is not man}.values())
            for at, shot in enumerate(_shots(clause, weapon, len(victims))):
                victim = victims[min(at, len(victims) - 1)]
                lines = harms(table, (*lines, _shot(man, victim, weapon, shot)), shot, victim)
            yield lines


def _d6(numbers: list[str]) -> list[str]:
    return [
        face
        for number in numbers
        if number[0] not in "+-"
        for face in ([number] if number == "10" else number)
    ]


def _extras(dice: dict[str, list[str]]) -> str:
    signed = [number for numbers in dice.values() for number in numbers if number[0] in "+-"]
    modifier = (signed or dice.get("modifier", []))[:1]
    damage = _d6(dice.get("damage", []))
    return "".join(
        f" modifier {int(each)}" for each in modifier if each != "?"
    ) + f" damage {' '.join(damage)}" * bool(damage)


def _outcome(clause: Clause, roll: list[str]) -> str:
    if roll and "?" not in roll:
        return ""
    if clause.says(Kind.RESULT, "hit", "down", *HARMS):
        return " hit"
    return " miss" * clause.says(Kind.RESULT, "miss")


def _burst(man: Man, target: Man, clause: Clause, dice: dict[str, list[str]]) -> str:
    roll, ammo = _d6(dice["roll"]), _d6(dice["ammo"])
    if not ammo and len(roll) == 2 * _BURST:
        roll, ammo = roll[:_BURST], roll[_BURST:]
    jam = " failed" * (not ammo and bool(roll) and clause.says(Kind.RESULT, "jam"))
    dice_said = f"roll {' '.join(roll) or '?'} ammo {' '.join(ammo) or '?'}"
    rest = f"{dice_said}{_extras(dice)}{_outcome(clause, roll)}{jam}"
    return f"{spell(man.name)} burst {spell(target.name)} {rest}"


def _shots(clause: Clause, weapon: str, victims: int) -> list[Clause]:
    """A clause for each die, with the results that follow it."""
    shots: list[list[Token]] = [[]]
    under, rolled = "roll", 0
    # In "wounded de1 (1, 4, 5)" the harm is not the first die's.
    ahead = list(takewhile(lambda token: token.kind is not Kind.NUMBER, clause.tokens))
    harm = [
        token
        for token in ahead
        if token.means(Kind.RESULT, "hit", *HARMS) and not clause.says(Kind.RESULT, "miss")
    ]
    for token in (*(each for each in clause.tokens if each not in harm), *harm):
        if token.means(Kind.MARK, "ammo", "modifier", "damage", "roll"):
            under = token.value
        elif token.kind is Kind.NUMBER and token.value[0] not in "+-":
            if (
                under == "roll"
                and rolled == 1
                and weapon in _WITH_AMMO
                and clause.times == 1
                and not clause.says(Kind.MARK, "ammo")
            ):
                shots[-1].append(Token(Kind.MARK, "ammo"))
            elif under == "roll":
                shots += [[]] * bool(rolled)
                rolled += 1
            under = "roll"
        shots[-1].append(token)
    count = max([victims, clause.times, *(token.count for token in clause.tokens if token.word == "shots")])
    if rolled > 1 and not any(token.kind is Kind.RESULT for shot in shots[:-1] for token in shot):
        _deal_results(shots)
    return [Clause(clause.subjects, head=shot) for shot in [*[[]] * (count - len(shots)), *shots]]


def _deal_results(shots: list[list[Token]]) -> None:
    """ "5 and 2, wounded": the harm was done by the best die, and a second harm by the last."""
    results = [token for token in shots[-1] if token.kind is Kind.RESULT]
    # Nobody fires on at a man who has fallen: in "out (hors de combat)" one thing is said twice.
    if len(results) == len(shots) and not any(each.value in ("out", "dead") for each in results[:-1]):
        takers = shots
    else:
        takers = [
            max(reversed(shots), key=lambda shot: [t.value for t in shot if t.kind is Kind.NUMBER][:1])
        ] * len(results)
    for result, shot in zip(results, takers, strict=True):
        if shot is not shots[-1]:
            shots[-1].remove(result)
            shot.append(result)


def _shot(man: Man, target: Man, weapon: str, shot: Clause) -> str:
    dice = shot.dice("ammo", "modifier", "damage")
    roll, ammo = _d6(dice["roll"]), _d6(dice["ammo"]) or ["?"] * (weapon in _WITH_AMMO)
    choice = f" with {weapon}" * (man.firearms != [weapon]) + " alone" * shot.says(Kind.MARK, "alone")
    rest = f"roll {' '.join(roll) or '?'}" + "".join(f" ammo {face}" for face in ammo[:1])
    rest += _extras(dice) + _outcome(shot, roll)
    return f"{spell(man.name)} fire {spell(target.name)}{choice} {rest}"


def throw(table: Game, man: Man, clause: Clause) -> Iterator[Reading]:
    position, name = table.position, spell(man.name)
    launched = (
        clause.act == "launch"
        or clause.says(Kind.ACT, "launch")
        or clause.says(Kind.THING, "launcher", "rifle")
        or clause.act == "shoot"
    ) and not clause.has_word("hand")
    before = next((at for at, t in enumerate(clause.tokens) if t.means(Kind.RESULT, "lands", "miss")), None)
    aims = [t.value for t in clause.tokens[:before] if t.kind is Kind.PLACE and t.preposition != "from"]
    landed = (
        [t.value for t in clause.tokens[before:] if t.kind is Kind.PLACE] if before is not None else aims[1:]
    )
    victims = [
        position.man(t.value) for t in clause.objects() if t.kind is Kind.PIECE and t.value != man.name
    ]
    aim = next(iter(aims or [each.area for each in victims] or landed), "")
    if not aim:
        return
    if clause.act == "throwback" or (clause.says(Kind.MARK, "back") and position.grenades and not man.pins):
        yield harms(table, (f"{name} throwback {aim}",), clause, _alone_in(position, aim))
        return
    dice = clause.dice("ammo", "damage")
    roll, ammo = _d6(dice["roll"]), _d6(dice["ammo"])
    rest = f"roll {next(iter(roll), '?')}" + f" ammo {next(iter(ammo or roll[1:]), '?')}" * launched
    rest += f" lands {landed[0]}" if landed and landed[0] != aim else ""
    # "2 (W)" may be the way that it went.
    clause = replace(clause, tail=[t for t in clause.tail if t.word != "w" or clause.says(Kind.PIECE)])
    line = f"{name} {'launch' if launched else 'throw'} {aim} {rest}{_extras(dice)}"
    yield harms(table, (line,), clause, victims[0] if victims else _alone_in(position, (landed or [aim])[0]))


def _alone_in(position: TrenchesPosition, area: str) -> Man | None:
    men = position.men_in(area)
    return men[0] if len(men) == 1 else None


def fight(table: Game, man: Man, clause: Clause) -> Iterator[Reading]:
    position = table.position
    near = [
        each for each in position.men.values() if each.side != man.side and distance(each.area, man.area) <= 1
    ]
    # "7 vs 3", or "8 and 6 to his 3"
    against = "vs" if clause.says(Kind.PREPOSITION, "vs") else "to"
    his, theirs = clause.dice(against).values()
    if not his and theirs:
        # "fr1 vs de1: 7 vs 3"
        after = [token for token in clause.tokens if token.kind is Kind.NUMBER or token.value == against]
        split = max(at for at, token in enumerate(after) if token.value == against)
        his = [token.value for token in after[:split] if token.kind is Kind.NUMBER]
        theirs = theirs[len(his) :]
    if not (his and theirs):
        faces = his or theirs
        split = 2 if len(faces) > 3 - man.wounded else 1
        his, theirs = faces[:split], faces[split:]
    for other in targets(table, man, clause) or near:
        rolls = f"roll {' '.join(his) or '?'} vs {' '.join(theirs) or '?'}"
        line = f"{spell(man.name)} fight {spell(other.name)} {rolls}"
        if his and theirs:
            yield harms(table, (line,), clause, None)
            continue
        losers = [
            each.whom.value if each.whom and each.whom.kind is Kind.PIECE else other.name
            for each in clause.outcomes()
            if each.result.value in HARMS
        ]
        yield harms(table, (line + f" hit {spell(losers[0])}" if losers else line,), clause, other)
