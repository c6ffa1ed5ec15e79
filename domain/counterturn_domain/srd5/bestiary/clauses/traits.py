"""Clauses that begin a trait or a reaction: what sets it off, or what it always does."""

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition, ConditionModifier, Uses
from counterturn_domain.engine.model.effects import Apply, Cancel, Change, Check, Heal, Move, Use
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.engine.model.occasions import When
from counterturn_domain.srd5.bestiary.clauses.rolls import any_tag, modifiers_on
from counterturn_domain.srd5.bestiary.plans import ME, Lasting, Plan
from counterturn_domain.srd5.bestiary.reading import Grammar, Reading
from counterturn_domain.srd5.bestiary.stat_block import speed_of
from counterturn_domain.srd5.bestiary.wording import Unread, all_of, key_of

OPENERS = Grammar()
SEQUELS = Grammar()
"""Clauses that only go on from one of the `OPENERS`."""

MAGIC_WEAPONS = "SELF's weapon attacks are magical"
_INCLUDED = r"\(included in the attacks?\)"
_BESIDE_AN_ALLY = CreatureFilter(beside=CreatureFilter(relation="ally", negated=CreatureFilter(has="incapacitated")))
_TYPES = "TYPE(?: damage)?(?:(?:,? or |, )TYPE(?: damage)?)*"


def set_off(reading: Reading, when: When, test: Filter, *plans: Plan, asks: bool = False) -> None:
    """Has a trait wait for a moment, and then do these things."""
    if reading.ability.when or reading.plans:
        raise Unread
    reading.change(when=when, automatic=not asks)
    reading.needs.append(test)
    reading.plans += plans
    reading.is_aimed = True


def advantage(reading: Reading, on: str, test: Filter) -> None:
    """Has a trait give advantage on the rolls that pass a test."""
    reading.modifiers.append(ConditionModifier(on=on, luck="lucky", only_if=test))


def _attacks_called(reading: Reading, name: str) -> list[str]:
    if key_of(name) not in reading.kit.actions:
        raise Unread
    return reading.kit.actions[key_of(name)]


OPENERS.says_nothing(
    f"{MAGIC_WEAPONS}(?: and deal an extra DAMAGES on a hit {_INCLUDED})?",
    f"when SELF hits with (?:an?|any) (?:metal )?(?:melee )?weapon, "
    f"(?:it|the weapon) deals an extra DAMAGES {_INCLUDED}",
    f"a melee weapon deals one extra die of its damage when SELF hits with it {_INCLUDED}",
    f"any (?:metal )?melee weapon SELF wields deals an extra DAMAGES on a hit {_INCLUDED}",
    "SELF deals double damage to objects and structures",
)


@OPENERS.clause(
    "SELF has advantage on (?:an attack roll|attack rolls) against a creature if at least one of SELF's allies "
    "is within 5 feet of the creature and the ally isn't incapacitated"
)
def _pack_tactics(reading: Reading) -> None:
    advantage(reading, "attack", Filter(subject=_BESIDE_AN_ALLY))


@OPENERS.clause("SELF has advantage on melee attack rolls against any creature that doesn't have all its hit points")
def _frenzy(reading: Reading) -> None:
    advantage(reading, "attack", Filter(tags=("melee",), subject=CreatureFilter(at_least={"wounds": 1})))


@OPENERS.clause("SELF has advantage on attack rolls against any creature grappled by it")
def _grappler(reading: Reading) -> None:
    advantage(reading, "attack", Filter(subject=CreatureFilter(has_mine="grappled")))


@OPENERS.clause("SELF has advantage on saving throws against (?:spells and other magical effects|magic)")
def _resists_magic(reading: Reading) -> None:
    advantage(reading, "check", Filter(tags=("save",), alternatives=any_tag("spell", "magical")))


@OPENERS.clause(
    r"SELF has advantage on (wisdom \(perception\) checks and on )?saving throws against being "
    "((?:(?:knocked )?STATE(?:,? (?:or|and) |, )?)+)"
)
def _resists_conditions(reading: Reading, watchful: str | None, states: str) -> None:
    tags = dict.fromkeys(tag for state in all_of("STATE", states) for tag in (f"against_{state}", state))
    advantage(reading, "check", Filter(tags=("save",), alternatives=any_tag(*tags)))
    if watchful:
        advantage(reading, "check", Filter(tags=("perception",)))


@OPENERS.clause(
    "SELF has advantage on strength and dexterity saving throws made against effects that would knock it prone"
)
def _sure_footed(reading: Reading) -> None:
    advantage(reading, "check", Filter(tags=("against_prone",), alternatives=any_tag("str_save", "dex_save")))


@OPENERS.clause(
    "SELF can take the disengage or hide action as a bonus action on each of its turns()",
    "on each of its turns, SELF can use a bonus action to take the (dash), disengage, or hide action",
)
def _nimble(reading: Reading, dash: str) -> None:
    tag = "cunning_action" if dash else "nimble_escape"
    reading.extras.append(ConditionDefinition(name=reading.ability.name, text=reading.ability.text, tags=(tag,)))


