"""How a form is narrowed to the choices that the rules accept, so that whatever is offered is accepted."""

from typing import cast

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration, exploring_objections, filled, pays, restraints
from counterturn_domain.engine.forms import Form, FormField, fitted, humanize, with_warnings
from counterturn_domain.engine.play import first
from counterturn_domain.engine.rule import Impossible, Objection
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Value

_OF_CREATURES = ("target", "targets")


class CheckedForm(Value):
    """A form once the rules have checked it: narrowed to its legal choices, or with the reason for having none."""

    form: Form
    objection: Objection | None
    cost: Cost | None
    """What is ruled out may have none to speak of: there is no price for a weapon that is not there."""


def check_form(scene: Scene, form: Form) -> CheckedForm:
    """Narrows a form to its legal choices, or says why it has none. However it is then filled in, it is accepted.

    It also adds the warnings: of what the declarer would lose, and of each target on whom it would be wasted.
    """
    step, cost = cast("Declaration", form.step), None
    form = fitted(form, scene.state)
    if (forfeit := scene.system.economy.mark_at_risk(scene, step)) and (stake := forfeit.stake(scene.state)):
        form = form.with_warning(f"{scene.me.name} would lose {stake.what}.")
    try:
        for objection in step.objections(scene):
            return CheckedForm(form, objection, None)
        for objection in restraints(scene, step) if scene.me.marks else ():
            return CheckedForm(form, objection, None)
        for objection in exploring_objections(scene, step) if scene.state.phase == "exploring" else ():
            return CheckedForm(form, objection, None)
        if pays(scene):
            for objection in scene.system.economy.cost_objections(scene, step, cost := step.cost(scene)):
                return CheckedForm(form, objection, cost)
        for field in form.fields:
            if field.tried:
                return CheckedForm(*_narrowed(scene, step, form, field), cost)
        for objection in step.aim(scene):
            return CheckedForm(form, objection, cost)
    except Impossible as impossible:
        return CheckedForm(form, impossible.objection, cost)
    return CheckedForm(form, None, cost)


def _narrowed(scene: Scene, step: Declaration, form: Form, tried: FormField) -> tuple[Form, Objection | None]:
    if not tried.choices:
        return form, step.rule.forbids(f"There is no {humanize(tried.name)} to choose")
    if tried.kind in _OF_CREATURES and (reach := step.reach(scene)) is not None:
        legal = scene.within(tried, reach)
    else:
        aimed = [one for one in tried.choices if aim_objection(scene, filled(step, tried.name, one[0])) is None]
        legal = replace(tried, choices=tuple(aimed))
    if not legal.choices:
        return form, _why_no_choice(scene, step, tried)
    if tried.kind == "path":  # It is chosen from the routes: the one that was tried only proves that there is one.
        legal = replace(tried, choices=())
    elif tried.kind in _OF_CREATURES:
        legal = warned_targets(scene, step, legal)
    place = form.fields.index(tried)
    return replace(form, fields=(*form.fields[:place], legal, *form.fields[place + 1 :])), None


def _why_no_choice(scene: Scene, step: Declaration, tried: FormField) -> Objection | None:
    """What is wrong with the likeliest choice. One who is out of the fight is passed over, unless it is for such."""
    likeliest: object = tried.choices[0][0]
    if tried.kind in _OF_CREATURES:
        listed = scene.listed(tried)
        alike = (one for one in listed if (one.side == scene.me.side) == (listed[0].side == scene.me.side))
        meant = (one.id for one in alike if not ((one.down or one.surrendered) and step.warning_for(scene, one)))
        if (likeliest := next(meant, None)) is None:
            return step.rule.forbids(f"{scene.me.name} has no target for that")
    return aim_objection(scene, filled(step, tried.name, likeliest))


def aim_objection(scene: Scene, step: Declaration) -> Objection | None:
    """The first thing that is wrong with a declaration's aim, whether `aim` yields it or raises it."""
    try:
        return first(step.aim(scene))
    except Impossible as impossible:
        return impossible.objection


def warned_targets(scene: Scene, step: Declaration, targets: FormField) -> FormField:
    """The field with the declaration's own warning on each target that has none yet."""
    warned, warnings = dict(targets.warnings), dict[object, str]()
    for one in scene.listed(targets):
        if one.id not in warned and (warning := step.warning_for(scene, one)):
            warnings[one.id] = warning
    return with_warnings(targets, warnings)
