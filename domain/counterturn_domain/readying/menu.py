"""The forms for readying. Each repeats the fields of the trigger, so the rarer actions share forms."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import cast, get_args

from msgspec.structs import replace

from counterturn_domain.engine.checked_forms import warned_targets
from counterturn_domain.engine.declarations import Cost, Declaration, filled
from counterturn_domain.engine.forms import Form, FormField, with_warnings
from counterturn_domain.engine.mechanics.custom_actions import Custom
from counterturn_domain.engine.play import first
from counterturn_domain.engine.rule import Impossible
from counterturn_domain.engine.scene import Scene
from counterturn_domain.readying.awaited import HAPPENS, Awaited, AwaitedKind

_ANY_TRIGGER = Awaited("appears")
_CLOSE = 10
"""An action of no more reach would seldom touch somebody who has only come into sight."""


def readying_forms(later: Scene, ready: Callable[[Awaited, Declaration], Declaration]) -> Iterator[Form]:
    """A form for all that can be readied. `later` is the scene in which it would be done."""
    whoever, whoever_harmed = _who_fields(later)
    lapse = "Lapses when this round ends" if later.state.house_rules.readied_until == "round_end" else None
    alone = not later.targets().choices
    for form, what in _actions(later):
        action = _action(form)
        if harms := action.harms(later):
            trigger, own = (whoever_harmed, *_WHAT_HAPPENS[(action.reach(later) or 0) <= _CLOSE]), form.fields
        else:
            trigger = (whoever, *_WHAT_HAPPENS[False])
            own = tuple([_as_things_stand(later, action, field) for field in form.fields])
        fields = (*what, *trigger, *[_readied_field(field, harms) for field in own])
        note = "At whoever sets it off" if harms and alone else None
        yield Form(ready(_ANY_TRIGGER, action), f"Ready: {form.label}", fields, form.warning, note=note or lapse)


def _action(form: Form) -> Declaration:
    return cast("Declaration", form.step)


def _actions(later: Scene) -> Iterator[tuple[Form, tuple[FormField, ...]]]:
    """Each action's own form, or one that stands for several, with the field that chooses among those.

    Only what can be readied now is listed. The first attack has a form of its own, and so has whatever else is aimed
    and has a purpose, such as a move or a spell. The rest goes together with all that has the same price and fields.
    """
    economy, leading = later.system.economy, later.state.content.sentences.leading_groups
    alike: defaultdict[tuple[str | None, bool, tuple[FormField, ...]], list[Form]] = defaultdict(list)
    complete: list[Form] = []
    every = [form for kind in later.system.readiable if kind.on_turn for form in kind.forms(later)]
    for place, form in enumerate(sorted(every, key=lambda form: _action(form).group != "Attack")):
        action = _action(form)
        if (cost := _cost_if_readiable(later, action)) is None:
            continue
        if action.group in leading or (form.fields and action.purposes and (action.group != "Attack" or not place)):
            yield form, ()
            continue
        price = economy.price_tag(later, cost)
        if spelled := _spelled_out(form):
            complete += [
                Form(step, f"{label} ({price})" if price else label, (), form.warning) for step, label in spelled
            ]
        else:
            alike[price, action.harms(later), form.fields].append(form)
    for forms in alike.values():
        if len(forms) == 1:
            yield forms[0], ()
        else:
            label = ", ".join(form.label for form in forms[:3]) + ", …" * (len(forms) > 3)
            yield replace(forms[0], label=label, warning=None), (_choice_among(forms),)
    if complete:  # Each choice names its own price, so the form's step is one that has none.
        yield Form(Custom(""), "Another action"), (replace(_choice_among(complete), deliberate=True),)


def _cost_if_readiable(later: Scene, action: Declaration) -> Cost | None:
    economy = later.system.economy
    try:
        if first(action.objections(later)):
            return None
        cost = action.cost(later)
    except Impossible:
        return None
    return None if economy.why_not_set_aside(cost) or first(economy.cost_objections(later, action, cost)) else cost


def _spelled_out(form: Form) -> list[tuple[Declaration, str]]:
    """Each way of filling a form in, with its label, if that takes no more than one choice. Otherwise none."""
    match [field for field in form.fields if not (field.optional and field.kind == "text")]:
        case []:
            return [(_action(form), form.label)]
        case [FormField(kind="choice", tried=False) as only]:
            return [(filled(_action(form), only.name, value), f"{form.label}: {name}") for value, name in only.choices]
    return []


def _choice_among(forms: list[Form]) -> FormField:
    field = FormField("then", "What", "choice", tuple([(form.step, form.label) for form in forms]))
    return with_warnings(field, {form.step: form.warning for form in forms if form.warning})


def _what_happens(at_close_quarters: bool) -> tuple[FormField, ...]:
    kinds = sorted(get_args(AwaitedKind), key=lambda kind: not (at_close_quarters and kind == "in_reach"))
    return (
        FormField("when.kind", "Does this", "choice", tuple((kind, HAPPENS[kind]) for kind in kinds)),
        FormField("when.tiles", "Tiles", "tiles", only_if=("when.kind", "enters")),
        FormField("when.text", "What to wait for", "text", only_if=("when.kind", "other")),
    )


_WHAT_HAPPENS = {close: _what_happens(at_close_quarters=close) for close in (False, True)}


def _who_fields(scene: Scene) -> tuple[FormField, FormField]:
    """Who is to set it off: for any action, and for one that harms."""
    others = [one for one in scene.state.fighters.values() if one.id != scene.me.id]
    choices = (("enemies", "an enemy"), ("anyone", "anyone"), *[(one.id, one.name) for one in others])
    field, allies = (
        FormField("when.who", "When", "choice", choices),
        [one.id for one in others if one.side == scene.me.side],
    )
    risky: list[object] = ["anyone", *allies] if allies else []
    return field, with_warnings(field, dict.fromkeys(risky, "With no target named, it may hit an ally."))


def _as_things_stand(scene: Scene, action: Declaration, field: FormField) -> FormField:
    """A target that is chosen now gets the warning that it would have now."""
    return warned_targets(scene, action, field) if field.kind == "target" else field


def _readied_field(field: FormField, harms: bool) -> FormField:
    """Harm may be left to fall on whoever sets it off. For anything else, the target is chosen now."""
    only_if = field.only_if and (f"then.{field.only_if[0]}", field.only_if[1])
    field = replace(field, name=f"then.{field.name}", only_if=only_if)
    if field.kind not in ("target", "tile"):
        return field
    if not harms:
        return replace(field, tried=False, deliberate=field.kind == "target" or len(field.choices) != 1)
    if_empty = "Whoever sets it off" if field.kind == "target" else "On whoever sets it off"
    return replace(field, tried=False, optional=True, if_empty=if_empty)
