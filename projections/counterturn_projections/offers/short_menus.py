"""Builds the part of a turn's menu that a screen shows unasked. The rest is not worked out."""

from counterturn_domain.engine.checked_forms import CheckedForm, check_form
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.resolution.declaring import declarable_kinds
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_projections.offers.form_fields import form_cache
from counterturn_projections.offers.menus import group_rank, option_of
from counterturn_projections.wire.options import Menu, Option

WHOLE_GROUPS = 2
"""The first groups, which are the attacks and the moves, come whole, since a tap on the map can mean any of theirs."""
GROUPS_SHOWN = 4
"""This many groups have a button each."""


def short_menu(state: Encounter, system: System, who: str) -> Menu:
    """Some options of a combatant's whole menu, in the same order, for its turn or while exploring.

    They are the first groups whole, a button for each of the next, the kinds that are `at_hand`, and whatever a refused
    one of these `needs` to be done first.
    """
    scene = Scene.of(system, state, who, "turn")
    kinds = declarable_kinds(system, state, scene.me, by_gm=False)
    picker = _Picker(scene)
    for kind in sorted(kinds, key=lambda kind: group_rank(system, kind.group)):
        picker.pick_from(kind)
    return Menu(who, None, tuple(sorted(picker.options, key=lambda option: not option.front)), more=bool(kinds))


class _Picker:
    """A picker goes through a menu's kinds in order, and checks only the forms that it may keep."""

    def __init__(self, scene: Scene) -> None:
        self.options: list[Option] = []
        self._scene, self._cache = scene, form_cache(scene.state.board)
        self._groups: list[str] = []
        self._lacking_a_button: set[str] = set()
        self._needs: set[str] = set()

    def pick_from(self, kind: type[Declaration]) -> None:
        scene, group = self._scene, kind.group
        is_first = len(self._groups) < WHOLE_GROUPS or group in self._groups[:WHOLE_GROUPS]
        if is_first or (self._needs and not self._needs.isdisjoint(kind.purposes)):
            for form in kind.forms(scene):
                self._keep(check_form(scene, form))
            return
        at_hand = list(kind.forms_at_hand(scene)) if kind.at_hand else []
        for form in kind.forms(scene) if self._wants_a_button(group) else ():
            checked = check_form(scene, form)
            if form in at_hand:
                at_hand.remove(form)
                self._keep(checked)
            elif group not in self._groups or _is_worth_a_button(checked):
                self._keep(checked)  # A group's first holds its place, so that no later group's button moves up.
            if not self._wants_a_button(group):
                break
        for form in at_hand:
            self._keep(check_form(scene, form))

    def _wants_a_button(self, group: str) -> bool:
        return group in self._lacking_a_button if group in self._groups else len(self._groups) < GROUPS_SHOWN

    def _keep(self, checked: CheckedForm) -> None:
        option = option_of(self._scene, self._cache, checked)
        self.options.append(option)
        if option.hint and option.hint.needs:
            self._needs.add(option.hint.needs)
        if option.front:
            return
        if option.group not in self._groups and len(self._groups) < GROUPS_SHOWN:
            self._groups.append(option.group)
            self._lacking_a_button.add(option.group)
        if option.group in self._lacking_a_button and _is_worth_a_button(checked):
            self._lacking_a_button.remove(option.group)


def _is_worth_a_button(checked: CheckedForm) -> bool:
    """Whether it is allowed, and does not begin with choices that are all probably mistakes."""
    if checked.objection:
        return False
    first = next(iter(checked.form.fields), None)
    if first is None or first.kind not in ("choice", "target", "tile") or not (first.choices and first.warnings):
        return True
    return not dict(first.choices).keys() <= dict(first.warnings).keys()
