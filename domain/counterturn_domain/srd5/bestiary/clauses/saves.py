"""Clauses of saving throws, and of what happens at once: damage, healing, drains and movement."""

import re

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import Adjust, Apply, Area, Check, Damage, Heal, Lift, Move
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.srd5.bestiary.plans import ME, Lasting, Save
from counterturn_domain.srd5.bestiary.reading import Grammar, Reading, damages
from counterturn_domain.srd5.bestiary.stat_block import speed_of, speeds
from counterturn_domain.srd5.bestiary.wording import Unread, id_of

SAVES = Grammar()

_AGAINST = "(?: against (?:this magic|disease|poison|being magically petrified))?"
_NUMBED = (
    "is stable but poisoned for 1 hour, even after regaining hit points, "
    "and (?:is )?paralyzed while poisoned in this way"
)
_CURES = {"curse": "curse", "disease": "disease", "poison": "poisoned", "blindness": "blinded", "deafness": "deafened"}


@SAVES.clause(
    f"(?:TARGET )?must (?:then )?(?:succeed on|make|make on) an? dc (NUMBER) (SCORE) saving throw{_AGAINST}(,? or)?"
)
def _save(reading: Reading, difficulty: str, score: str, otherwise: str | None) -> None:
    reading.add(save := Save(f"{score[:3]}_save", int(difficulty)))
    reading.save, reading.into = save, save.failed if otherwise else None


@SAVES.clause("(?:TARGET )?must succeed on an? (SCORE) contest against SELF or")
def _contest(reading: Reading, score: str) -> None:
    reading.add(save := Save(score[:3], f"1d20+me.{score[:3]}"))
    reading.save, reading.into = save, save.failed


@SAVES.clause("taking (DAMAGES) on a failed save(,? or half as much(?: damage)? on a successful one)?")
def _taking(reading: Reading, harm: str, half: str | None) -> None:
    save = reading.the_save()
    save.failed += damages(harm)
    save.half = bool(half)


@SAVES.clause("on a (?:failed save|failure)", "if (?:the saving throw fails|TARGET fails(?: the saving throw)?)")
def _on_failure(reading: Reading) -> None:
    reading.into = reading.the_save().failed


@SAVES.clause(
    "(?:on a (?:successful save|success)|if the saving throw is successful), TARGET takes (?:only )?half "
    "(?:as much|the)(?: TYPE)? damage(?:,? (?:and|but) (?:isn't (?:STATE|pushed|knocked prone)(?: or [a-z ]+)?))?"
)
def _half(reading: Reading) -> None:
    if not any(isinstance(plan, Damage) for plan in reading.the_save().failed):
        raise Unread
    reading.the_save().half = True


@SAVES.clause("if (?:the (?:saving throw|save) fails|TARGET fails the (?:saving throw|save)) by (NUMBER) or more")
def _on_bad_failure(reading: Reading, margin: str | int) -> None:
    _on_failure(reading)
    reading.only_if(Filter(at_most={"margin": -int(margin)}))


@SAVES.clause("if its saving throw result is (NUMBER) or lower")
def _on_low_result(reading: Reading, result: str) -> None:
    _on_bad_failure(reading, int(reading.the_save().difficulty) - int(result))


def _immunity_tag(reading: Reading) -> str:
    return f"has_faced_{id_of(reading.kit.record.index)[:26]}_{id_of(reading.ability.name)[:26]}"


@SAVES.clause(
    "if TARGET's saving throw is successful( or the effect ends for it)?, TARGET is immune to "
    "(?:SELF's|this) WORDS for the next 24 hours",
    "(?:on a successful saving throw, TARGET|TARGET that succeeds on the saving throw)() is immune to SELF's WORDS for "
    "(?:the next )?24 hours",
)
def _then_immune(reading: Reading, afterwards: str | None) -> None:
    """Whoever fails is marked at once, since it cannot suffer the same twice while the first lasts."""
    save, tag = reading.the_save(), _immunity_tag(reading)
    reading.narrow(negated=CreatureFilter(has_mine=tag))
    immune = Lasting(title=f"immunity to further {reading.ability.name}", tags=[tag])
    if afterwards:
        immune.apply = replace(immune.apply, only_if=save.only_if)
    (reading.plans if afterwards else save.passed).append(immune)


@SAVES.clause(
    r"TARGET that succeeds on the saving throw is immune to the WORDS of all [a-z ]+(?:\(but not [a-z ]+\))? "
    "for the next 24 hours"
)
def _then_immune_to_all(reading: Reading) -> None:
    _then_immune(reading, None)
    reading.narrow(negated=CreatureFilter(has=_immunity_tag(reading)))


@SAVES.clause("TARGET must repeat the saving throw at the end of its next turn")
def _second_save(reading: Reading) -> None:
    first, lasting, tag = reading.the_save(), reading.the_lasting(), "until_a_second_save"
    reading.save = Save(first.using, first.difficulty, to="me")
    again = Ability(name=reading.ability.name, when="turn_end", automatic=True, only_if=Filter(actor=ME))
    lasting.tags.append(tag)
    lasting.grants.append((again, [reading.save, Lift(tag=tag, to="me")]))


@SAVES.clause("on a success, the effect ends(?: on TARGET)?")
def _ends_on_success(reading: Reading) -> None:
    if reading.the_save().to != "me":
        raise Unread


@SAVES.clause("(?:TARGET )?takes? (DAMAGES)")
def _takes(reading: Reading, harm: str) -> None:
    if reading.during:
        raise Unread
    for damage in damages(harm):
        reading.add(damage)


