"""The `action-points` system, put together from its parts."""

from collections.abc import Mapping

from counterturn_domain.action_points import special_moves
from counterturn_domain.action_points.body import BodyParts
from counterturn_domain.action_points.content import (
    Content,
    HouseRules,
    Sheet,
)
from counterturn_domain.action_points.economy import PointsEconomy
from counterturn_domain.action_points.moving import PointsMovement
from counterturn_domain.action_points.sheets import PointsChecks, PointsSheets
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.state import Fighter
from counterturn_domain.engine.system import System


class ActionPoints(System):
    name = "action-points"
    includes = ("counterturn_domain.readying",)
    sheet = Sheet
    content = Content
    house_rules = HouseRules
    sheets = PointsSheets()
    economy = PointsEconomy()
    movement = PointsMovement()
    health = BodyParts()
    checks = PointsChecks()
    lasting_conditions = ("poisoned",)
    reports = ("uses",)

    def rest(self, play: Play, resting: list[Fighter], extra_uses: Mapping[str, int] | None) -> None:
        special_moves.rest(play, resting, extra_uses)
