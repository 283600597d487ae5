"""Every line of play, a file for each."""

from adjudicator.titles.sabotage.verbs.action import Action
from adjudicator.titles.sabotage.verbs.arrive import Arrive
from adjudicator.titles.sabotage.verbs.barricade import Barricade
from adjudicator.titles.sabotage.verbs.blow import Blow
from adjudicator.titles.sabotage.verbs.bombard import Bombard
from adjudicator.titles.sabotage.verbs.check import StealthCheck
from adjudicator.titles.sabotage.verbs.cut import Cut
from adjudicator.titles.sabotage.verbs.detonate import Detonate
from adjudicator.titles.sabotage.verbs.dismantle import Dismantle
from adjudicator.titles.sabotage.verbs.drive import Drive
from adjudicator.titles.sabotage.verbs.drop import Drop
from adjudicator.titles.sabotage.verbs.enemies_move import EnemiesMove
from adjudicator.titles.sabotage.verbs.enemy_move import EnemyMove
from adjudicator.titles.sabotage.verbs.enemy_shoot import EnemiesShoot, EnemyShoot
from adjudicator.titles.sabotage.verbs.event import Event
from adjudicator.titles.sabotage.verbs.exit import Exit
from adjudicator.titles.sabotage.verbs.explode import Explode
from adjudicator.titles.sabotage.verbs.give import Give
from adjudicator.titles.sabotage.verbs.heal import Heal
from adjudicator.titles.sabotage.verbs.knife import Knife
from adjudicator.titles.sabotage.verbs.loot import Loot
from adjudicator.titles.sabotage.verbs.markers import (
    End,
    Finish,
    ForgottenArrivals,
    Movement,
    Reinforcements,
    Shooting,
    Turn,
)
from adjudicator.titles.sabotage.verbs.move import Move, Sneak
from adjudicator.titles.sabotage.verbs.plant import Plant
from adjudicator.titles.sabotage.verbs.save import Save
from adjudicator.titles.sabotage.verbs.shoot import Shoot
from adjudicator.titles.sabotage.verbs.silence import Silence
from adjudicator.titles.sabotage.verbs.take import Take
from adjudicator.titles.sabotage.verbs.throw import Throw
from adjudicator.titles.sabotage.verbs.unlock import Unlock
from adjudicator.titles.sabotage.verbs.use import Use
from adjudicator.titles.sabotage.verbs.wear import Wear

COMMANDO_VERBS: tuple[type[Action], ...] = (
    Move,
    Sneak,
    Exit,
    StealthCheck,
    Knife,
    Shoot,
    Throw,
    Bombard,
    Plant,
    Detonate,
    Cut,
    Drive,
    Blow,
    Take,
    Drop,
    Give,
    Heal,
    Wear,
    Unlock,
    Barricade,
    Use,
    Silence,
    Save,
)
ENEMY_VERBS = (EnemyMove, EnemyShoot, Explode)
# In the order in which a turn calls for them.
TABLE_VERBS = (
    Event,
    Reinforcements,
    Movement,
    Shooting,
    End,
    Turn,
    Arrive,
    ForgottenArrivals,
    EnemiesMove,
    EnemiesShoot,
    Loot,
    Dismantle,
    Finish,
)
