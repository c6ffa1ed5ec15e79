"""Entries that only use other actions: a Multiattack, and a legendary action such as "makes a tail attack"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from dataclasses import replace as changed
from itertools import chain

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import Attack, Use
from counterturn_domain.engine.model.filters import Filter
from counterturn_domain.srd5.bestiary.kit import Kit
from counterturn_domain.srd5.bestiary.wording import Unread, count_of, key_of, pattern

_MOST_ROUTINES, _MOST_PARTS = 6, 10
_NAMES = "(?P<names>[a-z' -]{1,80}?)"
_HOW_MANY = "(?P<count>COUNT|[1-3]d[2-6]) (?:(?P<mode>melee|ranged) )?"
_ITEMS = [
    pattern(f"{_HOW_MANY}(?:weapon )?attacks?(?P<names>)"),
    pattern(f"{_HOW_MANY}(?:attacks?,? )?(?:either )?(?:with ITS|with|to) {_NAMES}"),
    pattern(f"{_HOW_MANY}{_NAMES}(?: attacks?)?"),
    pattern(f"uses? (?:ITS )?{_NAMES}(?: (?P<count>once|twice))?(?P<mode>)(?: if it can)?"),
]
_LEAD = pattern("(?:(?:or|alternatively,) )?(?:OWNER )?(?:then |can |also |if it can, )*(?:makes? )?(?:either )?")
_LISTED = pattern("(COUNT) (?:(melee|ranged) )?attacks(?:: |--|, (?=COUNT with))(.+)")
_NEXT_ROUTINE = pattern("(?:,? |--)or (?=COUNT |uses? |makes? |it )")
_NEXT_ITEM = pattern("(?:,? and,? |(?<!if it can), )(?=COUNT |uses? |makes? |if it can)")
_IN_A_FORM = pattern(r"^in [a-z]+(?: or [a-z]+)? form, | \([a-z]+ form\)")
_OTHER_WAY = pattern("(?:or|alternatively,|in [a-z]+(?: or [a-z]+)? form,) ")


class _Lacking(Unread):
    """A sentence names an action that the monster does not have."""


@dataclass(frozen=True)
class _Part:
    """So many uses of one ability, or each of one among several."""

    choices: tuple[str, ...]
    count: int | str = 1
    only_if: Filter | None = None


_Routine = tuple[_Part, ...]
_Amendment = Callable[..., list[_Routine]]
_AMENDMENTS: list[tuple[re.Pattern[str], _Amendment]] = []
"""Sentences that change the routines which earlier ones have given."""


def _amends(*wordings: str) -> Callable[[_Amendment], _Amendment]:
    def register(amendment: _Amendment) -> _Amendment:
        _AMENDMENTS.extend((pattern(wording), amendment) for wording in wordings)
        return amendment

    return register


def read_routines(kit: Kit, sentences: list[str], base: Ability) -> tuple[list[Ability], int]:
    """An ability for each routine that an entry offers, and the number of its sentences that went into them."""
    routines: list[_Routine] = []
    understood = 0
    for sentence in sentences:
        try:
            offered = _with_sentence(kit, routines, sentence)
        except Unread:
            break
        read = [routine for place, routine in enumerate(offered) if routine not in offered[:place]]
        if len(read) > _MOST_ROUTINES or any(len(routine) > _MOST_PARTS for routine in read):
            break
        routines, understood = read, understood + 1
    return [_ability(kit, base, routine, named=len(routines) > 1) for routine in routines], understood


def _ability(kit: Kit, base: Ability, routine: _Routine, *, named: bool) -> Ability:
    used = {id: kit.shelf.abilities[id] for part in routine for id in part.choices}
    effects = tuple(
        Use(
            ability=None if part.choices[1:] else part.choices[0],
            one_of=part.choices if part.choices[1:] else (),
            times=part.count,
            only_if=part.only_if,
            limited=any(used[id].uses or used[id].recharge for id in part.choices),
        )
        for part in routine
    )
    label = ", ".join(dict.fromkeys(used[part.choices[0]].name.partition(" (")[0].lower() for part in routine))
    name = f"{base.name} ({label})"[:100] if named else base.name
    return replace(base, name=name, range=max(one.range for one in used.values()), effects=effects)


def _with_sentence(kit: Kit, routines: list[_Routine], sentence: str) -> list[_Routine]:
    for wording, amendment in _AMENDMENTS:
        if found := wording.fullmatch(sentence):
            return amendment(kit, routines, *found.groups())
    offered = list(_routines_in(kit, _without_lead(_IN_A_FORM.sub("", sentence))))
    if not routines or _OTHER_WAY.match(sentence):
        return [*routines, *offered]
    if " then " not in sentence:
        raise Unread
    return [(*before, *after) for before in routines for after in offered]


def _without_lead(text: str) -> str:
    return _LEAD.sub("", text, count=1)


def _routines_in(kit: Kit, text: str) -> Iterator[_Routine]:
    """Each routine of a sentence. One that belongs to another of the monster's forms is passed over."""
    total, mode, text = listed.groups() if (listed := _LISTED.fullmatch(text)) else (None, None, text)
    for way in _NEXT_ROUTINE.split(text):
        items = [_without_lead(item) for item in _NEXT_ITEM.split(way)]
        try:
            routine = tuple(_part(kit, item, None if "attack" in item else mode) for item in items)
        except _Lacking:
            if not kit.record.forms:
                raise
            continue
        counts = [part.count if isinstance(part.count, int) else 0 for part in routine]
        if total and "attack" not in way and "use" not in way and sum(counts) != count_of(total):
            raise Unread
        yield routine