@OPENERS.clause(
    "at the start of its turn, SELF can gain advantage on all melee weapon attack rolls (?:it makes )?"
    "during that turn, but attack rolls against it have advantage until the start of its next turn"
)
def _reckless(reading: Reading) -> None:
    bold = Lasting(apply=Apply(condition="?", to="me", until="this_turn"), title="attacking recklessly")
    bold.modifiers += modifiers_on("melee weapon attack rolls", "lucky")
    open = Lasting(apply=Apply(condition="?", to="me", until="next_turn_starts"), title="wide open")
    open.modifiers.append(ConditionModifier(on="attacked", luck="lucky"))
    set_off(reading, "turn_start", Filter(actor=ME), bold, open, asks=True)


@OPENERS.clause(
    "if SELF moves at least (NUMBER) feet straight toward an? (?:target|creature) and then hits it with (?:an?|ITS) "
    "(WORDS)(?: attack)? on the same turn"
)
def _charges(reading: Reading, feet: str, attack: str) -> None:
    _attacks_called(reading, attack)
    charging = replace(ME, at_least={"moved": int(feet)})
    set_off(reading, "hit", Filter(actor=charging, tags=(f"{key_of(attack)}_action",)))


@SEQUELS.clause("TARGET takes an extra (DICE) (?:(TYPE) )?damage(?: from the attack)?")
def _extra_damage(reading: Reading, amount: str, kind: str | None) -> None:
    if reading.ability.when != "hit" or reading.into is not reading.plans:
        raise Unread
    reading.add(Change(add=amount, type=kind))


@SEQUELS.clause(
    "if TARGET is prone, SELF can make (?:one|another) (?:attack with ITS (WORDS)|(WORDS) attack) "
    "against it as a bonus action"
)
def _follows_up(reading: Reading, *names: str | None) -> None:
    name, tag = next(filter(None, names)), "run_down"
    first, *_ = _attacks_called(reading, name)
    reading.plans.append(Lasting(apply=Apply(condition="?", until="this_turn"), title="run down", tags=[tag]))
    again = Ability(
        name=f"{reading.ability.name}: {name}"[:100], pay={"bonus_action": 1}, effects=(Use(ability=first),)
    )
    reading.extras.append(replace(again, affects=CreatureFilter(has="prone", has_mine=tag)))


@OPENERS.clause(
    "once per turn, SELF can deal an extra (DICE) damage to a creature it hits with "
    "a weapon attack if that creature is "
    "within 5 feet of an ally of SELF that isn't incapacitated"
)
def _ganging_up(reading: Reading, amount: str) -> None:
    set_off(reading, "hit", Filter(actor=ME, subject=_BESIDE_AN_ALLY, tags=("weapon",)), Change(add=amount))
    reading.change(uses=Uses(1, "turn"))


@OPENERS.clause(
    "(?:once per turn, )?SELF deals an extra (DICE) damage when it hits a target with a weapon attack "
    "and has advantage on the attack roll, or when the target is within 5 feet of an ally of SELF that isn't "
    "incapacitated and SELF doesn't have disadvantage on the attack roll"
)
def _sneak_attack(reading: Reading, amount: str) -> None:
    helped = Filter(subject=_BESIDE_AN_ALLY, negated=Filter(tags=("disadvantage",)))
    chance = Filter(actor=ME, tags=("weapon",), alternatives=(*any_tag("advantage"), helped))
    set_off(reading, "hit", chance, Change(add=amount))
    reading.change(uses=Uses(1, "turn"))


