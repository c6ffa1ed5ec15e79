"""Whatever is offered without a warning harms no ally, heals no enemy, loses no long task, and does something."""

import copy
from collections import Counter
from random import Random

import pytest

from counterturn_domain.counter_actions.pool import Task
from counterturn_domain.engine import events as ev
from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.abilities.outlines import definition, outline_of
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.conditions import Condition
from counterturn_domain.engine.model.effects import Cancel, Change
from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.scene import Scene
from counterturn_domain.readying.readied import Readied
from counterturn_projections.offers.seat_offer import rulings
from counterturn_server.systems import SYSTEMS
from tests.support.random_play import Players, random_fight

FIGHTS, COMMANDS = 8, 45
TOLD_BY_THE_GM = {"talk", "heave", "take_out", "custom", "end_turn"}
"""These change nothing, and their labels promise nothing."""
DEFENSES = ("dodge", "parry")
"""What follows one of these is the attack's doing."""
BOOKKEEPING = {"free_actions", "swung", "spell_cast", "engaged", "last_aim", "follow_up"}


def unwarned_filling(players, by, option, pick):
    """The step, with a `pick` among the unwarned choices of each required field. None if a field has none."""
    step, given = copy.deepcopy(option.step), {}
    for field in option.fields:
        if field.optional or (field.only_if and given.get(field.only_if[0]) != field.only_if[1]):
            continue
        assert field.deliberate or not field.choices or field.choices[0].warning is None
        safe = [choice.value for choice in field.choices if choice.warning is None]
        if field.choices and not safe:
            return None
        outer, _, name = field.name.rpartition(".")
        value = copy.deepcopy(pick(safe) if safe else players._value(by, field))
        if safe and field.kind == "targets":
            value = [value]
        given[field.name] = (step[outer] if outer else step)[name] = value
    return step


def asks_the_gm(event):
    """Whether an ability leaves what it does to the GM."""
    return isinstance(event, ev.Prompted) and event.waiting.kind == "ask_gm"


def alters_what_it_answers(fight, step):
    """Whether a step is a reaction that changes or cancels something, which shows only in that thing's events."""
    effects = definition(fight.state.content, step.key).effects if isinstance(step, Invoke) else ()
    return fight.waiting is not None and any(isinstance(effect, Change | Cancel) for effect in effects)


def rests_on_a_secret(fight, act):
    """Whether an area holds an enemy of whom the side cannot tell if it is affected. A warning would give that away."""
    area = outline_of(fight.state.content, act.step.key).area if isinstance(act.step, Invoke) else None
    if area is None:
        return False
    scene = Scene.of(fight.system, fight.state, act.who, act.how)
    me, fits = scene.me, Evaluator(fight.system, scene.state, Context(me=act.who)).fits
    inside = scene.state.space.inside(area, me, me.at)
    return any(one.side != me.side and fits(area.affects, one.id) is None for one in inside)


def played_out(fight, by, step):
    """The events that a step brings about by itself, when everybody who is asked passes."""
    branch = fight.branch()
    events = list(branch.take(branch.command(by, step)))
    while branch.waiting:
        events += branch.take(branch.command(branch.waiting[0], {"do": "pass"}))
    act = next(event for event in events if isinstance(event, ev.Declared))
    causes = {act.cause if act.step.secret else act.id}
    for event in events:
        if isinstance(event, ev.Declared) and event.cause in causes and event.step.do() in DEFENSES:
            causes.add(event.id)
    return act, [event for event in events if event.cause in causes or asks_the_gm(event)]


def has_an_effect(fight, event):
    match event:
        case ev.Healed():
            return event.amount > 0
        case ev.Harmed():
            return not fight.state.fighters[event.who].down or fight.waiting is not None
        case ev.Judged():
            return event.outcome not in ("hit", "critical")
        case ev.Marked(mark=mark) | ev.Unmarked(mark=mark):
            tag = type(mark).__struct_config__.tag
            return mark.deed == "disengage" if tag == "did" else tag not in BOOKKEEPING
        case ev.ItemSet():
            return not event.gone
        case ev.GaugeChanged():
            return event.gauge == "movement"
        case ev.Rolled():
            return event.purpose == "check"
    return isinstance(event, ev.Moved | ev.DoorSet | ev.Fizzled | ev.LootSet)