@SAVES.clause("die")
def _dies(reading: Reading) -> None:
    reading.add(Adjust(gauge="health", most=True, amount="-target.health-target.wounds"))


@SAVES.clause("(?:(?:TARGET )?(?:is |be )?(?:also )?knocked|(?:TARGET )?falls?) prone")
def _prone(reading: Reading) -> None:
    reading.add(Lasting(["prone"]))


@SAVES.clause(
    "(?:TARGET )?(?:is|be) (push)ed (?:up to )?(NUMBER) feet (?:away(?: from (?:OWNER|him))?)",
    "(?:TARGET )?(?:is|be) (pull)ed (?:up to )?(NUMBER) feet (?:straight )?toward (?:OWNER|him)",
)
def _moved(reading: Reading, how: str, feet: str) -> None:
    reading.add(Move(how="push" if how == "push" else "pull", feet=int(feet)))


@SAVES.clause("SELF pulls each creature grappled by it up to (NUMBER) feet straight toward it")
def _reels_in(reading: Reading, feet: str) -> None:
    held = Area("around", 1_000, CreatureFilter(has_mine="grappled"))
    reading.plans.append(Move(how="pull", feet=int(feet), to=held))


@SAVES.clause(
    "(?:its|TARGET's|have its) hit point maximum (?:is )?reduced by an amount equal to the (?:(TYPE) )?damage taken"
    "(, and SELF regains hit points equal to that amount)?"
)
def _drained(reading: Reading, kind: str | None, feeds: str | None) -> None:
    dealt = [
        plan for plan in (*reading.plans, *(reading.save.failed if reading.save else ())) if isinstance(plan, Damage)
    ]
    if not dealt or (kind and dealt[-1].type != kind):
        raise Unread
    if reading.into is None and reading.save and reading.save.half and len(reading.plans) == 1:
        reading.into = reading.plans  # Whichever way the save goes, its damage is all that was taken.
    if kind and reading.plans[-1] is dealt[-1] and dealt[1:]:
        # Naming `dealt` makes it a blow of its own, so that the drain counts only this type.
        reading.plans[-1] = replace(dealt[-1], only_if=Filter(at_least={"dealt": 0}))
    reading.add(Adjust(gauge="health", most=True, amount="-dealt"))
    if feeds:
        reading.add(Heal(to="me", amount="dealt"))


SAVES.says_nothing(
    "(?:this|the) reduction lasts until TARGET finishes a long rest",
    "TARGET dies if this (?:effect|attack) reduces its hit point maximum to 0",
)


@SAVES.clause(
    f"if the (poison) damage reduces TARGET to 0 hit points, TARGET {_NUMBED}",
    f"()a creature reduced to 0 hit points by (?:SELF|an? [a-z ]+) {_NUMBED}",
)
def _felled_by_venom(reading: Reading, by_poison: str) -> None:
    felled = Filter(target=CreatureFilter(has="down"), at_least={"dealt": 1})
    numbed = Lasting(["poisoned", "paralyzed"], Apply(condition="?", rounds=600, only_if=felled), tags=["poisoned"])
    save = reading.the_save() if by_poison else None
    for branch in (reading.plans,) if save is None else (save.failed, save.passed) if save.half else (save.failed,):
        branch += [Apply(condition="stable", only_if=felled), numbed]


@SAVES.clause("(SELF|the target) (?:magically )?regains (DICE) hit points")
def _heals(reading: Reading, who: str, amount: str) -> None:
    if who == "SELF":
        reading.plans.append(Heal(to="me", amount=amount, only_if=reading.use_guard()))
    else:
        reading.add(Heal(amount=amount))


@SAVES.clause(
    f"is freed from any ((?:(?:{'|'.join(_CURES)})(?:,? or |, )?)+)",
    "in addition, the touch (removes all diseases and neutralizes all poisons) afflicting the target",
)
def _cures(reading: Reading, ills: str) -> None:
    for ill in dict.fromkeys(re.findall("|".join(_CURES), ills)):
        reading.add(Lift(tag=_CURES[ill]))


@SAVES.clause(
    "SELF (?:magically )?teleports(?:, along with any equipment OWNER is wearing or carrying,)? "
    "up to (NUMBER) feet to an unoccupied space OWNER can see"
)
def _teleports(reading: Reading, feet: str) -> None:
    reading.plans.append(Move(how="teleport", to="me", feet=int(feet)))


@SAVES.clause(
    "SELF (?:can then (?:fly|move)|moves|flies) up to (half )?ITS (flying )?speed"
    "( without provoking opportunity attacks)?"
)
def _moves(reading: Reading, half: str | None, flying: str | None, safely: str | None) -> None:
    record, tag = reading.kit.record, "slipping_away"
    feet = speeds(record).get("fly", 0) if flying else speed_of(record)
    walk = Move(how="walk", to="me", feet=feet // 2 if half else feet)
    safe = Lasting(apply=Apply(condition="?", to="me", until="this_turn"), title="slipping away", forbids=["provoking"])
    safe.tags.append(tag)
    reading.plans += [safe, walk, Lift(tag=tag, to="me")] if safely else [walk]


@SAVES.clause(r"SELF makes an? SCORE \(([a-z ]{3,20})\) check")
def _checks(reading: Reading, skill: str) -> None:
    reading.plans.append(Check(using=id_of(skill), difficulty=0, to="me"))
