"""Builds the menu of what one combatant may declare, from the same definitions that check a declaration."""

from functools import partial
from typing import cast

from msgspec.structs import astuple, replace

from counterturn_domain.engine.checked_forms import CheckedForm, check_form
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.interrupts.prompts import Pass, Question
from counterturn_domain.engine.model.hints import Purpose
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.resolution.declaring import CROWD, declarable_kinds, manner
from counterturn_domain.engine.rule import Impossible
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_projections.offers.form_fields import FormCache, abridged, among_the_nearest, form_cache
from counterturn_projections.wire.options import Hint, Menu, Option

_RANKS = {"Answer": -4, "Attack": -3, "Move": -2}
_RANKS |= {"Items": 1, "Gear": 2, "Ready": 3, "Other": 4, "Turn": 5}
"""A system's own groups come between, its leading ones first."""
_FRONT = -5


def menu(state: Encounter, system: System, who: str, staging_as_gm: bool) -> Menu:
    """All the options of a combatant whose turn or prompt it is, the common ones first."""
    scene = scene_of(system, state, who)
    if state.waiting is not None:
        return answers(scene, who)
    options, cache = [], form_cache(state.board)
    # The GM has such a menu for each of a crowd, so lists of everybody would grow as its square.
    one_of_a_crowd = len(state.fighters) > CROWD and (staging_as_gm or who in state.dormant)
    for kind in declarable_kinds(system, state, scene.me, by_gm=staging_as_gm):
        fitting = scene.in_manner(manner(state, kind))
        for form in kind.forms(fitting):
            checked = check_form(fitting, form)
            if one_of_a_crowd and kind.prepaid:
                checked = replace(checked, form=among_the_nearest(checked.form, fitting.state, fitting.me))
            options.append(option_of(fitting, cache, checked))
    return Menu(who, None, tuple(sorted(options, key=partial(_rank, system))))


def answers(scene: Scene, by: str) -> Menu:
    """The menu of answers to the scene's question."""
    question, cache = scene.asked(Question), form_cache(scene.state.board)
    return Menu(by, question.kind(), tuple(option_of(scene, cache, checked) for checked in question.forms(scene)))


def scene_of(system: System, state: Encounter, who: str) -> Scene:
    """The scene for the combatant who may declare now: on its turn, or at its prompt."""
    if state.waiting is None:
        return Scene.of(system, state, who, "turn")
    return Scene.of(system, state, state.waiting.question.who, "answer", state.waiting.question)


def options_for(scene: Scene, purpose: Purpose) -> list[Option]:
    """The options of a menu that have this purpose. That is much quicker than building the whole menu."""
    asked = type(scene.asked(Question)) if scene.question else None
    cache = form_cache(scene.state.board)
    options = [
        _option(scene, cache, check_form(scene, form), hint)
        for kind in _kinds_for(scene.system, asked, purpose)
        for form in kind.forms(scene)
        if (hint := _hint(scene, form)) and hint.purpose == purpose
    ]
    return sorted(options, key=partial(_rank, scene.system))


def _kinds_for(system: System, asked: type[Question] | None, purpose: Purpose) -> list[type[Declaration]]:
    kinds: list[type[Declaration]] = [*asked.answers, Pass] if asked else system.on_turn
    return [kind for kind in kinds if purpose in kind.purposes]


def group_rank(system: System, group: str) -> int:
    """Where a group stands in a menu. The lowest comes first."""
    return _RANKS.get(group, -1 if group in system.content.sentences.leading_groups else 0)


def _rank(system: System, option: Option) -> int:
    return _FRONT if option.front else group_rank(system, option.group)


def option_of(scene: Scene, cache: FormCache, checked: CheckedForm) -> Option:
    """A checked form as a client gets it."""
    hint = _hint(scene, checked.form, checked.cost)
    if scene.question is None and (form := abridged(checked.form)) is not checked.form:
        checked = replace(checked, form=form)
    return _option(scene, cache, checked, hint)


def _hint(scene: Scene, form: Form, cost: Cost | None = None) -> Hint | None:
    step = cast("Declaration", form.step)
    try:
        if not step.purposes or (hint := step.hint(scene)) is None:
            return None
        cost = cost or step.cost(scene)
    except Impossible:
        return None
    economy = scene.system.economy
    drain = economy.drain(scene, cost)
    others = {gauge: due for gauge, due in drain.items() if due and gauge != economy.pool} if len(drain) > 1 else {}
    return Hint(*astuple(hint), drain.get(economy.pool, 0), others)  # type: ignore[call-arg]


def _option(scene: Scene, cache: FormCache, checked: CheckedForm, hint: Hint | None) -> Option:
    form, objection = checked.form, checked.objection
    step = cast("Declaration", form.step)
    return Option(
        form.label,
        cache.step_of(form),
        "Answer" if scene.question else step.group,
        step.rule.id,
        scene.system.economy.price_tag(scene, checked.cost) if checked.cost else None,
        cache.fields_of(form, refused=objection is not None),
        objection.text if objection else None,
        hint,
        form.warning,
        form.front and objection is None,
        None if objection else form.note,
        around=form.around,
    )
