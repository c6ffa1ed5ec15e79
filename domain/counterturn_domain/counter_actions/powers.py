"""What `counter-actions` adds to using a spell or an ability: limits, long spells and counters (C25, C33, C34)."""

from collections.abc import Collection, Iterable
from typing import Self

from msgspec.structs import asdict, replace

from counterturn_domain.counter_actions.armor import busy_donning
from counterturn_domain.counter_actions.counters import EnemyCounterChance
from counterturn_domain.counter_actions.pool import ActionCost, LongTask, has_mastery
from counterturn_domain.counter_actions.power import Power, power_of
from counterturn_domain.counter_actions.power_effects import Channeling, PowerRelease
from counterturn_domain.counter_actions.rulebook import C1, C8, C25, C33, C35
from counterturn_domain.engine.abilities.casting import declaring
from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.abilities.casting.release import Release
from counterturn_domain.engine.abilities.reacting.chances import AbilityKey, Chance, stems_from_own_use
from counterturn_domain.engine.abilities.reacting.standing_orders import always_used, never, ordered
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import HeldReaction
from counterturn_domain.engine.interrupts.triggers import Declaring, Stepped
from counterturn_domain.engine.model.bearing import abilities_of
from counterturn_domain.engine.model.content_cache import per_combatant
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.occasions import Context, Occasion
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.readying.awaited import Awaited, AwaitedKind


class SpellCast(Mark, tag="spell_cast"):
    """Counts one spell that its bearer has cast this turn (C33)."""


class UsePower(LongTask, Invoke):
    """What casting a spell and using an ability have in common (C33)."""

    rule = C33
    range_rule = C8

    def power(self, scene: Scene) -> Power:
        """The ability as it is written. Raises `Impossible` unless the declarer has it."""
        power = self.outline(scene).written
        assert isinstance(power, Power)
        return power

    def progress(self, scene: Scene) -> Channeling | None:
        task = scene.me.mark(Channeling)
        return task if task and task.key == self.key else None

    def turns_left(self, scene: Scene) -> int:
        """How many turns it still takes, this one included."""
        task = self.progress(scene)
        return (self.power(scene).rounds or 1) - (task.done if task else 0)

    def lands(self, scene: Scene) -> bool:
        return not self.power(scene).rounds or self.turns_left(scene) <= 1

    def paid_rank(self, scene: Scene) -> int | None:
        task = self.progress(scene) if scene.me.marks else None
        return None if task is None else task.rank or self.power(scene).rank

    def spares_counters(self, scene: Scene) -> bool:
        return has_mastery(scene.me, "counter")

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(full_turn=True) if self.power(scene).rounds else super().cost(scene)

    def is_counted(self, scene: Scene) -> bool:
        """A reaction is a counter action if it is paid from the pool."""
        return super().is_counted(scene) or self.cost(scene).pool > 0

    def is_timely(self, scene: Scene) -> bool:
        if isinstance(scene.question, CounterAction):
            return self.power(scene).counter in scene.question.kinds
        return super().is_timely(scene)

    def objections(self, scene: Scene) -> Objections:
        me, power = scene.me, self.power(scene)
        if isinstance(scene.question, CounterAction) and not self.is_timely(scene):
            raise C25.rules_out(f"{power.name.capitalize()} is no counter to that")
        yield from super().objections(scene)
        if power.when and self.cost(scene).pool:
            if scene.state.turn == me.id:
                yield C1.forbids(f"It is {me.name}'s own turn")
            yield from busy_donning(me)
        if self._is_limited(scene) and (cast := len(me.all(SpellCast))):
            if power.rounds or self.cost(scene).pool > 1:
                yield C33.forbids("After a turn's first spell, only one of 1 action can follow")
            if cast > 1 and not has_mastery(me, "energetically_ready"):
                yield C33.forbids(f"{me.name} has cast two spells this turn")

    def _is_limited(self, scene: Scene) -> bool:
        return self.section == "spells" and scene.how == "turn"

    def perform(self, play: Play, scene: Scene) -> Frames:
        me, power, task = scene.me, self.power(scene), self.progress(scene)
        (release,) = super().perform(play, scene)
        assert isinstance(release, PowerRelease)
        if power.rounds:
            raised = release.context.rank if release.context.rank != power.rank else None
            done, until = task.done + 1 if task else 1, me.next_turn("turn_end")
            is_spell, what = self.section == "spells", self.key[1]
            play.replace_mark(
                me.id, Channeling(is_spell, raised, what=what, done=done, needed=power.rounds, until=until)
            )
            early = replace(release, turn="early", tags=release.context.tags)
            release = replace(release, turn="last") if self.lands(scene) else early
        if self._is_limited(scene):
            play.mark(me.id, SpellCast(until=play.state.this_turn))
        return [release]

    def release(self, system: System, state: Encounter, context: Context, *, automatic: bool = False) -> Release:
        plain = super().release(system, state, context, automatic=automatic)
        cited = replace(plain.context, rule=C35.id) if plain.area else plain.context
        return replace(PowerRelease(**asdict(plain)), context=cited)

    def phrase(self, scene: Scene) -> str:
        if power_of(scene.state, self.key).rounds:
            return f"spends the turn on {self.aimed_title(scene.state, scene.me.id)}"
        return super().phrase(scene)

    def hint(self, scene: Scene) -> Hint | None:
        """Each turn still to go is a turn in which a wound can undo it."""
        hint, turns = super().hint(scene), self.turns_left(scene)
        return replace(hint, worth=hint.worth / turns**2) if hint and turns > 1 else hint

    def own_forms(self, scene: Scene) -> Iterable[Form]:
        if not (rounds := self.power(scene).rounds):
            yield from super().own_forms(scene)
        elif scene.how != "readied":
            for form in super().own_forms(scene):
                long = self.form(scene, form.label, rounds)
                yield replace(form, label=long.label, front=long.front, note=long.note)


