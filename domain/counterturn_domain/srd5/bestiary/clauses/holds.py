"""Clauses of grapples: the hold, what comes with it, and how many creatures one monster can hold."""

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability, ConditionModifier
from counterturn_domain.engine.model.effects import Apply, Change
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.srd5.bestiary.clauses.aiming import no_larger_than
from counterturn_domain.srd5.bestiary.plans import ME, SOURCE, Lasting, all_hold, whose
from counterturn_domain.srd5.bestiary.reading import Grammar, Reading
from counterturn_domain.srd5.bestiary.wording import all_of, count_of, key_of

HOLDS = Grammar()

_UNTIL_IT_ENDS = "until (?:this|the) grapple ends"
_HELD_BY_ME = whose(CreatureFilter(has_mine="grappled"))


def hold(reading: Reading, difficulty: int) -> Lasting:
    """A grapple that lasts as far as the entry reaches, and that a check against this difficulty ends."""
    apply = Apply(condition="?", held=True, reach=max(5, reading.ability.range))
    return Lasting(
        ["grappled"], apply, title=f"held ({reading.ability.name})", tags=["grappled", f"escape_dc_{difficulty}"]
    )


def _only_if(reading: Reading, test: Filter) -> None:
    held = reading.the_hold()
    held.apply = replace(held.apply, only_if=all_hold((held.apply.only_if, test)))


@HOLDS.clause(r"(?:TARGET )?(?:is|be)( also)? grappled \(escape dc (NUMBER)\)")
def _grappled(reading: Reading, also: str | None, difficulty: str) -> None:
    if also and reading.save:
        reading.into = reading.save.failed
    reading.hold = reading.put_on(hold(reading, int(difficulty)))


@HOLDS.clause(r"(?<=\) )if (?:it|TARGET) is (?:an? )?(SIZE) or smaller(?: creature)?")
def _if_small_enough(reading: Reading, size: str) -> None:
    _only_if(reading, whose(no_larger_than(size)))


@HOLDS.clause(
    "if SELF isn't already [a-z]+ing (a) creature",
    "SELF doesn't have (COUNT) other creatures? grappled",
    "SELF has (COUNT) [a-z]+, each of which can grapple (?:only )?one (?:target|creature)",
)
def _holds_at_most(reading: Reading, most: str) -> None:
    _only_if(reading, Filter(at_most={"me.holding": count_of(most) - 1}))


@HOLDS.clause(_UNTIL_IT_ENDS)
def _while_held(reading: Reading) -> None:
    reading.during = reading.the_hold()


@HOLDS.clause(f"(?:TARGET is )?(STATES) {_UNTIL_IT_ENDS}")
def _as_long_as_held(reading: Reading, states: str) -> None:
    reading.the_hold().names += all_of("STATE", states)


@HOLDS.clause(
    "SELF can't (?:[a-z]+|use ITS WORDS (?:on|against)) another (?:target|creature)",
    "SELF can't make WORDS attacks against other targets",
    "SELF can [a-z]+ only the grappled creature",
)
def _on_no_other(reading: Reading) -> None:
    reading.the_hold()
    reading.needs.append(Filter(alternatives=(Filter(at_most={"me.holding": 0}), _HELD_BY_ME)))


@HOLDS.clause("SELF can't use the same [a-z]+ on another target")
def _has_other_limbs(reading: Reading) -> None:
    """One limb is taken up, and the text sets no limit to how many there are."""
    reading.the_hold()


def _by_this_attack(reading: Reading) -> Filter:
    return Filter(actor=SOURCE, subject=ME, tags=("attack", f"{key_of(reading.ability.name)}_action"))


@HOLDS.clause("has advantage on attack rolls to do so")
def _easier_to_hit(reading: Reading) -> None:
    reading.the_hold().modifiers.append(
        ConditionModifier(on="attacked", luck="lucky", only_if=_by_this_attack(reading))
    )


@HOLDS.clause("SELF can automatically hit TARGET with ITS [a-z]+")
def _always_hit(reading: Reading) -> None:
    sure = Ability(name="Held fast", when="rolled", automatic=True, only_if=_by_this_attack(reading))
    reading.the_hold().grants.append((sure, [Change(outcome="hit")]))
