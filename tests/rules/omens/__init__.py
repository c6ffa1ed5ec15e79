"""A rule system for tests, which asks and rolls dice at every point that can be interrupted."""

from collections.abc import Mapping

from counterturn_domain.dice import parse
from counterturn_domain.engine.declarations import Aimed, Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.interrupts import triggers
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.interrupts.reactions import Reaction, reactions
from counterturn_domain.engine.mechanics.damage import deal_damage, heal
from counterturn_domain.engine.mechanics.movement import Leaving, Walk
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.mechanics.turns import DelayedEffect
from counterturn_domain.engine.model import content
from counterturn_domain.engine.rule import Rule
from counterturn_domain.engine.system import System
from counterturn_domain.engine.system_parts.economy import Economy
from counterturn_domain.engine.system_parts.health import Health

O1 = Rule("O1", "ours", "Omens", "At the moment that your sheet names, you may pray for 1d6 favor.")
O2 = Rule("O2", "ours", "Jabs", "You may jab an enemy who steps away from you.")
D6 = parse("1d6")


class Sheet(content.Sheet, kw_only=True):
    heeds: str = ""
    """The name of the trigger at which it is asked to pray."""
    dice_in: str = ""
    """The hook in which it rolls for favor, unasked."""


class Content(content.Content, kw_only=True):
    sheets: Mapping[str, Sheet] = {}


def gain_favor(play, who):
    play.set(who, "favor", play[who].gauges.get("favor", 0) + roll(play, who, "favor", D6).total)


class Move(Walk, tag="move"):
    rule = O2


class Hit(Aimed, tag="hit"):
    rule = O1
    verb = "hits"

    amount: int

    def cost(self, scene):
        return Cost(1)

    def perform(self, play, scene):
        deal_damage(play, self.target, (O1.term("the hit", self.amount),), source=scene.me.id)
        return ()


class Candle(DelayedEffect, tag="candle"):
    def expire(self, play, who):
        if play[who].sheet.dice_in == "expire":
            gain_favor(play, who)
        if play[who].sheet.heeds == "expire":
            play.schedule(Omen(who=who))


class Light(Declaration, tag="light"):
    rule = O1
    verb = "lights a candle"

    def perform(self, play, scene):
        play.mark(scene.me.id, Candle(until=play.state.this_turn))
        return ()


class Pray(Declaration, tag="pray"):
    rule = O1
    verb = "prays"
    on_turn = False

    healing: int = 0

    def cost(self, scene):
        return Cost(gauges={"prayers": 1})

    def perform(self, play, scene):
        if self.healing:
            heal(play, scene.me.id, self.healing)
        return [Favor(who=scene.me.id)]

    @classmethod
    def forms(cls, scene):
        yield Form(cls(), "Pray")


class Favor(Frame, tag="favor"):
    def run(self, play):
        gain_favor(play, self.who)
        return ()


class Omen(Question, Reaction, tag="omen"):
    triggers = (triggers.Trigger,)
    secret = True
    answers = (Pray,)
    while_down = True

    @classmethod
    def set_off(cls, system, state, watcher, trigger):
        heeded = watcher.id == trigger.actor.id and watcher.sheet.heeds == type(trigger).__name__
        return cls(who=watcher.id) if heeded else None

    def wording(self, scene):
        return "An omen!"


class Jab(Reaction, tag="jab"):
    triggers = (Leaving,)
    timing = "automatic"

    target: str

    @classmethod
    def set_off(cls, system, state, watcher, trigger):
        if watcher.side == trigger.actor.side or not state.space.adjacent(watcher, trigger.actor):
            return O2.forbids(f"{trigger.actor.name} was no adjacent enemy")
        return cls(trigger.actor.id, who=watcher.id)

    def run(self, play):
        deal_damage(play, self.target, (O2.term("the jab", 1),), source=self.who)
        return ()


class Snare(Reaction, tag="snare"):
    """Whoever steps into tile (4, 1) is hurt by each enemy that is down."""

    triggers = (triggers.Stepped,)
    timing = "automatic"

    target: str

    @classmethod
    def set_off(cls, system, state, watcher, trigger):
        snared = watcher.down and watcher.side != trigger.actor.side and trigger.actor.at == (4, 1)
        return cls(trigger.actor.id, who=watcher.id) if snared else None

    def run(self, play):
        deal_damage(play, self.target, (O2.term("the snare", 1),), source=self.who)
        return ()


class Tolling(triggers.Trigger):
    """A trigger of the game's own."""


class Toll(Declaration, tag="toll"):
    rule = O1
    verb = "tolls a bell"

    def perform(self, play, scene):
        return reactions(play, Tolling(play[scene.me.id]))


class Doubt(Reaction, tag="doubt"):
    """It never comes, and its objection tells all that it was given."""

    triggers = (triggers.TookDamage, triggers.WentDown, triggers.TurnStarting, Tolling)

    @classmethod
    def set_off(cls, system, state, watcher, trigger):
        if watcher.sheet.heeds != f"doubt {type(trigger).__name__}":
            return None
        return O1.forbids(f"{trigger.actor.name} had {trigger.actor.gauges.get('health', '?')} health")


class OmenEconomy(Economy):
    def on_turn_start(self, play, who):
        super().on_turn_start(play, who)
        if play[who].sheet.dice_in == "on_turn_start":
            gain_favor(play, who)

    def on_round_start(self, play, who):
        if play[who].sheet.dice_in == "on_round_start" and play.state.round > 1:
            gain_favor(play, who)


class OmenHealth(Health):
    def apply_damage(self, play, who, amount, terms, part):
        super().apply_damage(play, who, amount, terms, part)
        if play[who].sheet.dice_in == "apply_damage":
            gain_favor(play, who)


class Omens(System):
    name = "omens"
    sheet = Sheet
    content = Content
    economy = OmenEconomy({"actions": 2, "prayers": 2})
    health = OmenHealth(5)
