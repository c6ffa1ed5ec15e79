"""The `action-points` system, put together from its parts."""

from counterturn_domain.action_points.ability_attacks import PointsAttacks
from counterturn_domain.action_points.body import BodyParts
from counterturn_domain.action_points.cards import PointsCards
from counterturn_domain.action_points.content import (
    Content,
    HouseRules,
    Sheet,
)
from counterturn_domain.action_points.economy import PointsEconomy
from counterturn_domain.action_points.moving import PointsMovement
from counterturn_domain.action_points.sheets import PointsChecks, PointsSheets
from counterturn_domain.engine.system import System


class ActionPoints(System):
    """The `action-points` game."""

    name = "action-points"
    follows = "Kronorus"
    includes = ("counterturn_domain.readying",)
    sheet = Sheet
    content = Content
    house_rules = HouseRules
    sheets = PointsSheets()
    economy = PointsEconomy()
    movement = PointsMovement()
    health = BodyParts()
    checks = PointsChecks()
    attacks = PointsAttacks()
    cards = PointsCards()
    conditions = ("prone", "grappled", "helpless", "poisoned", "surprised")
    lasting_conditions = ("poisoned",)
