"""Clauses that say whom an entry affects: its area, its target, and the "if" of one sentence."""

from counterturn_domain.engine.model.effects import Area
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.srd5.bestiary.plans import ANYBODY, whose
from counterturn_domain.srd5.bestiary.reading import Grammar, Reading
from counterturn_domain.srd5.bestiary.wording import KINDS, TILES, Unread, all_of, count_of

AIMING = Grammar()

_BREATHES = "(?:SELF|the [a-z]+ head) (?:exhales|spits|breathes|sprays)"
_SENSE = "(?:that can (see|hear) (?:OWNER|him|(?:the|ITS) (?:magical )?[a-z]+))"
_KINDS = "KIND(?: (?:or|and) KIND)*"
_WIDEST = 100


def no_larger_than(size: str) -> CreatureFilter:
    return CreatureFilter(at_most={"size": TILES[size]})


def of_kind(reading: Reading, kinds: list[str]) -> Filter:
    """A filter that the target is of one of these kinds. Whoever has no kind is humanoid."""
    if "humanoid" in kinds:
        return whose(ANYBODY, lacks=[reading.kit.marker(kind) for kind in KINDS if kind not in kinds])
    return Filter(alternatives=tuple(whose(CreatureFilter(has=reading.kit.marker(kind))) for kind in kinds))


def _able_to(sense: str) -> Filter:
    return whose(ANYBODY, lacks=["blinded" if sense == "see" else "deafened"])


@AIMING.clause(f"{_BREATHES} WORDS in an? (NUMBER)-foot cone", f"{_BREATHES} an? (NUMBER)-foot cone of [a-z ]+")
@AIMING.clause(f"{_BREATHES} an? WORDS of WORDS in an? (NUMBER)-foot cone")
def _cone(reading: Reading, feet: str) -> None:
    reading.change(area=Area("cone", int(feet)))


@AIMING.clause(
    f"{_BREATHES} WORDS in an? (NUMBER)-foot line(?: that is (NUMBER) feet wide)?",
    f"{_BREATHES} (?:WORDS in a line|a line of WORDS) that is (NUMBER) feet long and (NUMBER) feet wide",
)
def _line(reading: Reading, feet: str, width: str | None) -> None:
    if not 5 <= int(width or 5) <= _WIDEST:
        raise Unread
    reading.change(area=Area("line", int(feet), width=int(width or 5)))


@AIMING.clause("SELF (?:hurls|throws|spits) an? WORDS at a point OWNER can see within (NUMBER) feet of (?:it|her|him)")
def _point(reading: Reading, feet: str) -> None:
    reading.change(range=int(feet), area=Area("burst", 0))


@AIMING.clause("the [a-z]+ explodes in an? WORDS of [a-z]+ on impact")
def _explodes(reading: Reading) -> None:
    if reading.ability.area != Area("burst", 0):
        raise Unread


@AIMING.clause("each creature within (NUMBER) feet of (?:that point|the impact|the flash)")
def _burst(reading: Reading, feet: str) -> None:
    _all_in_area(reading)
    reading.change(area=Area("burst", int(feet)))


@AIMING.clause("each creature in (?:that|the) (?:area|line|cone)")
def _all_in_area(reading: Reading) -> None:
    if reading.ability.area is None:
        raise Unread
    reading.is_aimed = True


@AIMING.clause(
    f"(?:each|every|any) (?:non-(KIND) )?(?:creature|({_KINDS}))( of SELF's choice)?(?: that is)? within (NUMBER) feet "
    f"of (?:OWNER|him)(?: and aware of it|,? (?:and )?{_SENSE})?"
    "(?: and that isn't an? (KIND|demon|devil)(?: or an? (KIND))?)?"
)
def _around(
    reading: Reading, but: str | None, kinds: str | None, chosen: str | None, feet: str, sense: str | None, *others: str
) -> None:
    reading.change(area=Area("around", int(feet)))
    reading.is_aimed = True
    if chosen:
        reading.narrow(relation="enemy")
    if spared := [reading.kit.marker(kind) for kind in (but, *others) if kind]:
        reading.only_on.append(whose(ANYBODY, lacks=spared))
    if kinds:
        reading.only_on.append(of_kind(reading, all_of("KIND", kinds)))
    if sense:
        reading.only_on.append(_able_to(sense))


@AIMING.clause("each creature of ITS choice in an? (NUMBER)-foot radius")
@AIMING.clause("SELF targets one or more creatures OWNER can see within (NUMBER) feet of (?:it|her|him)")
def _chosen_around(reading: Reading, feet: str) -> None:
    _around(reading, None, None, "chosen", feet, None)


@AIMING.clause("each living creature within (NUMBER) feet of (?:OWNER|him)")
def _living_around(reading: Reading, feet: str) -> None:
    _around(reading, None, None, None, feet, None, "undead", "construct")