def _part(kit: Kit, item: str, mode: str | None) -> _Part:
    found = next(filter(None, (wording.fullmatch(item) for wording in _ITEMS)), None)
    if found is None:
        raise Unread
    count = found["count"] or "one"
    return _Part(_choices(kit, found["names"], found["mode"] or mode), count if count[0].isdigit() else count_of(count))


def _choices(kit: Kit, names: str, mode: str | None = None) -> tuple[str, ...]:
    """The abilities that a phrase such as "claws or its spear" names. An empty one names every attack."""
    abilities = kit.shelf.abilities
    keys = [
        key_of(re.sub("^(?:with )?(?:its|her|his|the) | attacks?$", "", name)) for name in names.split(" or ") if name
    ]
    keys = [_in_full(kit, key) for key in keys]
    if not all(key in kit.actions for key in keys):
        raise _Lacking
    ids = list(chain.from_iterable(kit.actions[key] for key in keys or kit.actions))
    ids = [id for id in ids if keys or any(isinstance(effect, Attack) for effect in abilities[id].effects)]
    fitting = [id for id in ids if not mode or mode in abilities[id].tags] or (ids if keys else [])
    if not fitting:
        raise _Lacking
    return tuple(dict.fromkeys(fitting))


def _in_full(kit: Kit, key: str) -> str:
    """The one action that a shortened name stands for, such as "stinger" for a Tail Stinger."""
    longer = [known for known in kit.actions if known.endswith(f"_{key}")]
    return longer[0] if len(longer) == 1 and key not in kit.actions else key


def _any_of(kit: Kit, names: str) -> tuple[str, ...]:
    """The same, but nothing for an action that only another of the monster's forms has."""
    try:
        return _choices(kit, names)
    except _Lacking:
        if kit.record.forms:
            return ()
        raise


def _swapped(routines: list[_Routine], new: tuple[str, ...], old: tuple[str, ...], *, once: bool) -> list[_Routine]:
    """The routines, where `new` can be used in place of one use of `old`, or of each."""

    def swap(routine: _Routine) -> Iterator[_Routine]:
        places = [place for place, part in enumerate(routine) if set(part.choices) & set(old)]
        wider = {
            place: changed(routine[place], choices=tuple(dict.fromkeys((*routine[place].choices, *new))))
            for place in places
        }
        if not once or not places:
            yield tuple(wider.get(place, part) for place, part in enumerate(routine))
        for place in places if once else ():
            count = routine[place].count
            if isinstance(count, str):
                raise Unread
            others = (changed(routine[place], count=count - 1),) if count > 1 else ()
            yield (*routine[:place], *others, changed(wider[place], count=1), *routine[place + 1 :])

    if not any(set(part.choices) & set(old) for routine in routines for part in routine):
        raise Unread
    return [swapped for routine in routines for swapped in swap(routine)]


