"""What a seat may do now, from the same definitions that check it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from hashlib import sha256
from itertools import starmap
from operator import attrgetter
from typing import Any, cast

from msgspec.structs import astuple, replace

from counterturn_domain.engine.declarations import Cost, Declaration, Vetted, vet
from counterturn_domain.engine.floor import has_the_floor, manner, timely
from counterturn_domain.engine.forms import Blank, Form, choice, flag, spoken
from counterturn_domain.engine.hints import Purpose
from counterturn_domain.engine.prompts import Pass, Question
from counterturn_domain.engine.rule import Impossible
from counterturn_domain.engine.rulings.course import Allow, Pause, Start
from counterturn_domain.engine.rulings.rewinds import Undo
from counterturn_domain.engine.rulings.ruling import Bench, Ruling
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.slips import slipped
from counterturn_domain.engine.state import Encounter
from counterturn_domain.engine.steps import Step
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Seat, Table
from counterturn_domain.engine.table_commands import GiveOrder
from counterturn_domain.recall import recalled
from counterturn_projections.foresight import also_asked
from counterturn_projections.plain import plain
from counterturn_projections.wire.messages import Card, Offer
from counterturn_projections.wire.options import Choice, Field, Hint, Menu, Option

_RANKS = {"Answer": -4, "Attack": -3, "Move": -2, "Spells and abilities": -1}
_RANKS |= {"Items": 1, "Gear": 2, "Ready": 3, "Other": 4, "Turn": 5}
"""A system's own groups come between."""


def offer(system: System, table: Table, seat: Seat) -> Offer:
    state, gm = table.encounter, seat.role == "gm"
    candidates = [*state.fighters, "gm"] if gm else () if table.paused else seat.combatants
    menus = [_menu(system, table, seat, who) for who in candidates if has_the_floor(table, who)]
    if gm:
        bench = Bench(system, table)
        at_hand: list[type[Ruling]] = [Start, Undo, Allow, *[Pause] * table.paused]
        menus.append(Menu("gm", None, tuple(_ruling(form) for kind in at_hand for form in kind.forms(bench))))
    slip = table.last_deed if slipped(table, seat) else None
    return Offer(table.cue if menus else None, tuple(menus), slip, _card(system, table) if gm else None)


def rulings(system: System, table: Table, target: str | None) -> tuple[Option, ...]:
    bench, state = Bench(system, table), table.encounter
    ended = state.phase == "ended"
    kinds = [kind for kind in system.steps.values() if issubclass(kind, Ruling) and (kind.after_the_end or not ended)]
    if target is None:
        options = [_ruling(form) for kind in kinds for form in kind.forms(bench)]
        options += [_option(form, "Standing orders") for form in _side_orders(bench)]
    else:
        one = state.fighters.get(target)
        options = [_ruling(form) for kind in kinds for form in (kind.forms_on(bench, one) if one else ())]
    groups = list(dict.fromkeys(option.group for option in options))
    return tuple(sorted(options, key=lambda option: groups.index(option.group)))


def scene_of(system: System, state: Encounter, who: str) -> Scene:
    """Of whoever has the floor."""
    if state.waiting is None:
        return Scene.of(system, state, who, "turn")
    return Scene.of(system, state, state.waiting.question.who, "answer", state.waiting.question)


def options_for(scene: Scene, purpose: Purpose) -> list[Option]:
    """The part of a menu that has this purpose, for much less than the whole."""
    asked = type(scene.asked(Question)) if scene.question else None
    options = [
        _hinted(scene, vet(scene, form), hint)
        for kind in _serving(scene.system, asked, purpose)
        for form in kind.forms(scene)
        if (hint := _hint(scene, form)) and hint.purpose == purpose
    ]
    return sorted(options, key=_rank)


@cache
def _serving(system: System, asked: type[Question] | None, purpose: Purpose) -> list[type[Declaration]]:
    kinds: list[type[Declaration]] = [*asked.answers, Pass] if asked else system.on_turn
    return [kind for kind in kinds if purpose in kind.purposes]


def _side_orders(bench: Bench) -> Iterator[Form]:
    if sides := list(dict.fromkeys(one.side for one in bench.state.fighters.values())):
        for prompt, answers in bench.system.orders.items():
            blanks = (
                choice("side", "Side", sides),
                choice("answer", "Answer", answers),
                flag("this_round", "This round only"),
            )
            yield Form(GiveOrder(prompt, ""), f"A whole side's order: {spoken(prompt)}", blanks)