@OPENERS.clause(
    "when SELF reduces a creature to 0 hit points with a melee attack on its turn, SELF can take a bonus action "
    "to move up to half its speed and make an? (WORDS) attack"
)
def _rampage(reading: Reading, attack: str) -> None:
    first, *_ = _attacks_called(reading, attack)
    roused = Lasting(apply=Apply(condition="?", to="me", until="this_turn"), title="on a rampage")
    run = Move(how="walk", to="me", feet=speed_of(reading.kit.record) // 2)
    roused.grants.append((Ability(name=reading.ability.name, pay={"bonus_action": 1}), [run, Use(ability=first)]))
    set_off(reading, "dropped", Filter(actor=ME, tags=("melee",), negated=Filter(tags=("opportunity",))), roused)


@OPENERS.clause("as a bonus action, SELF can move up to its speed toward a hostile creature that it can see")
def _rushes(reading: Reading) -> None:
    reading.change(pay={"bonus_action": 1})
    reading.plans.append(Move(how="walk", to="me", feet=speed_of(reading.kit.record)))


@OPENERS.clause("when SELF dies, it explodes(?: in an? (?:burst|cloud) of [a-z]+(?: and [a-z]+| [a-z]+)?(?=$|,))?")
def _explodes(reading: Reading) -> None:
    set_off(reading, "dropped", Filter(subject=ME))
    reading.is_aimed = False


@OPENERS.clause("at the (start|end) of each of (?:SELF's|ITS) turns(?=, each creature)")
def _each_turn(reading: Reading, edge: str) -> None:
    set_off(reading, "turn_start" if edge == "start" else "turn_end", Filter(actor=ME))


SEQUELS.says_nothing(
    "flammable objects (?:in the aura )?that aren't being worn or carried (?:in that area )?(?:ignite|are ignited)",
    "the explosion ignites flammable objects in that area that aren't being worn or carried",
    "it destroys SELF's weapons",
)


@OPENERS.clause("a creature that touches SELF or hits it with a melee attack while within (NUMBER) feet of it")
def _hurts_to_touch(reading: Reading, feet: str) -> None:
    set_off(reading, "hit", Filter(subject=ME, actor=CreatureFilter(within=int(feet)), tags=("melee",)))


@OPENERS.clause("any creature( hostile to SELF)? that starts its turn within (NUMBER) feet of SELF")
def _aura(reading: Reading, hostile: str | None, feet: str) -> None:
    near = CreatureFilter(relation="enemy" if hostile else ("ally", "enemy"), within=int(feet))
    set_off(reading, "turn_start", Filter(actor=near))


@SEQUELS.clause("unless SELF is incapacitated")
def _unless_incapacitated(reading: Reading) -> None:
    reading.needs.append(Filter(me=CreatureFilter(negated=CreatureFilter(has="incapacitated"))))


@OPENERS.clause("SELF regains (NUMBER) hit points at the start of its turn(?: if it has at least 1 hit point)?")
def _regenerates(reading: Reading, amount: str) -> None:
    set_off(reading, "turn_start", Filter(actor=ME), Heal(to="me", amount=int(amount)))


@SEQUELS.clause("isn't in sunlight or running water")
def _unless_exposed(reading: Reading) -> None:
    for place in map(reading.kit.marker, ("in_sunlight", "in_running_water")):
        reading.needs.append(Filter(me=CreatureFilter(negated=CreatureFilter(has=place))))


@SEQUELS.clause(
    f"if SELF takes ({_TYPES})( or damage from holy water)?, this trait doesn't function "
    "at the start of SELF's next turn"
)
def _held_off(reading: Reading, kinds: str, holy: str | None) -> None:
    seared = reading.kit.marker("not_regenerating")
    harmed = Filter(
        subject=ME, alternatives=any_tag(*dict.fromkeys(all_of("TYPE", kinds)), *["holy_water"] * bool(holy))
    )
    sear = Apply(condition=seared, to="me", until="next_turn_starts")
    name = f"{reading.ability.name} held off"[:100]
    reading.extras.append(Ability(name=name, when="harmed", automatic=True, only_if=harmed, effects=(sear,)))
    reading.needs.append(Filter(me=CreatureFilter(negated=CreatureFilter(has=seared))))


@OPENERS.clause("if SELF takes (TYPE) damage(?:, it partially freezes)?")
def _when_harmed(reading: Reading, kind: str) -> None:
    reading.during = reading.lasting = Lasting(apply=Apply(condition="?", to="me"))
    set_off(reading, "harmed", Filter(subject=ME, tags=(kind,)), reading.during)


@OPENERS.clause(
    r"if damage reduces SELF to 0 hit points, it must make a constitution saving throw "
    r"with a dc of (NUMBER) ?\+ ?the damage taken, unless the damage is (TYPE) or from a critical hit"
)
def _fortitude(reading: Reading, base: str, kind: str) -> None:
    stands = Check(using="con_save", difficulty=f"{base}+amount", to="me", passed=(Cancel(),))
    set_off(reading, "dropping", Filter(subject=ME, negated=Filter(alternatives=any_tag(kind, "critical"))), stands)


@SEQUELS.clause("on a success, SELF drops to 1 hit point instead")
def _keeps_standing(reading: Reading) -> None:
    if reading.ability.when != "dropping":
        raise Unread


@OPENERS.clause(
    "if SELF takes (NUMBER) damage or less that would reduce it to 0 hit points, it is reduced to 1 hit point instead"
)
def _relentless(reading: Reading, most: str) -> None:
    set_off(reading, "dropping", Filter(subject=ME, at_most={"amount": int(most)}), Cancel())


@OPENERS.clause("SELF adds (NUMBER) to its ac against one melee attack that would hit it")
def _parries(reading: Reading, bonus: str) -> None:
    struck = Filter(subject=ME, tags=("attack", "melee", "hit"), negated=Filter(tags=("critical",)))
    set_off(reading, "rolled", struck, Change(add=-int(bonus)), asks=True)


@SEQUELS.clause("to do so, SELF must see the attacker and be wielding a melee weapon")
def _must_see(reading: Reading) -> None:
    reading.needs.append(Filter(me=CreatureFilter(negated=CreatureFilter(has="blinded"))))
    reading.needs.append(Filter(actor=CreatureFilter(negated=CreatureFilter(has="invisible"))))
