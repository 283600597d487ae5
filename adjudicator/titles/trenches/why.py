"""The words in which players ask why. `adjudicator.analysis.why_phrases` says what each table holds."""

from domain.titles.trenches.facts import FightFought, GrenadeThrown, HitTaken, ManMoved, ShotFired
from domain.titles.trenches.position import TrenchesPosition

STATES = {
    "{it} dead": "die, dying, dead, death, kill",
    "{it} dead | {it} out": "eliminate, remove, fall, fell, gone, casualty",
    "not {it} dead | {it} out": "survive, survival, save, spare, still there, still here, still in play",
    "not {it} dead": "alive, live",
    "{it} out": "out, hors de combat, out of action, take out, taken out, took out, knock out",
    "{it} wounded": "wound, hurt, injure",
    "{it} unhurt": "unhurt, unharmed, unwounded, unscathed",
    "{it} exited": "exit, escape, get out, got out, get away, got away, leave map, left map",
    "{it} jammed": "jam, gun jam, weapon jam",
    "{it} empty": "empty, gun empty, weapon empty, out of ammo, out of ammunition, run out of ammo, "
    "ran out of ammo",
    "{it} primed": "prime, pull pin",
}
BOARD = {
    "gas at {place}": "gas, gas drift, gas move",
    "not gas at {place}": "gas gone, gas clear, gas disappear",
    "wire at {place}": "wire",
    "grenade at {place}": "grenade, grenade land",
    "flare lit": "flare, flare lit, flare burn",
    "score {position.score}": "score, points",
    "result attacker": "attacker win, attacker won, allies win, allies won, french win, french won, "
    "defender lose, defender lost, germans lose, germans lost",
    "result defender": "defender win, defender won, germans win, germans won, attacker lose, attacker lost, "
    "allies lose, allies lost, french lose, french lost",
    "result draw": "draw, drawn, tie",
    "result attacker | result defender": "win, won, lose, lost, loss",
}
DEEDS = {
    "move": {
        "words": "move, go, went, advance, walk, run, ran, flee, fled",
        "opposite": "stay, stay put, stand still, stood still",
        "done": "moved",
        "facts": (ManMoved,),
        "subjects": ("at:",),
        "rule": "move.adjacent",
        "line": "{it} move {place}",
    },
    "fire": {
        "words": "fire, shoot, shot, burst",
        "done": "fired",
        "facts": (ShotFired,),
        "subjects": ("deed:",),
        "rule": "fire.table",
        "line": "{it} fire {other}",
    },
    "throw": {
        "words": "throw, threw, thrown, launch, throw grenade, threw grenade",
        "done": "threw",
        "facts": (GrenadeThrown,),
        "subjects": ("deed:",),
        "rule": "grenade.throw",
        "line": "{it} throw {place}",
    },
    "fight": {
        "words": "fight, fought",
        "done": "fought",
        "facts": (FightFought,),
        "subjects": ("deed:",),
        "rule": "melee.dice",
        "line": "{it} fight {other}",
    },
    "hit": {
        "words": "hit",
        "opposite": "miss",
        "done": "hit",
        "facts": (HitTaken,),
        "subjects": ("hits:",),
        "rule": "fire.table",
        "suffered": True,
    },
}
TOPICS = {
    "the gas": ("gas, gas cloud, cloud, fumes, gassed", "gas."),
    "a mask": ("mask, gas mask", ""),
    "a grenade": ("grenade, blast", "grenade. launcher."),
    "a shot": (
        "bullet, gunfire, the shot, his shot, that shot, the burst, his burst",
        "fire. mp18. chauchat.",
    ),
    "the spread": ("spread", "trenchgun."),
    "a fight": ("the fight, his fight, melee, hand to hand", "melee."),
    "an obstacle": ("wire, trunk, obstacle", "map.obstacles"),
}
TRAITS = {
    "man": "man, soldier, guy",
    "french": "french, frenchman",
    "american": "american",
    "german": "german",
    "raider": "raider",
    "officer": "officer",
    "veteran": "veteran",
    "machinegun": "machine gunner, machinegunner, gunner",
}


def traits(position: TrenchesPosition, name: str) -> set[str]:
    man = position.man(name)
    return {"man", man.nation, man.rank, man.area, *man.items}
