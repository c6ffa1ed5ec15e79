"""Clauses of traits that say what a monster is: what it shrugs off, feeds on, gives off or takes advantage of."""

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import ConditionDefinition, ConditionModifier
from counterturn_domain.engine.model.effects import Adjust, AskGm, Change, Heal
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.srd5.bestiary.clauses.rolls import any_tag
from counterturn_domain.srd5.bestiary.clauses.traits import advantage, set_off
from counterturn_domain.srd5.bestiary.plans import ME
from counterturn_domain.srd5.bestiary.reading import Grammar, Reading
from counterturn_domain.srd5.bestiary.stat_block import speed_of, speeds
from counterturn_domain.srd5.bestiary.wording import DAMAGE_TYPES, Unread, all_of

NATURES = Grammar()

_SURPRISED = CreatureFilter(relation="enemy", at_least={"was_surprised": 1})


def _always(reading: Reading, **keys: object) -> None:
    """Gives the monster a trait with these keys of a condition."""
    reading.extras.append(replace(ConditionDefinition(name=reading.ability.name, text=reading.ability.text), **keys))


# These ask for no roll and no ruling, so they are only a card on the sheet.
NATURES.says_nothing(
    "SELF can breathe air and water",
    "(?:while out of water, )?SELF can hold its breath for NUMBER (?:minutes|hours?)",
    "SELF can perfectly recall any path it has traveled",
    "SELF can communicate with [a-z ]+ as if they shared a language",
    "magical darkness doesn't impede SELF's darkvision",
)


@NATURES.clause("SELF is invisible(?=$)")
def _invisible(reading: Reading) -> None:
    _always(reading, includes=("invisible",))


@NATURES.clause(
    "SELF sheds bright light in an? (NUMBER)-foot radius and dim light (?:for|in) an additional (NUMBER) feet"
)
def _shines(reading: Reading, bright: str, dim: str) -> None:
    _always(reading, light=int(bright) + int(dim))


@NATURES.clause("SELF doesn't provoke (?:an )?opportunity attacks? when it flies out of an enemy's reach")
def _flies_by(reading: Reading) -> None:
    """It is certain only of one that moves at its flying speed."""
    if speed_of(reading.kit.record) != speeds(reading.kit.record).get("fly"):
        raise Unread
    _always(reading, forbids=("provoking",))


@NATURES.clause("SELF can't regain hit points or gain temporary hit points")
def _never_heals(reading: Reading) -> None:
    _always(reading, immune=("temporary",), modifiers=(ConditionModifier(on="healing_taken", scale="none"),))


@NATURES.clause("magic can't put (?:OWNER|him) to sleep")
def _sleepless(reading: Reading) -> None:
    _always(reading, immune=("magic_sleep",))


@NATURES.clause("SELF has advantage on (?:all )?(SCORE(?:,? (?:and )?SCORE)*) saving throws against magic")
def _cunning(reading: Reading, scores: str) -> None:
    for score in all_of("SCORE", scores):
        advantage(reading, "check", Filter(tags=(f"{score[:3]}_save",), alternatives=any_tag("spell", "magical")))


@NATURES.clause(
    "SELF has advantage on saving throws against poison, spells, and illusions, as well as to resist being "
    "(STATE(?: or STATE)*)"
)
def _resilient(reading: Reading, states: str) -> None:
    resisted = (tag for state in ("poisoned", *all_of("STATE", states)) for tag in (f"against_{state}", state))
    advantage(
        reading, "check", Filter(tags=("save",), alternatives=any_tag("against_poison", "spell", "illusion", *resisted))
    )


@NATURES.clause("SELF has advantage on saving throws against (?:any effect that turns|effects that turn) undead")
def _resists_turning(reading: Reading) -> None:
    advantage(reading, "check", Filter(tags=("against_turned",)))


@NATURES.clause(
    "(?:in the first round of (?:a )?combat, )?SELF has advantage on attack rolls against any creature it has surprised"
)
def _ambushes(reading: Reading) -> None:
    advantage(reading, "attack", Filter(subject=_SURPRISED))


@NATURES.clause("if SELF surprises a creature and hits it with an attack during the first round of combat")
def _strikes_by_surprise(reading: Reading) -> None:
    set_off(reading, "hit", Filter(actor=ME, subject=_SURPRISED))


@NATURES.clause("SELF can take one reaction on every turn in (?:a )?combat")
def _reactive(reading: Reading) -> None:
    set_off(reading, "turn_start", Filter(at_most={"me.reaction": 0}), Adjust(gauge="reaction", amount=1, to="me"))


@NATURES.clause(
    "whenever SELF is subjected to (TYPE) damage, it takes no damage and (?:instead )?regains a number of hit points "
    "equal to the (TYPE) damage dealt"
)
def _absorbs(reading: Reading, kind: str, again: str) -> None:
    """A moment's amount is that of the whole blow, so for one of several types the GM is asked."""
    if again != kind:
        raise Unread
    mixed = Filter(alternatives=any_tag(*(other for other in DAMAGE_TYPES if other != kind)))
    heals = Heal(to="me", amount="amount", only_if=Filter(negated=mixed))
    asks = AskGm(text=f"It regains as many hit points as this blow's {kind} damage.", to="me", only_if=mixed)
    set_off(reading, "harming", Filter(subject=ME, tags=(kind,)), Change(scale="none", type=kind), heals, asks)
