"""The `counter-actions` system, put together from its parts."""

from counterturn_domain.counter_actions.cards import ActionCards
from counterturn_domain.counter_actions.content import Content, HouseRules, Sheet
from counterturn_domain.counter_actions.economy import ActionEconomy
from counterturn_domain.counter_actions.health import ActionHealth
from counterturn_domain.counter_actions.moving import ActionMovement
from counterturn_domain.counter_actions.sheets import ActionChecks, ActionSheets
from counterturn_domain.counter_actions.strike import ActionAttacks
from counterturn_domain.engine.system import System


class CounterActions(System):
    """The `counter-actions` game."""

    name = "counter-actions"
    follows = "Essence & Energy"
    includes = ("counterturn_domain.readying",)
    sheet = Sheet
    content = Content
    house_rules = HouseRules
    sheets = ActionSheets()
    economy = ActionEconomy()
    movement = ActionMovement()
    health = ActionHealth()
    checks = ActionChecks()
    attacks = ActionAttacks()
    cards = ActionCards()
    conditions = ("prone", "grappled", "helpless", "poisoned", "surprised", "feinted", "defensive_stance")
    stances = ("defensive_stance",)
    lasting_conditions = ("poisoned",)
