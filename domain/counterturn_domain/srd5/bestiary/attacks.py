"""An attack line: its bonus, its reach and its damage, each way to make it, and what follows a hit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import replace as changed

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition, ConditionModifier
from counterturn_domain.engine.model.effects import Attack, Damage
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.srd5.bestiary.clauses.afflictions import AFFLICTIONS
from counterturn_domain.srd5.bestiary.clauses.aiming import AIMING, no_larger_than
from counterturn_domain.srd5.bestiary.clauses.conditions import CONDITIONS
from counterturn_domain.srd5.bestiary.clauses.holds import HOLDS, hold
from counterturn_domain.srd5.bestiary.clauses.saves import SAVES
from counterturn_domain.srd5.bestiary.kit import Kit
from counterturn_domain.srd5.bestiary.leftovers import rest_for_gm, unread_from
from counterturn_domain.srd5.bestiary.plans import ME, all_hold, effects_of, whose
from counterturn_domain.srd5.bestiary.reading import Grammar, Reading, damages
from counterturn_domain.srd5.bestiary.records import Entry
from counterturn_domain.srd5.bestiary.wording import Unread, id_of, key_of, pattern

EFFECTS = Grammar(AIMING, SAVES, CONDITIONS, HOLDS, AFFLICTIONS)
"""All that an action can do."""
_ON_A_HIT = Grammar(EFFECTS)

_LINE = pattern(
    r"(?:melee|ranged|melee or ranged) (?P<by>weapon|spell) attack[:.]? ?(?P<bonus>[+-] ?\d\d?) to hit"
    r"(?: \((?P<other_bonus>[+-]\d\d?) to hit with WORDS\))?[,.]? ?(?:reach (?P<reach>\d\d?) feet)?(?:,? (?:or|and) )?"
    r"(?:ranged? (?P<near>NUMBER)(?: feet)?(?:/(?P<far>NUMBER))? feet)?,? ?(?P<whom>one [^.:]{1,200}?)[.,]? ?hit: ?"
)
_WHOM = pattern(
    "one (?:(SIZE) or smaller )?(prone )?(?:target|creature)(?: in SELF's space|(?: that)? OWNER can see)?"
    "( not grappled by SELF)?"
)
_HELPLESS = pattern("one willing creature, or a creature that is grappled by SELF, incapacitated, or restrained")
_MAIN = pattern("(DAMAGES)( in melee)?")
_EITHER_TYPE = pattern(r",? plus (DICE) (TYPE) or (TYPE) damage \([a-z' A-Z]+ choice\)")
_INSTEAD = pattern(
    ",? (?:or )?(?P<harm>DAMAGES) (?:(?P<hands>if (?:used|wielded) (?:with|in) two hands(?: to make a melee attack)?)"
    "|(?P<afar>at range)|(?P<worn>if SELF has half (?:of )?its hit points or fewer)"
    "|(?:while|with|in) (?P<state>enlarged|shillelagh|[a-z]+(?: or [a-z]+)? form))"
    "(?P<or_hands> or if (?:used|wielded) with two hands)?"
)
_ALWAYS_MORE = pattern(",? plus (DAMAGES)")
_GRAPPLE_INSTEAD = pattern(r"instead of dealing damage, SELF can grapple the target \(escape dc (NUMBER)\)")


@dataclass(frozen=True)
class _Way:
    """One way to make an attack, such as with two hands, or thrown."""

    bonus: int
    range: int
    label: str = ""
    ranged: bool = False
    normal_range: int = 0
    """Beyond this it has disadvantage, unless this is 0."""
    harm: tuple[Damage, ...] = ()
    needs: Filter | None = None
    escape: int = 0
    """The difficulty of a grapple that takes the place of its damage."""


@_ON_A_HIT.clause("if SELF scores a critical hit, it rolls damage dice three times, instead of twice")
def _tripled(reading: Reading) -> None:
    dealt = [plan for plan in reading.plans if isinstance(plan, Damage) and isinstance(plan.amount, str)]
    again = tuple(replace(one, amount=re.split("[+-]", str(one.amount))[0]) for one in dealt)
    critical = Filter(actor=ME, tags=("critical", f"{key_of(reading.ability.name)}_action"))
    name = f"{reading.ability.name}, critical"[:100]
    reading.extras.append(Ability(name=name, when="hit", automatic=True, only_if=critical, effects=again))


def read_attack(kit: Kit, entry: Entry, base: Ability) -> list[Ability] | None:
    """An ability for each way to make an attack. None if the entry does not open with an attack line."""
    first, *later = kit.uniform(entry.desc)
    if not (line := _LINE.match(first)) or not (line["reach"] or line["near"]):
        return None
    try:
        needs = _whom(line["whom"])
    except Unread:
        return None
    ways, rest = _with_damage(kit, line, first[line.end() :])
    if len(later) == 1 and not rest and (grapple := _GRAPPLE_INSTEAD.fullmatch(later[0])):
        ways, later = [*ways, changed(ways[0], label="grapple", harm=(), escape=int(grapple[1]))], []
    tags = ("weapon", *kit.weapon_tags) if line["by"] == "weapon" else ("magical",)
    return [
        _ability(kit, entry, base, changed(way, needs=all_hold((needs, way.needs))), tags, [rest, *later])
        for way in ways
    ]


def _whom(phrase: str) -> Filter | None:
    """The test of whom an attack line allows as its target."""
    if _HELPLESS.fullmatch(phrase):
        tests = (CreatureFilter(has_mine="grappled"), CreatureFilter(relation="ally"))
        return Filter(
            alternatives=tuple(
                map(whose, (*tests, *(CreatureFilter(has=it) for it in ("incapacitated", "restrained"))))
            )
        )
    if not (found := _WHOM.fullmatch(phrase)):
        raise Unread
    size, prone, free = found.groups()
    test = replace(no_larger_than(size) if size else CreatureFilter(), has="prone" if prone else ())
    return (
        whose(replace(test, negated=CreatureFilter(has_mine="grappled")) if free else test)
        if any(found.groups())
        else None
    )


def _with_damage(kit: Kit, line: re.Match[str], hit: str) -> tuple[list[_Way], str]:
    """Each way to make the attack, with its damage, and what is left of the sentence."""
    bonus, main = int(line["bonus"].replace(" ", "")), _MAIN.match(hit)
    harm, at = (tuple(damages(main[1])), main.end()) if main else ((), 0)
    ways = [_Way(bonus, max(5, int(line["reach"])), harm=harm)] if line["reach"] else []
    if line["near"]:
        near, far = int(line["near"]), int(line["far"] or line["near"])
        ways.append(_Way(bonus, far, "thrown" * bool(ways), True, near if near < far else 0, harm))
    while main and len(ways) < 5 and (other := _INSTEAD.match(hit, at)):
        ways, at = list(_altered(kit, ways, other, int(line["other_bonus"] or bonus))), other.end()
    if main and (either := _EITHER_TYPE.match(hit, at)):
        extras = [(kind, Damage(amount=either[1], type=kind)) for kind in either.groups()[1:]]
        ways = [
            changed(way, label=f"{way.label} {kind}".strip(), harm=(*way.harm, more))
            for way in ways
            for kind, more in extras
        ]
        at = either.end()
    elif main and (more := _ALWAYS_MORE.match(hit, at)):
        ways, at = [changed(way, harm=(*way.harm, *damages(more[1]))) for way in ways], more.end()
    return ways, hit[at:]


def _altered(kit: Kit, ways: list[_Way], other: re.Match[str], other_bonus: int) -> Iterator[_Way]:
    """The ways to attack, given a clause that names another damage, and when that is dealt."""
    harm, state = tuple(damages(other["harm"])), other["state"]
    if other["afar"]:
        yield from (changed(way, harm=harm) if way.ranged else way for way in ways)
    elif other["hands"]:
        yield from (*ways, changed(ways[0], label="two hands", harm=harm))
    elif other_bonus != ways[0].bonus and state:
        under = Filter(me=CreatureFilter(has=kit.marker(id_of(state))))
        yield from (*ways, changed(ways[0], label=state, bonus=other_bonus, harm=harm, needs=under))
    else:
        me = CreatureFilter(has=kit.marker(id_of(state))) if state else CreatureFilter(at_most={"health": "half"})
        then = tuple(replace(one, only_if=Filter(me=me)) for one in harm)
        for way in ways:
            usual = (replace(one, only_if=all_hold((one.only_if, Filter(negated=Filter(me=me))))) for one in way.harm)
            yield changed(way, harm=(*usual, *then))
    if other["or_hands"]:
        yield changed(ways[0], label="two hands", harm=harm)


def _ability(kit: Kit, entry: Entry, base: Ability, way: _Way, tags: tuple[str, ...], riders: list[str]) -> Ability:
    """`riders` are the rest of the first sentence, which may be empty, and the later sentences."""

    def start() -> Reading:
        reading = Reading(kit, replace(base, range=way.range), plans=list(way.harm), is_aimed=True)
        reading.plans += [hold(reading, way.escape)] if way.escape else []
        return reading

    reading, understood = _ON_A_HIT.read(start, riders)
    if not reading.is_whole(unfinished=understood < len(riders)):
        reading, understood = start(), 0
    hit = effects_of(reading.plans, kit, base.name, entry.desc)
    if understood < len(riders) or not hit:
        after_damage = entry.desc.partition("Hit:")[2].split("damage", len(way.harm))[-1]
        hit += rest_for_gm(kit, entry.desc, unread_from(entry.desc, understood) if understood else after_damage)
        kit.leave(entry.name)
    kit.give_all(reading.extras)
    own_tags = (*base.tags, *tags, "ranged" if way.ranged else "melee")
    if way.normal_range:
        beyond = CreatureFilter(negated=CreatureFilter(within=way.normal_range))
        far = Filter(tags=(f"{key_of(base.name)}_action", "ranged"), subject=beyond)
        unsteady = ConditionModifier(on="attack", luck="unlucky", only_if=far)
        kit.give(ConditionDefinition(name=f"{base.name} at long range"[:100], modifiers=(unsteady,)))
    return replace(
        reading.ability,
        name=f"{base.name} ({way.label})"[:100] if way.label else base.name,
        tags=tuple(dict.fromkeys(own_tags)),
        only_if=all_hold((way.needs, *reading.needs)),
        effects=(Attack(using="flat", bonus=way.bonus, hit=hit),),
    )