@_amends(
    "(?:when ITS WORDS is available, |while flying, )?OWNER can use (?:ITS |the )?(WORDS) (?:in place of|instead of) "
    "(any|one other|one|its) ([a-z' -]{1,60})"
)
def _in_place_of(kit: Kit, routines: list[_Routine], name: str, which: str, replaced: str) -> list[_Routine]:
    new = _choices(kit, name)
    generic = re.fullmatch("(?:(melee|ranged) )?attack", replaced)
    old = _choices(kit, "", generic[1]) if generic else _choices(kit, replaced)
    spent_by_one_use = all(kit.shelf.abilities[id].recharge for id in new)
    return _swapped(routines, new, old, once=which != "any" and not spent_by_one_use)


@_amends("OWNER can replace one of (?:those|these|its) attacks with an? (WORDS) attack")
def _replaces_one(kit: Kit, routines: list[_Routine], name: str) -> list[_Routine]:
    return _swapped(routines, _choices(kit, name), _choices(kit, ""), once=True)


@_amends("OWNER can make one (WORDS) attack in place of its COUNT (WORDS) attacks")
def _one_for_several(kit: Kit, routines: list[_Routine], name: str, replaced: str) -> list[_Routine]:
    new, old = _Part(_choices(kit, name)), _choices(kit, replaced)
    return [*routines, *(tuple(new if part.choices == old else part for part in routine) for routine in routines)]


@_amends("(SELF makes .+), each of which it can replace with one use of (WORDS)")
def _each_replaceable(kit: Kit, routines: list[_Routine], usual: str, name: str) -> list[_Routine]:
    return _swapped(_with_sentence(kit, routines, usual), _choices(kit, name), _choices(kit, ""), once=False)


@_amends(
    "(?:in [a-z]+(?: or [a-z]+)? form, )?SELF makes (two|three) attacks, only one of which can be "
    "(?:an? |with ITS )(WORDS)(?: attack)?"
)
def _only_one(kit: Kit, routines: list[_Routine], count: str, name: str) -> list[_Routine]:
    every, rare = _choices(kit, ""), _any_of(kit, name)
    others = tuple(id for id in every if id not in rare)
    return [*routines, (_Part(others, count_of(count) - 1), _Part(every)) if others else (_Part(rare),)]


@_amends("SELF makes two (melee )?attacks, each one with a different weapon")
def _each_different(kit: Kit, routines: list[_Routine], melee: str | None) -> list[_Routine]:
    fitting = _choices(kit, "", melee and "melee")
    weapons = [ids for ways in kit.actions.values() if (ids := tuple(id for id in ways if id in fitting))]
    pairs = ((_Part(first), _Part(tuple(chain(*weapons[place + 1 :])))) for place, first in enumerate(weapons[:-1]))
    return [*routines, *pairs]


@_amends("if that attack hits, SELF can make one (WORDS) attack against the same target")
def _after_a_hit(kit: Kit, routines: list[_Routine], name: str) -> list[_Routine]:
    return [(*routine, _Part(_choices(kit, name), only_if=Filter(at_least={"hits": 1}))) for routine in routines]


@_amends("if SELF is grappling a creature, SELF can also use its (WORDS) once")
def _while_holding(kit: Kit, routines: list[_Routine], name: str) -> list[_Routine]:
    return [(*routine, _Part(_choices(kit, name), only_if=Filter(at_least={"me.holding": 1}))) for routine in routines]


@_amends("if OWNER has an? WORDS drawn, OWNER can also make an? (WORDS) attack")
def _with_a_second_weapon(kit: Kit, routines: list[_Routine], name: str) -> list[_Routine]:
    """What is drawn is the GM's choice, so both routines are offered. With two weapons, neither has two hands."""

    def in_one_hand(part: _Part) -> _Part:
        return changed(part, choices=tuple(id for id in part.choices if "two_hands" not in id) or part.choices)

    return [*((*map(in_one_hand, routine), _Part(_choices(kit, name))) for routine in routines), *routines]


@_amends("in hybrid form, it can attack like an? [a-z]+(?: or an? [a-z]+)?(?: or (make .+))?")
def _like_other_forms(kit: Kit, routines: list[_Routine], more: str | None) -> list[_Routine]:
    """Those routines are there already, if this form has their attacks."""
    return [*routines, *(_routines_in(kit, _without_lead(more)) if more else ())]
