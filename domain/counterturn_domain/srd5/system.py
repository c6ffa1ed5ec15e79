"""The `srd5` system, put together from its parts."""

from counterturn_domain.engine.system import System
from counterturn_domain.srd5.bestiary.reader import MonsterLists
from counterturn_domain.srd5.cards import ScoreCards
from counterturn_domain.srd5.checks import ScoreChecks
from counterturn_domain.srd5.content import Content, HouseRules, Sheet
from counterturn_domain.srd5.economy import TurnEconomy
from counterturn_domain.srd5.health import HitPoints
from counterturn_domain.srd5.moving import TurnMovement
from counterturn_domain.srd5.sheets import ScoreSheets
from counterturn_domain.srd5.slots import SlotCasting
from counterturn_domain.srd5.strike import ArmorClassAttacks


class Srd5(System):
    """The `srd5` game."""

    name = "srd5"
    follows = "SRD 5.1 (fifth edition)"
    includes = ("counterturn_domain.readying",)
    sheet = Sheet
    content = Content
    house_rules = HouseRules
    sheets = ScoreSheets()
    economy = TurnEconomy()
    movement = TurnMovement()
    cards = ScoreCards()
    health = HitPoints()
    casting = SlotCasting()
    checks = ScoreChecks()
    bestiaries = MonsterLists()
    attacks = ArmorClassAttacks()
    conditions = tuple(ScoreCards.conditions)