class Cast(UsePower, declaring.Cast, tag="cast"):
    """Casts a spell."""


class UseAbility(UsePower, declaring.UseAbility, tag="ability"):
    """Uses an ability."""


def _countered(state: Encounter, one: Combatant) -> Collection[AwaitedKind]:
    """What a combatant's powers can be a counter to."""
    powers = [owned.definition for owned in abilities_of(state, one)]
    return dict.fromkeys([power.counter for power in powers if isinstance(power, Power) and power.counter])


_counterers = per_combatant(_countered)


class CounterAction(EnemyCounterChance, Chance, tag="counter_action"):
    """Asks whether to answer an enemy with a spell or an ability that counters what it did (C25)."""

    triggers = (Declaring, Stepped)
    secret = True
    answers = (Cast, UseAbility)

    kinds: tuple[str, ...]
    unwanted: tuple[AbilityKey, ...] = ()
    """The owner's powers whose own standing order is never."""
    in_use: tuple[AbilityKey, ...] = ()
    """Its `own_uses`, which are kept here since an open prompt has no chain."""

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> list[Combatant]:
        return [state.fighters[who] for who in _counterers(state)]

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | None:
        if watcher.side == trigger.actor.side:
            return None
        awaited = _countered(state, watcher)
        kinds = tuple([kind for kind in awaited if Awaited(kind).is_met(system, state, watcher, trigger)])
        return cls(trigger.actor.id, kinds, who=watcher.id) if kinds else None

    @classmethod
    def held_by(cls, state: Encounter, one: Combatant) -> Iterable[HeldReaction]:
        for owned in abilities_of(state, one):
            if isinstance(owned.definition, Power) and owned.definition.counter:
                yield HeldReaction(owned.id, owned.definition.name, cls.kind())

    def reacts_to(self) -> Occasion:
        return Occasion(actor=self.enemy)

    def offers(self, key: AbilityKey, ability: Ability) -> bool:
        """`counter` is no key of the expanded ability, so `UsePower.is_timely` reads that."""
        return ability.when is None

    def objections_to(self, scene: Scene, key: AbilityKey, ability: Ability) -> Objections:
        if key in self.in_use:
            yield stems_from_own_use(scene.me.name)
        if key in self.unwanted:
            yield never(scene.me.name)

    def by_order(self, play: Play, order: str, legal: list[Form]) -> Declaration | None:
        return always_used(play, self.who, legal)

    def run(self, play: Play) -> Frames:
        now = replace(self, unwanted=ordered(play, self.who, "never"), in_use=self.own_uses())
        return EnemyCounterChance.run(now, play)

    def completed(self, scene: Scene, answer: Declaration) -> Declaration:
        return answer.aimed_at(scene, scene.target(self.enemy))

    def wording(self, scene: Scene) -> str:
        phrases = {"appears": "comes into sight", "in_reach": "comes within reach", "casts": "casts a spell"}
        return f"{scene.name(self.enemy)} {phrases.get(self.kinds[0], 'attacks')}. {scene.me.name} may counter."
