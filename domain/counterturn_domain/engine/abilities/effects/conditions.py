"""The effects `apply`, `lift` and `zone`, and the check that ends a condition as a turn ends (G13)."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import aim_of, center_of
from counterturn_domain.engine.abilities.effects.durations import begin_lasting
from counterturn_domain.engine.abilities.effects.frames import EffectFrame, roll_amount
from counterturn_domain.engine.abilities.effects.running import run_effects
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import DefinedReactions, Reaction
from counterturn_domain.engine.interrupts.triggers import Observable, TurnEnding
from counterturn_domain.engine.mechanics.consequences import new_condition, put_on
from counterturn_domain.engine.mechanics.zones import end_zone, lay_zone
from counterturn_domain.engine.model import effects
from counterturn_domain.engine.model.bearing import condition_of, label_of, words_for
from counterturn_domain.engine.model.conditions import Condition, can_hold
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import Apply, Area, Check, Effect, Lift
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Encounter, Zone
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.system import System

_ONE_TILE = Area("square", 5)


class ApplyCondition(EffectFrame, tag="apply_condition"):
    """Puts a condition on one creature."""

    does = Apply

    effect: Apply

    def carry_out(self, play: Play, context: Context) -> Frames:
        effect, owner = self.effect, play[self.who]
        if effect.held and not can_hold(play.state, owner, play[self.on], effect.reach):
            return ()
        running = _running(play.state, context)
        written = running is None or bool(running.effects)
        if written and effect.condition == "hidden":
            play.flag(self.on, "hidden", True)
            return ()
        repeat = effect.repeat
        if repeat:
            repeat = replace(repeat, difficulty=roll_amount(play, context, repeat.difficulty, "difficulty"))
        until, limits = begin_lasting(play, effect, context, self.on)
        mark = replace(
            new_condition(play, self.on, effect.condition, context.owner, until), limits=limits, repeat=repeat
        )
        if written:  # A system's shorthand records no source.
            mark = replace(
                mark, source=context.owner, holder=self.who if effect.held else mark.holder, reach=effect.reach
            )
        put_on(play, self.on, mark)
        return ()


class LiftCondition(EffectFrame, tag="lift_condition"):
    """Ends the conditions that were put on one creature, and the zones under it or in the area, by id or tag."""

    does = Lift
    needs_target = False

    effect: Lift

    def carry_out(self, play: Play, context: Context) -> Frames:
        state, one, word = play.state, play[self.on], self.effect.condition or self.effect.tag
        aimed = self.effect.to != "target" or self.on in context.targets
        marks = [mark for mark in one.all(Condition) if aimed and word in words_for(state.content, mark.name)]
        if context.ability == ("conditions", word):  # Its own repeated check ends only what that was made against.
            play.unmark(one.id, *[mark for mark in marks if mark.repeat and mark.source == context.source])
            return ()
        play.unmark(one.id, *(_oldest(state, marks, self.effect.stacks) if self.effect.stacks else marks))
        if aimed and word == "hidden":
            play.flag(one.id, "hidden", False)
        tiles = set(one.tiles if aimed else ())
        if state.zones and (area := _area_of(self.effect, _running(state, context))):
            tiles.update(state.space.tiles_of(area, center_of(state, context), aim_of(state, context)))
        for zone in state.zones:
            if word in words_for(state.content, zone.condition) and not (zone.fixed or tiles.isdisjoint(zone.tiles)):
                end_zone(play, zone)
        return ()


class MakeZone(EffectFrame, tag="make_zone"):
    """Lays a zone on the effect's area, or else on the ability's, or else on one tile."""

    does = effects.Zone
    for_each = False

    effect: effects.Zone

    def carry_out(self, play: Play, context: Context) -> Frames:
        state, effect, owner = play.state, self.effect, play[self.who]
        running, to = _running(state, context), effect.to
        area = effect.area or _area_of(effect, running) or _ONE_TILE
        at = aim_of(state, context) if to == "target" or isinstance(to, Area) else play[self.on].at
        if tiles := tuple(state.space.tiles_of(area, center_of(state, context), at)):
            until, limits = begin_lasting(play, effect, context, owner.id)
            affects = area.affects or (running.affects if running and not effect.area else None)
            secret = condition_of(state.content, effect.condition).secret
            side = None if context.trap else owner.side
            lay_zone(
                play, Zone(play.next_id, effect.condition, tiles, context.owner, side, affects, secret, until, limits)
            )
        return ()


def _oldest(state: Encounter, marks: list[Condition], stacks: int) -> list[Condition]:
    """The marks that must go for so many stacks to end. Those beyond a condition's most go too, or they would count."""
    counting: list[Condition] = []
    spare: list[Condition] = []
    for mark in reversed(marks):
        full = sum(it.name == mark.name for it in counting) >= condition_of(state.content, mark.name).stacks
        (spare if full else counting).append(mark)
    return spare + counting[-stacks:]


def _area_of(effect: Effect, running: Ability | None) -> Area | None:
    """The area that an effect goes `to`, which is the ability's own unless it says otherwise."""
    if isinstance(effect.to, Area):
        return effect.to
    area = running.area if running and effect.to == "target" else None
    return Area("burst", area) if isinstance(area, int) else area


def _running(state: Encounter, context: Context) -> Ability | None:
    """The definition whose effects these are, as it is written."""
    section, key = context.ability or ("", "")
    content = state.content
    return {"spells": content.spells, "abilities": content.abilities, "items": content.items}.get(section, {}).get(key)


class RepeatChecks(DefinedReactions, tag="repeat_checks"):
    """Has a combatant whose turn ends check against each condition that allows it, once for each source."""

    timing = "last"

    @classmethod
    def awaits(cls, state: Encounter, trigger: type[Observable]) -> bool:
        everybody = state.fighters.values() if issubclass(TurnEnding, trigger) else ()
        return any(mark.repeat for one in everybody for mark in one.marks if isinstance(mark, Condition))

    @classmethod
    def all_set_off(cls, system: System, state: Encounter, trigger: Observable) -> list[Reaction]:
        repeats = isinstance(trigger, TurnEnding) and any(mark.repeat for mark in trigger.actor.all(Condition))
        return [cls(who=trigger.actor.id)] if repeats else []

    def run(self, play: Play) -> Frames:
        one, content = play[self.who], play.state.content
        due = {(mark.name, mark.source): mark.repeat for mark in one.all(Condition) if mark.repeat and not one.down}
        frames: Frames = ()
        for (name, source), repeat in due.items():
            tags, lift = tuple(dict.fromkeys(words_for(content, name))), Lift(condition=name, to="me")
            check = Check(using=repeat.using, difficulty=repeat.difficulty, to="me", tags=tags, passed=(lift,))
            context = Context(me=one.id, source=source, ability=("conditions", name), name=label_of(content, name))
            frames = [*frames, *run_effects((check,), context)]
        return frames
