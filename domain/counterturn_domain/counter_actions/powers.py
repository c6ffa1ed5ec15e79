"""Declaring a spell or an ability, on a turn, readied, or as a counter action (C25, C33, C34)."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Self

from msgspec.structs import replace

from counterturn_domain.counter_actions.area_centers import centers, nobody_to_catch, warning_at
from counterturn_domain.counter_actions.content import Power, content, sheet
from counterturn_domain.counter_actions.counters import EnemyCounterChance
from counterturn_domain.counter_actions.pool import ActionCost, LongTask, Task, has_mastery
from counterturn_domain.counter_actions.power_effects import Channeling, PowerEffect
from counterturn_domain.counter_actions.rulebook import C8, C25, C33
from counterturn_domain.engine.declarations import Aimed, Cost, Declaration
from counterturn_domain.engine.forms import Form, FormField, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import reactions
from counterturn_domain.engine.interrupts.triggers import Declaring, Stepped
from counterturn_domain.engine.mechanics.healing import nothing_to_heal
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.hints import Hint, Purpose, average, odds
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.readying.awaited import Awaited
from counterturn_domain.values import Word


class SpellCast(Mark, tag="spell_cast"):
    """Counts one spell that its bearer has cast this turn (C33)."""


class UsePower(LongTask, Aimed, kw_only=True):
    """What casting a spell and using an ability have in common (C33)."""

    rule = C33
    group = "Spells and abilities"
    purposes = ("attack", "heal")
    readiable = True
    is_spell: ClassVar[bool]

    at: Tile | None = None

    @property
    def key(self) -> str:
        raise NotImplementedError

    @classmethod
    def named(cls, key: str) -> Self:
        raise NotImplementedError

    @classmethod
    def definitions(cls, state: Encounter) -> Mapping[str, Power]:
        return content(state).spells if cls.is_spell else content(state).abilities

    @classmethod
    def learned(cls, one: Combatant) -> tuple[str, ...]:
        return sheet(one).spells if cls.is_spell else sheet(one).abilities

    def power(self, scene: Scene) -> Power:
        if self.key not in self.learned(scene.me):
            raise C33.rules_out(f"{scene.me.name} knows no such {'spell' if self.is_spell else 'ability'}")
        return self.definitions(scene.state)[self.key]

    def progress(self, scene: Scene) -> Task | None:
        task = scene.me.mark(Channeling)
        return task if task and (task.what, task.is_spell) == (self.key, self.is_spell) else None

    def turns_left(self, scene: Scene) -> int:
        """How many turns it still takes, this one included."""
        task = self.progress(scene)
        return (self.power(scene).rounds or 1) - (task.done if task else 0)

    def spares_counters(self, scene: Scene) -> bool:
        return has_mastery(scene.me, "counter")

    def aimed_at(self, scene: Scene, trigger: Combatant) -> Self:
        return self if self.at else super().aimed_at(scene, trigger)

    def fizzles_if_down(self, scene: Scene) -> str | None:
        power = self.power(scene)
        return None if power.heal or power.area is not None else self.target

    def reveals(self, scene: Scene) -> bool:
        return self.is_spell or self.power(scene).harmful

    def tags(self, scene: Scene) -> tuple[str, ...]:
        power = self.power(scene)
        attacks = self.turns_left(scene) <= 1 and bool(power.damage) and power.area is None
        return ("attack",) * attacks + ("spell",) * self.is_spell

    def harms(self, scene: Scene) -> bool:
        return self.power(scene).harmful

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        power = self.power(scene)
        if power.area is not None:
            return warning_at(scene, power, self._center(scene))
        adds_condition = power.condition is not None and not has(target, power.condition)
        if power.heal:
            return None if adds_condition else nothing_to_heal(scene.system, target)
        if power.condition and not (power.damage or adds_condition):
            return f"{target.name} is {humanize(power.condition)} already."
        return super().warning_for(scene, target) if power.harmful else None

    def cost(self, scene: Scene) -> Cost:
        power = self.power(scene)
        return ActionCost(full_turn=True) if power.rounds else Cost(power.actions)

    def objections(self, scene: Scene) -> Objections:
        me, power = scene.me, self.power(scene)
        if scene.question is not None and power.counter not in scene.asked(CounterAction).kinds:
            raise C25.rules_out(f"{power.name.capitalize()} is no counter to that")
        if self.progress(scene) is None and me.gauges["essence"] < power.essence:
            yield C33.forbids(f"That costs {power.essence} essence, and {me.name} has {me.gauges['essence']}")
        if self.is_spell and scene.how == "turn" and (cast := len(me.all(SpellCast))):
            if power.rounds or power.actions > 1:
                yield C33.forbids("After a turn's first spell, only one of 1 action can follow")
            if cast > 1 and not has_mastery(me, "energetically_ready"):
                yield C33.forbids(f"{me.name} has cast two spells this turn")

    def _target(self, scene: Scene) -> Combatant:
        power = self.power(scene)
        if power.damage and power.area is None:
            return scene.victim(self.target)
        return scene.target(self.target or (None if power.harmful else scene.me.id))

    def _center(self, scene: Scene) -> Tile:
        """An area that is aimed at a creature lands on the nearest tile of it that the caster has a line to."""
        if self.at is not None:
            return self.at
        lines = ((scene.state.space.distance(scene.me, tile), tile) for tile in self._target(scene).tiles)
        return min((away, tile) for away, tile in lines if away is not None)[1]

    def reach(self, scene: Scene) -> int:
        return self.power(scene).range

    def aim(self, scene: Scene) -> Objections:
        power = self.power(scene)
        if power.area is None:
            if self.at is not None:
                raise C33.rules_out(f"{power.name.capitalize()} is aimed at a creature, not at a tile")
            yield from scene.beyond(self._target(scene), power.range, power.name, C8)
        elif (away := scene.state.space.distance(scene.me, self._center(scene))) is None:
            raise C33.rules_out(f"{scene.me.name} has no clear line to that tile")
        elif away > power.range:
            yield C8.forbids(f"That tile is {away} ft away, and {power.name} reaches {power.range} ft")

    def perform(self, play: Play, scene: Scene) -> Frames:
        me, power, task = scene.me, self.power(scene), self.progress(scene)
        done, needed = task.done + 1 if task else 1, power.rounds or 1
        if task is None:
            play.spend(me.id, "essence", power.essence)
        if power.rounds:
            until = me.next_turn("turn_end")
            play.replace_mark(me.id, Channeling(self.is_spell, what=self.key, done=done, needed=needed, until=until))
        if self.is_spell and scene.how == "turn":
            play.mark(me.id, SpellCast(until=play.state.this_turn))
        reacting = reactions(play, Declaring(play[me.id], self.tags(scene)))
        if done < needed:
            return reacting
        if power.area is not None:
            return [*reacting, PowerEffect(power, center=self._center(scene), who=me.id)]
        target = self._target(scene)
        return [*reacting, PowerEffect(power, target.id, target_was_down=target.down, who=me.id)]

    def phrase(self, scene: Scene) -> str:
        power = self.definitions(scene.state)[self.key]
        where = f" at {list(self.at)}" if self.at else ""
        if not self.at and self.target not in (None, scene.me.id):
            where = f" {'at' if power.harmful else 'on'} {scene.name(self.target)}"
        doing = "spends the turn on" if power.rounds else "casts" if self.is_spell else "uses"
        return f"{doing} {power.name}{where}"

    def intent(self, state: Encounter) -> str:
        power = self.definitions(state)[self.key]
        where = f" at {list(self.at)}" if self.at else state.naming(self.target, " at" if power.harmful else " on")
        return f"{'cast' if self.is_spell else 'use'} {power.name}{where}"

    def hint(self, scene: Scene) -> Hint | None:
        me, power, task = scene.me, self.power(scene), self.progress(scene)
        if not (power.harmful or power.heal) or (task is None and me.gauges["essence"] < power.essence):
            return None
        # Each turn still to go is a turn in which a wound can undo it.
        turns = self.turns_left(scene)
        chance = odds(sheet(me).skills.get("channeling", 0) - 1, 10) if power.damage and power.area is None else 0.8
        worth = chance * average(power.damage or power.heal) / turns**2
        purpose: Purpose = "heal" if power.heal else "attack"
        limited = power.essence > 0 and task is None
        return Hint(purpose, worth, power.range, power.area, power.condition, limited=limited)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        kinds = scene.question.kinds if isinstance(scene.question, CounterAction) else None
        for key in dict.fromkeys(cls.learned(scene.me)):
            power = cls.definitions(scene.state)[key]
            if (kinds is None or power.counter in kinds) and not (power.rounds and scene.how == "readied"):
                essence = f" ({power.essence} essence)" if power.essence else ""
                step = cls.named(key) if power.area is None else replace(cls.named(key), at=scene.me.at)
                label, turns = f"{power.name.capitalize()}{essence}", power.rounds or 1
                form = step.form(scene, label, turns, _aiming(scene, power))
                yield form.with_warning(_warning(scene, power, lands=step.turns_left(scene) <= 1))


def _aiming(scene: Scene, power: Power) -> FormField:
    if power.area is not None:
        return centers(scene, power)
    targets = scene.targets(helping=not power.harmful)
    enemy = scene.question.enemy if isinstance(scene.question, CounterAction) and power.harmful else None
    if enemy is None:
        return targets
    return replace(targets, choices=tuple(sorted(targets.choices, key=lambda option: option[0] != enemy)))


def _warning(scene: Scene, power: Power, *, lands: bool) -> str | None:
    """What is doubtful about a power, wherever it is aimed."""
    if not (power.harmful or power.heal):
        return f"{power.name.capitalize()} does nothing by the rules, so its effect is for the GM to tell."
    if power.area is None:
        return None
    if scene.how == "readied":
        return f"It will also catch any ally within {power.area} ft of where it lands." if power.harmful else None
    return nobody_to_catch(scene, power) if lands else None


class Cast(UsePower, tag="cast"):
    """Casts a spell."""

    verb = "casts a spell"
    is_spell = True

    spell: Word

    @property
    def key(self) -> str:
        return self.spell

    @classmethod
    def named(cls, key: str) -> Self:
        return cls(key)


class UseAbility(UsePower, tag="ability"):
    """Uses an ability."""

    verb = "uses an ability"
    is_spell = False

    name: Word

    @property
    def key(self) -> str:
        return self.name

    @classmethod
    def named(cls, key: str) -> Self:
        return cls(key)


class CounterAction(EnemyCounterChance, tag="counter_action"):
    """Asks whether to answer an enemy with a spell or an ability that counters what it did (C25)."""

    triggers = (Declaring, Stepped)
    secret = True
    answers = (Cast, UseAbility)

    kinds: tuple[str, ...]

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | None:
        stats = sheet(watcher)
        if watcher.side == trigger.actor.side or not (stats.spells or stats.abilities):
            return None
        powers = [kind.definitions(state)[key] for kind in (Cast, UseAbility) for key in kind.learned(watcher)]
        awaited = dict.fromkeys([power.counter for power in powers if power.counter])
        kinds = tuple([kind for kind in awaited if Awaited(kind).is_met(system, state, watcher, trigger)])
        return cls(trigger.actor.id, kinds, who=watcher.id) if kinds else None

    def completed(self, scene: Scene, answer: Declaration) -> Declaration:
        return answer.aimed_at(scene, scene.target(self.enemy))

    def wording(self, scene: Scene) -> str:
        phrases = {"appears": "comes into sight", "in_reach": "comes within reach", "casts": "casts a spell"}
        return f"{scene.name(self.enemy)} {phrases.get(self.kinds[0], 'attacks')}. {scene.me.name} may counter."
