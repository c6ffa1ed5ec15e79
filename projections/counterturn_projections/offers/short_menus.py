"""Builds the part of a turn's menu that a screen shows unasked. The rest is not worked out."""

from counterturn_domain.engine.checked_forms import check_form
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import Form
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
        whole = kind.group in self._groups[:WHOLE_GROUPS] or len(self._groups) < WHOLE_GROUPS
        whole = whole or not self._needs.isdisjoint(kind.purposes)
        if not (whole or kind.at_hand or self._wants_a_button(kind.group)):
            return
        for form in kind.forms(self._scene):
            if whole or (kind.at_hand and (form.front or not _aims_an_area(form))):
                self._keep(self._option(form))
            elif self._wants_a_button(kind.group):
                option = self._option(form)
                # A group keeps its place by its first option, so that no later group's button moves up.
                if kind.group not in self._groups or _is_worth_a_button(option):
                    self._keep(option)
            elif not kind.at_hand:
                return

    def _wants_a_button(self, group: str) -> bool:
        return group in self._lacking_a_button if group in self._groups else len(self._groups) < GROUPS_SHOWN

    def _option(self, form: Form) -> Option:
        return option_of(self._scene, self._cache, check_form(self._scene, form))

    def _keep(self, option: Option) -> None:
        self.options.append(option)
        if option.hint and option.hint.needs:
            self._needs.add(option.hint.needs)
        if option.front:
            return
        if option.group not in self._groups and len(self._groups) < GROUPS_SHOWN:
            self._groups.append(option.group)
            self._lacking_a_button.add(option.group)
        if _is_worth_a_button(option):
            self._lacking_a_button.discard(option.group)


def _aims_an_area(form: Form) -> bool:
    """Whether it has a tile to aim. Each tile in range would have to be tried, and no tap on a token means it."""
    return any(field.area for field in form.fields)


def _is_worth_a_button(option: Option) -> bool:
    """Whether it is allowed, and does not begin with choices that are all probably mistakes."""
    first = option.fields[0] if option.fields else None
    choices = first.choices if first and first.deliberate and first.kind in ("choice", "target", "tile") else ()
    return not (option.refused or (choices and all(choice.warning for choice in choices)))