@AIMING.clause("SELF slams creatures grappled by it into each other or a solid surface")
def _all_held(reading: Reading) -> None:
    reading.change(area=Area("around", _WIDEST))
    _one_held(reading)


@AIMING.clause("each (?:target|creature)(?= must)")
def _each_of_them(reading: Reading) -> None:
    if not (reading.ability.area and reading.is_aimed):
        raise Unread


@AIMING.clause("SELF targets one (STATE) creature OWNER can see within (NUMBER) feet of (?:it|her|him)")
def _one_who_is(reading: Reading, state: str, feet: str) -> None:
    _one(reading, None, feet)
    reading.narrow(has=state)


@AIMING.clause("SELF [a-z]+ a creature (STATE) by it or a willing creature")
def _one_who_yields(reading: Reading, state: str) -> None:
    _one(reading, None, "5")
    tests = (CreatureFilter(has_mine=state), CreatureFilter(relation="ally"))
    reading.needs.append(Filter(alternatives=tuple(map(whose, tests))))


@AIMING.clause(
    f"SELF (?:targets|fixes ITS gaze on) one (?:creature|({_KINDS}))(?: that)? OWNER can see "
    "within (NUMBER) feet(?: of (?:it|her|him))?",
    f"one (?:creature|({_KINDS}))(?: of SELF's choice| that SELF can see)? within (NUMBER) feet of (?:OWNER|him)",
)
def _one(reading: Reading, kinds: str | None, feet: str) -> None:
    reading.change(range=int(feet))
    reading.is_aimed = True
    if kinds:
        reading.needs.append(of_kind(reading, all_of("KIND", kinds)))


@AIMING.clause(
    "SELF (?:magically )?creates (COUNT) [a-z]+ of [a-z]+, each of which can strike a target OWNER can see "
    "within (NUMBER) feet of it"
)
def _several(reading: Reading, count: str, feet: str) -> None:
    _one(reading, None, feet)
    reading.change(targets=count_of(count), repeated=True)


@AIMING.clause("SELF creates an? [a-z, ]+ around itself or another creature it can see within (NUMBER) feet of it")
def _itself_or_another(reading: Reading, feet: str) -> None:
    _one(reading, None, feet)


@AIMING.clause("SELF touches (a|another) creature(?: with ITS [a-z]+)?")
def _touched(reading: Reading, which: str) -> None:
    _one(reading, None, "5")
    if which == "another":
        reading.narrow(relation=("ally", "enemy"))


@AIMING.clause("one creature (?:grappled by SELF|that SELF is grappling)")
def _one_held(reading: Reading) -> None:
    reading.narrow(has_mine="grappled")
    reading.is_aimed = True


@AIMING.clause("provided that OWNER has no creature grappled")
def _holding_nobody(reading: Reading) -> None:
    reading.needs.append(Filter(at_most={"me.holding": 0}))


@AIMING.clause(
    "SELF (?:magically )?(?:beats|utters|emits|releases|unleashes|lets out|sings) (?:an?|ITS) [a-z-]+(?: [a-z]+)?",
    "SELF (?:magically )?emits [a-z, ]+ (?:light|energy)",
    "[a-z ]+ swirls? magically around SELF",
)
def _flourish(reading: Reading) -> None:
    """Words that only lead up to an effect, and so can only come first."""
    if reading.plans or reading.is_aimed:
        raise Unread


# Objects are never targets or caught in areas, so what is said of them alone asks for nothing.
AIMING.says_nothing(
    "if TARGET is a creature(?: or a flammable object)?",
    "if TARGET is a flammable object that isn't being worn or carried, it also catches fire",
    "being underwater doesn't grant resistance against this damage",
)


@AIMING.clause(r"(?<!\) )if TARGET is (?:an? )?(SIZE) or smaller(?: creature)?")
def _if_small_enough(reading: Reading, size: str) -> None:
    reading.only_if(whose(no_larger_than(size)))


@AIMING.clause(f"if TARGET is an? ({_KINDS})")
def _if_of_kind(reading: Reading, kinds: str) -> None:
    reading.only_if(of_kind(reading, all_of("KIND", kinds)))


@AIMING.clause("if TARGET (?:is a creature other than|isn't|is not) ((?:an? )?KIND(?: or (?:an? )?KIND)*)")
def _unless_of_kind(reading: Reading, kinds: str) -> None:
    reading.only_if(whose(ANYBODY, lacks=map(reading.kit.marker, all_of("KIND", kinds))))


@AIMING.clause("if TARGET is a creature that has (NUMBER) hit points or fewer")
def _if_weak(reading: Reading, most: str) -> None:
    reading.only_if(whose(CreatureFilter(at_most={"health": int(most)})))


@AIMING.clause("if TARGET can (see|hear) OWNER")
def _if_aware(reading: Reading, sense: str) -> None:
    reading.only_if(_able_to(sense))
