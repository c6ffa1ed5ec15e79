"""What a seat may do now, from the same definitions that check it."""

from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from typing import Any

from msgspec.structs import astuple, replace

from counterturn_domain.engine.declarations import Declaration, Scene, vet
from counterturn_domain.engine.floor import has_the_floor, manner, untimely
from counterturn_domain.engine.forms import Blank, Form, choice, flag, spoken
from counterturn_domain.engine.hints import Purpose
from counterturn_domain.engine.play import first
from counterturn_domain.engine.prompts import Pass, Question
from counterturn_domain.engine.rule import Impossible, Objection
from counterturn_domain.engine.rulings.course import Allow, Pause, Start
from counterturn_domain.engine.rulings.rewinds import Undo
from counterturn_domain.engine.rulings.ruling import Bench, Ruling
from counterturn_domain.engine.slips import slipped
from counterturn_domain.engine.state import Encounter
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Seat, Table
from counterturn_domain.engine.table_commands import GiveOrder
from counterturn_projections.foresight import also_asked
from counterturn_projections.plain import plain
from counterturn_projections.wire.messages import Card, Offer
from counterturn_projections.wire.options import Choice, Field, Hint, Menu, Option

_FIRST_GROUPS = ("Answer", "Attack", "Move", "Spells and abilities")
_LAST_GROUPS = ("Items", "Gear", "Ready", "Other", "Turn")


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
        _hinted(scene, *vet(scene, form), hint)
        for kind in _serving(scene.system, asked, purpose)
        for form in kind.forms(scene)
        if (hint := _hint(scene, form)) and hint.purpose == purpose
    ]
    return sorted(options, key=_rank)


@cache
def _serving(system: System, asked: type[Question] | None, purpose: Purpose) -> list[type[Declaration]]:
    on_turn = [kind for kind in system.declarations if kind.on_turn]
    kinds: list[type[Declaration]] = [*asked.answers, Pass] if asked else on_turn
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
    if state.waiting is not None:
        return _answers(scene_of(system, state, who), who)
    return Menu(who, None, tuple(sorted(_turn_options(system, table, seat, who), key=_rank)))


def _answers(scene: Scene, by: str) -> Menu:
    question = scene.asked(Question)
    return Menu(by, question.kind(), tuple(_declaration(scene, *vetted) for vetted in question.forms(scene)))


def _card(system: System, table: Table) -> Card | None:
    state = table.encounter
    waiting = state.waiting
    if waiting is None or waiting.on == "gm" or table.has_a_player(waiting.on):
        return None
    if type(asked := waiting.stack[0]) is not type(waiting.question):  # Real dice, within some other stage.
        return None
    later = (_answers(Scene.of(system, state, one.who, "answer", one), one.who) for one in also_asked(system, table))
    return Card(sha256(repr(replace(asked, who="")).encode()).hexdigest()[:16], tuple(later))


def _turn_options(system: System, table: Table, seat: Seat, who: str) -> Iterator[Option]:
    on_turn = Scene.of(system, table.encounter, who, "turn")
    for kind in system.declarations:
        scene = Scene(system, on_turn.state, on_turn.me, manner(table.encounter, kind))
        if first(untimely(table, seat, scene, kind)) is None:
            yield from (_declaration(scene, *vet(scene, form)) for form in kind.forms(scene))


def _rank(option: Option) -> int:
    if option.group in _FIRST_GROUPS:
        return _FIRST_GROUPS.index(option.group) - len(_FIRST_GROUPS)
    return _LAST_GROUPS.index(option.group) + 1 if option.group in _LAST_GROUPS else 0


def _declaration(scene: Scene, form: Form, objection: Objection | None) -> Option:
    return _hinted(scene, form, objection, _hint(scene, form))


def _hint(scene: Scene, form: Form) -> Hint | None:
    step = form.step
    assert isinstance(step, Declaration)
    try:
        if (hint := step.hint(scene)) is None:
            return None
        cost = step.cost(scene)
    except Impossible:
        return None
    points = scene.system.full_pool(scene.me) if cost.full_turn else scene.system.due(scene, cost)
    return Hint(*astuple(hint), points)  # type: ignore[call-arg]


def _hinted(scene: Scene, form: Form, objection: Objection | None, hint: Hint | None) -> Option:
    step = form.step
    assert isinstance(step, Declaration)
    group = "Answer" if scene.question else step.group
    # What is ruled out may have no cost to speak of: there is no price for a weapon that is not there.
    priced = scene.how != "staging" and (objection is None or first(step.objections(scene)) is None)
    cost = scene.system.price_tag(scene, step.cost(scene)) if priced else None
    if objection is not None:
        # It keeps its blanks, so that it can be sent all the same, for the GM to allow. Any tile may be asked for.
        blanks = (replace(one, choices=()) if one.kind in ("tile", "path") else one for one in form.blanks)
        return Option(form.label, _step(form), group, step.rule.id, cost, _fields(blanks), objection.text, hint)
    return Option(form.label, _step(form), group, step.rule.id, cost, _fields(form.blanks), hint=hint)


def _ruling(form: Form) -> Option:
    assert isinstance(form.step, Ruling)
    return _option(form, form.step.group)


def _option(form: Form, group: str) -> Option:
    return Option(form.label, _step(form), group, fields=_fields(form.blanks))


def _step(form: Form) -> dict[str, Any]:
    """Without the stand-ins for its blanks."""
    step: dict[str, Any] = plain(form.step)
    for blank in form.blanks:
        outer, _, name = blank.name.rpartition(".")
        (step[outer] if outer else step).pop(name, None)
    return step


def _fields(blanks: Iterable[Blank]) -> tuple[Field, ...]:
    return tuple(
        Field(
            blank.name,
            blank.label,
            blank.kind,
            tuple(Choice(value if isinstance(value, str) else plain(value), label) for value, label in blank.choices),
            blank.optional,
            blank.least,
            blank.most,
            blank.sides,
            blank.only_if,
        )
        for blank in blanks
        if blank.choices or not (blank.optional and blank.kind == "target")
    )
