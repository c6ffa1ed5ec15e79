"""Builds a seat's offer: the menus of the combatants that it plays, and the GM's rulings."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import sha256

from msgspec.structs import replace

from counterturn_domain.engine.commands.interjections.steps import AllowReaction, RefuseReaction
from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.commands.rulings.combat_flow import Allow, End, Pause, Start, appeals
from counterturn_domain.engine.commands.rulings.dungeon.exploring import Explore
from counterturn_domain.engine.commands.rulings.gauges import Rest
from counterturn_domain.engine.commands.rulings.happenings import Happened
from counterturn_domain.engine.commands.rulings.rewinds import Redo, Undo
from counterturn_domain.engine.commands.table_commands import GiveOrder
from counterturn_domain.engine.commands.take_back import who_can_take_back
from counterturn_domain.engine.forms import Form, choice, fitted, flag, humanize
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.resolution.declaring import who_may_declare
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_projections.offers.form_fields import fields_of, step_of
from counterturn_projections.offers.interjections import awaiting_the_gm, interjection_menus
from counterturn_projections.offers.lookahead import also_asked
from counterturn_projections.offers.menus import answers, menu
from counterturn_projections.offers.shared_rulings import forms_on_all
from counterturn_projections.offers.short_menus import short_menu
from counterturn_projections.wire.messages import Card, Offer
from counterturn_projections.wire.options import Menu, Option
from counterturn_projections.wire.view import Appeal

_RULING_GROUPS = ("Table", "Fight", "Bot", "Effects", "Readied", "Numbers", "Place", "Dice")


class MenuCache:
    """This caches one table's menus until its encounter changes. The GM and a player share them."""

    def __init__(self) -> None:
        self._state: Encounter | None = None
        self._menus: dict[tuple[str, bool, bool], Menu] = {}

    def menu(self, state: Encounter, system: System, who: str, staging_as_gm: bool, short: bool) -> Menu:
        if state is not self._state:
            self._state, self._menus = state, {}
        if (key := (who, staging_as_gm, short)) not in self._menus:
            self._menus[key] = short_menu(state, system, who) if short else menu(state, system, who, staging_as_gm)
        return self._menus[key]


def offer(system: System, table: Table, seat: Seat, cache: MenuCache | None = None, *, lean: bool = False) -> Offer:
    """What a seat may do. In a `lean` offer, a turn's menu has only what a screen shows unasked."""
    state, gm, cache = table.encounter, seat.role == "gm", cache or MenuCache()
    menus = [_menu(system, table, seat, who, cache, lean=lean) for who in _acting(table, seat)]
    if gm:
        context = RulingContext(system, table)
        decided = _decided(state)
        common: list[type[Ruling]] = [Start, *[Explore] * (decided or state.phase == "staging"), Undo, Redo, Allow]
        if state.phase == "exploring" and state.waiting is None:
            common += [kind for kind in system.steps.values() if issubclass(kind, Rest)]
        common += [Pause] * table.paused + [End] * (decided and all(state.fighters[who].down for who in state.dormant))
        if state.phase == "fighting":
            common = [AllowReaction, RefuseReaction, *common, Happened]
        common = list(filter(state.space.offers, common))
        menus.append(Menu("gm", None, tuple(_ruling(form) for kind in common for form in kind.forms(context))))
    take_back = table.last_deed if who_can_take_back(table, seat) else None
    card = _card(system, table) if gm else None
    interjecting = interjection_menus(system, table, seat), awaiting_the_gm(table, seat)
    return Offer(
        table.cue if menus else None, tuple(menus), take_back, card, _appeal(system, table, seat), *interjecting
    )


def whole_menu(system: System, table: Table, seat: Seat, who: str) -> Menu | None:
    """A combatant's menu as it is in an offer that is not lean, if that has one."""
    return _menu(system, table, seat, who, MenuCache(), lean=False) if who in _acting(table, seat) else None


def _acting(table: Table, seat: Seat) -> Collection[str]:
    """Those for whom a seat may declare now."""
    may_declare = who_may_declare(table.encounter)
    if seat.role == "gm":
        return may_declare
    return () if table.paused else [who for who in may_declare if table.plays(seat, who)]