def check(fight, by, step):
    act, events = played_out(fight, by, step)
    me, do = fight.state.fighters[act.who], act.step.do()
    seen = known(fight.state, me.side).fighters
    allies = {who for who, one in seen.items() if one.side == me.side}
    escaping = "escape" in step.values() or step.get("name") == "cut_free"
    for event in events:
        match event:
            case ev.Judged(outcome="resisted" | "failed") | ev.Harmed():
                assert event.who not in allies
            case ev.Judged(target=target) if event.outcome not in ("bumped", "spotted") and not escaping:
                assert target not in allies
            case ev.Healed():
                assert event.who in allies or event.who not in seen
            case ev.Marked(mark=Condition(name="helpless" | "grappled")):
                assert event.who not in allies
            case ev.Marked(mark=Readied() as readied):
                scene = Scene.of(fight.system, fight.state, me.id, "readied")
                if readied.awaits_target(scene):
                    assert readied.action.harms(scene)
                    assert readied.when.who not in allies
                    assert readied.when.who != "anyone" or allies == {me.id}
    if task := me.mark(Task):
        assert not any(
            isinstance(event, ev.Lapsed) and event.rule == task.stake(fight.state).rule.id for event in events
        )
    aimed_by_hand = "at" in step or "at" in step.get("then", {})
    if not (do in TOLD_BY_THE_GM or "text" in step or aimed_by_hand or alters_what_it_answers(fight, act.step)):
        did_something = any(has_an_effect(fight, event) or asks_the_gm(event) for event in events)
        assert did_something or rests_on_a_secret(fight, act)


def offered(fight):
    """With whom to send each as: the options of whoever may declare, and the GM's for aiming readied actions."""
    for menu in fight.offer().menus:
        if menu.by != "gm" and fight.state.phase == "fighting":
            yield from (
                (menu.by, option)
                for option in menu.options
                if not option.refused and option.step["do"] not in (*DEFENSES, "pass", "enter_dice")
            )
    for one in fight.state.fighters.values() if not fight.waiting else ():
        if one.mark(Readied):
            forms = rulings(fight.system, fight.table, one.id)
            yield from (("gm", option) for option in forms if option.step["do"] == "trigger" and option.fields)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_what_carries_no_warning_is_safe_and_does_something(rules):
    checked, warned = Counter(), Counter()
    for seed in range(3 * FIGHTS):
        if seed >= FIGHTS and checked["Fire the readied action"]:
            break
        fight = random_fight(rules, seed)
        players, random = Players(fight, seed, meddling=0.03), Random(seed)
        for _ in range(COMMANDS):
            if not checked["Fire the readied action"]:
                del players.seen["ready"]  # What counts as untried is taken at the first chance.
            players.take_one()
            for by, option in offered(fight):
                pick = random.choice([lambda safe: safe[0], random.choice])
                step = None if option.warning else unwarned_filling(players, by, option, pick)
                warned[option.step["do"]] += step is None
                if step is not None and (checked[option.label] < 10 or random.random() < 0.15):
                    checked[option.label] += 1
                    try:
                        check(fight, by, step)
                    except AssertionError as error:
                        error.add_note(f"{step} by {by}, at entry {fight.table.n} of random_fight({rules!r}, {seed})")
                        raise
    assert checked.total() > 500
    assert all((checked["Fire the readied action"], warned["attack"], warned["use"]))


@pytest.mark.parametrize("rules", SYSTEMS)
def test_no_warning_or_order_of_choices_rests_on_an_enemys_wounds(rules):
    fight = random_fight(rules, 1)
    players, compared = Players(fight, 1, meddling=0), 0
    for _ in range(80):
        players.take_one()
        if fight.waiting or fight.turn is None:
            continue
        other, side = fight.branch(), fight.state.fighters[fight.turn].side
        for one in fight.state.fighters.values():
            if one.side != side and not one.down:
                gauge = [name for name in one.gauges if name == "health" or name.startswith("hp.")][-1]
                other.gm.set(one.id, gauge=gauge, to=1)
        assert other.options(fight.turn) == fight.options(fight.turn)
        compared += 1
    assert compared > 20
