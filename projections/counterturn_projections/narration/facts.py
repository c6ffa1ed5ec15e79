"""Adds to a line what it tells of, as data that a client can draw. It says no more than the listener perceived."""

from contextlib import suppress

from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.abilities.outlines import outline_of
from counterturn_domain.engine.declarations import Aimed, Declaration
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.bearing import label_of
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.effects import Area
from counterturn_domain.engine.model.space import nearest_tile
from counterturn_domain.engine.rule import Impossible
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.strips import Strip, strips_of, tiles_of
from counterturn_projections.narration.listener import Listener
from counterturn_projections.views.open_actions import Chain
from counterturn_projections.wire.story import Deed, Line


def with_facts(line: Line, to: Listener, event: ev.Event, within: Chain) -> Line:
    """The line with its `who`, its `deed` and what goes with that. `within` holds the actions around the event."""
    who = event.subject if to.seen(event.subject) else None
    match event:
        case ev.Declared() if line.act:
            return _action(replace(line, who=who), to, event, within)
        case ev.Judged():
            outcome = to.sentences.outcome(event.outcome)
            by = None if event.who == event.target else who  # A trap's attack is logged as its victim's.
            label, whom = humanize(event.outcome) if outcome.counts_as else "", _seen(to, event.target)
            return replace(line, who=by, deed=outcome.shown_as or outcome.counts_as, whom=whom, label=label)
        case ev.Harmed() | ev.Healed():
            harmed = isinstance(event, ev.Harmed)
            amount = event.amount if to.trusted(event.who) or (harmed and not event.amount) else None
            part = "" if harmed and not event.amount else humanize(event.part or "")
            return replace(line, who=who, deed="harm" if harmed else "heal", amount=amount, part=part)
        case ev.Marked(mark=ConditionMark() as mark) | ev.Unmarked(mark=ConditionMark() as mark):
            deed: Deed = "gain" if isinstance(event, ev.Marked) else "lose"
            return replace(line, who=who, deed=deed, label=label_of(to.after.content, mark.name))
        case ev.FlagSet(flag="down"):
            return replace(line, who=who, deed="fall" if event.to else "rise")
        case ev.Fizzled():
            return replace(line, who=who, deed="fizzle")
        case ev.TrapSprung():
            return replace(line, who=who, deed="trap", label=event.name)
    return replace(line, who=who)


def _seen(to: Listener, *named: str | None) -> tuple[str, ...]:
    return tuple([one.id for who in dict.fromkeys(named) if (one := to.seen(who))])


def _action(line: Line, to: Listener, event: ev.Declared, within: Chain) -> Line:
    step = event.step
    assert isinstance(step, Declaration)
    if "move" in step.purposes:
        return replace(line, deed="move")
    scene = Scene(to.system, to.before, to.before.fighters[event.who], event.how)
    if isinstance(step, Invoke):
        return _ability(line, to, scene, step)
    tags: tuple[str, ...] = ()
    weapon = ""
    with suppress(Impossible):
        tags = step.tags(scene)
        weapon = to.before.name_of(item) if (item := step.wielded(scene)) else ""
    deed: Deed = "defend" if "defend" in step.purposes else "act"
    if "attack" in tags or (not tags and step.purposes == ("attack",)):
        deed = "shoot" if "ranged" in tags else "strike"
    if isinstance(step, Aimed):
        whom = _seen(to, step.target)
    else:  # An answer that names nobody goes against whomever it answers.
        whom = _seen(to, *[one.who for one in within if one.who != event.who][-1:]) if deed != "act" else ()
    return replace(line, deed=deed, whom=whom, label=weapon if weapon in line.text else "")


def _ability(line: Line, to: Listener, scene: Scene, step: Invoke) -> Line:
    """One that is an attack and no spell, such as a bite, is drawn as a blow."""
    outline, label = outline_of(to.before.content, step.key), step.title(to.before)
    if not step.lands(scene):
        return replace(line, deed="act", label=label)
    deed: Deed = "cast"
    if outline.attacks and step.section != "spells" and not outline.area:
        deed = "shoot" if "ranged" in outline.declared_tags else "strike"
    whom = _seen(to, *step.named) if outline.is_aimed else ()
    shape = outline.area or outline.aimed_area
    area = _covered(to, scene.me.id, step, shape) if shape and to.before.has_map else ()
    return replace(line, deed=deed, whom=whom, label=label, area=area)


def _covered(to: Listener, who: str, step: Invoke, area: Area) -> tuple[Strip, ...]:
    """The tiles of an area, on the map that the listener knows. There are none if it is aimed at somebody unseen."""
    state = to.audience.knows(to.before)
    owner, target = state.fighters[who], state.fighters.get(step.named[0]) if step.named else None
    at = owner.at if area.shape == "around" else step.at or (target and nearest_tile(target, owner.at))
    if not at or not state.board.is_floor(at):
        return ()
    tiles = filter(state.board.is_floor, state.space.tiles_of(area, owner, at))
    return strips_of(tiles_of(state.board.plan.width, [(x, y, 1) for x, y in tiles]))