def _menu(system: System, table: Table, seat: Seat, who: str, cache: MenuCache, *, lean: bool) -> Menu:
    """A prompt's answers are never cut short. The GM's screen shows no turn's menu unasked but that of its own foe."""
    state, gm = table.encounter, seat.role == "gm"
    lean = lean and state.waiting is None
    if lean and gm and (state.phase != "fighting" or table.has_a_player(who)):
        return Menu(who, None, (), more=True)
    staging = state.phase == "staging"
    return cache.menu(state, system, who, gm and staging, lean and not staging)


def _decided(state: Encounter) -> bool:
    """Whether the fight is on, somebody is out of it, and at most one side is left. Those who wait do not count."""
    fighters = [one for who, one in state.fighters.items() if who not in state.dormant]
    standing = {one.side for one in fighters if not (one.down or one.surrendered)}
    fought_out = bool(state.dormant) or any(one.down or one.surrendered for one in fighters)
    fought_out = fought_out or any(it.fled for it in state.absent)
    return state.phase == "fighting" and len(standing) < 2 and fought_out


def _appeal(system: System, table: Table, seat: Seat) -> Appeal | None:
    if not any(denial.seat == seat.id for denial in table.denials):
        return None
    own = [denial for denial in appeals(system, table) if denial.seat == seat.id]
    latest = max(own, key=lambda denial: denial.entry, default=None)
    return Appeal(latest.entry, latest.objection.text) if latest else None


def rulings(system: System, table: Table, target: str | None, also: Sequence[str] = ()) -> tuple[Option, ...]:
    """The GM's rulings on a combatant, and `also` on others at once, or with no `target`, on the table."""
    context, state = RulingContext(system, table), table.encounter
    ended = state.phase == "ended"
    kinds = [kind for kind in system.steps.values() if issubclass(kind, Ruling) and (kind.after_the_end or not ended)]
    kinds = list(filter(state.space.offers, kinds))
    if target is None:
        options = [option for kind in kinds for option in _listed(kind, kind.forms(context), state)]
        options += [_option(form, "Standing orders") for form in _side_orders(context)]
    else:
        those = [state.fighters[who] for who in dict.fromkeys((target, *also)) if who in state.fighters]
        options = [option for kind in kinds for option in _listed(kind, forms_on_all(kind, context, those), state)]
    groups = [*_RULING_GROUPS, *dict.fromkeys(option.group for option in options)]
    return tuple(sorted(options, key=lambda option: groups.index(option.group)))


def _listed(kind: type[Ruling], forms: Iterable[Form], state: Encounter) -> Iterator[Option]:
    """A kind's options. Of those that have to be filled in, only the first can be a common one."""
    for place, form in enumerate(forms):
        common = 0 if place and form.fields else kind.common
        yield replace(_ruling(fitted(form, state)), common=common, keywords=kind.keywords)


def _side_orders(context: RulingContext) -> Iterator[Form]:
    if sides := list(dict.fromkeys(one.side for one in context.state.fighters.values())):
        for prompt, orders in context.system.orders.items():
            fields = (
                choice("side", "Side", sides),
                choice("answer", "Answer", orders),
                flag("this_round", "This round only"),
            )
            yield Form(GiveOrder(prompt, ""), f"A whole side's order: {humanize(prompt)}", fields)


def _card(system: System, table: Table) -> Card | None:
    """The menus of the GM's other combatants who are about to be asked the open prompt's question."""
    state = table.encounter
    waiting = state.waiting
    if waiting is None or waiting.on == "gm" or table.has_a_player(waiting.on):
        return None
    if type(asked := waiting.stack[0]) is not type(waiting.question):  # Real dice, within some other stage.
        return None
    later = (answers(Scene.of(system, state, one.who, "answer", one), one.who) for one in also_asked(system, table))
    return Card(sha256(repr(replace(asked, who="")).encode()).hexdigest()[:16], tuple(later))


def _ruling(form: Form) -> Option:
    assert isinstance(form.step, Ruling)
    return _option(form, form.step.group)


def _option(form: Form, group: str) -> Option:
    return Option(
        form.label, step_of(form), group, fields=fields_of(form), warning=form.warning, front=form.front, note=form.note
    )