def _menu(system: System, table: Table, seat: Seat, who: str) -> Menu:
    state = table.encounter
    return _menu_in(state, system, who, state.phase == "staging" and seat.role == "gm")


@recalled(1 << 8)
def _menu_in(state: Encounter, system: System, who: str, staging_as_gm: bool) -> Menu:
    """The GM and the player have the same, and chat leaves it as it is."""
    scene = scene_of(system, state, who)
    if state.waiting is not None:
        return _answers(scene, who)
    options = []
    for kind in timely(system, state, scene.me, by_gm=staging_as_gm):
        fitting = scene.in_manner(manner(state, kind))
        options += [_declaration(fitting, vet(fitting, form)) for form in kind.forms(fitting)]
    return Menu(who, None, tuple(sorted(options, key=_rank)))


def _answers(scene: Scene, by: str) -> Menu:
    question = scene.asked(Question)
    return Menu(by, question.kind(), tuple(_declaration(scene, vetted) for vetted in question.forms(scene)))


def _card(system: System, table: Table) -> Card | None:
    state = table.encounter
    waiting = state.waiting
    if waiting is None or waiting.on == "gm" or table.has_a_player(waiting.on):
        return None
    if type(asked := waiting.stack[0]) is not type(waiting.question):  # Real dice, within some other stage.
        return None
    later = (_answers(Scene.of(system, state, one.who, "answer", one), one.who) for one in also_asked(system, table))
    return Card(sha256(repr(replace(asked, who="")).encode()).hexdigest()[:16], tuple(later))


def _rank(option: Option) -> int:
    return _RANKS.get(option.group, 0)


def _declaration(scene: Scene, vetted: Vetted) -> Option:
    return _hinted(scene, vetted, _hint(scene, vetted.form, vetted.cost))


def _hint(scene: Scene, form: Form, cost: Cost | None = None) -> Hint | None:
    step = cast("Declaration", form.step)
    try:
        if not step.purposes or (hint := step.hint(scene)) is None:
            return None
        cost = cost or step.cost(scene)
    except Impossible:
        return None
    points = scene.system.full_pool(scene.me) if cost.full_turn else scene.system.due(scene, cost)
    return Hint(*astuple(hint), points)  # type: ignore[call-arg]


def _hinted(scene: Scene, vetted: Vetted, hint: Hint | None) -> Option:
    form, objection = vetted.form, vetted.objection
    step = cast("Declaration", form.step)
    return Option(
        form.label,
        _step(form),
        "Answer" if scene.question else step.group,
        step.rule.id,
        scene.system.price_tag(scene, vetted.cost) if vetted.cost else None,
        tuple(filter(None, map(_refused_field if objection else _field, form.blanks))),
        objection.text if objection else None,
        hint,
    )


def _ruling(form: Form) -> Option:
    assert isinstance(form.step, Ruling)
    return _option(form, form.step.group)


def _option(form: Form, group: str) -> Option:
    fields = tuple(filter(None, map(_field, form.blanks)))
    return Option(form.label, _without(form.step, *map(_name, form.blanks)), group, fields=fields)


def _step(form: Form) -> dict[str, Any]:
    return _usual_step(form.step, *map(_name, form.blanks))


def _without(step: Step, *blanks: str) -> dict[str, Any]:
    """Without the stand-ins for its blanks."""
    fields: dict[str, Any] = plain(step)
    for blank in blanks:
        outer, _, name = blank.rpartition(".")
        (fields[outer] if outer else fields).pop(name, None)
    return fields


_usual_step = lru_cache(maxsize=1 << 12)(_without)
_name = attrgetter("name")


@lru_cache(maxsize=1 << 11)
def _field(blank: Blank) -> Field | None:
    if blank.kind == "target" and blank.optional and not blank.choices:
        return None
    choices = tuple(starmap(_choice, blank.choices))
    limits = blank.optional, blank.least, blank.most, blank.sides, blank.only_if
    return Field(blank.name, blank.label, blank.kind, choices, *limits)


def _refused_field(blank: Blank) -> Field | None:
    """What is refused keeps its blanks, so that it can be sent all the same, for the GM to allow. Any tile will do."""
    return _field(replace(blank, choices=()) if blank.kind in ("tile", "path") else blank)


@lru_cache(maxsize=1 << 14, typed=True)
def _choice(value: object, label: str) -> Choice:
    return Choice(plain(value), label)
