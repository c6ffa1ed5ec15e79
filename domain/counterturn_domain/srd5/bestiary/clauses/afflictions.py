"""Clauses of the rarer things that befall a target: corrosion, withering, slowness and being felled."""

from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import Adjust, Apply, AskGm
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.srd5.afflictions import CORRODING, WITHERED
from counterturn_domain.srd5.bestiary.plans import ME, Lasting, whose
from counterturn_domain.srd5.bestiary.reading import Grammar, Reading
from counterturn_domain.srd5.bestiary.wording import Unread
from counterturn_domain.srd5.economy import ACTION_OR_BONUS

AFFLICTIONS = Grammar()

_CORRODED = "is partly (?:dissolved|corroded) and takes a permanent and cumulative -1 penalty to the ac it offers"
_AC_IS_STATED = Filter(at_least={"target.stated_ac": 1})


@AFFLICTIONS.clause(
    f"(?:in addition, )?nonmagical (metal )?armor worn by TARGET {_CORRODED}",
    f"if TARGET is wearing nonmagical (metal )?armor, its armor {_CORRODED}",
)
def _corrodes(reading: Reading, metal: str | None) -> None:
    """A sheet that states its whole AC does not say how much of that is armor, and so the GM is asked."""
    worn = CreatureFilter(has="metal_armor" if metal else "armored", negated=CreatureFilter(has="magic_armor"))
    reading.add(Apply(condition=CORRODING, only_if=Filter(target=worn, negated=_AC_IS_STATED)))
    text = f"If the target wears nonmagical {metal or ''}armor, lower its AC by 1. Armor that gives 10 is destroyed."
    reading.add(AskGm(text=text, only_if=_AC_IS_STATED))


@AFFLICTIONS.clause("the armor is destroyed if the penalty reduces its ac to 10")
def _eaten_through(reading: Reading) -> None:
    if not any(isinstance(plan, Apply) and plan.condition == CORRODING for plan in reading.plans):
        raise Unread


@AFFLICTIONS.clause("(?:this|the) reduction lasts until removed by (?:an? |the )WORDS spell or (?:similar|other) magic")
def _withers(reading: Reading) -> None:
    plans = reading.save.failed if reading.save else reading.plans
    if not plans or not isinstance(drain := plans[-1], Adjust) or not drain.most:
        raise Unread
    plans.append(Apply(condition=WITHERED, only_if=drain.only_if))


@AFFLICTIONS.clause("if TARGET is killed by this damage, it is absorbed into SELF")
def _absorbs(reading: Reading) -> None:
    slain = Apply(condition="?", only_if=whose(CreatureFilter(has="dead")))
    reading.plans.append(Lasting(apply=slain, title="absorbed", forbids=["targeted"], tags=["lasting"]))


@AFFLICTIONS.clause("drop to 0 hit points")
def _felled(reading: Reading) -> None:
    reading.add(Adjust(gauge="health", amount="-target.health"))


@AFFLICTIONS.clause("(?:TARGET )?can't make more than one attack on its turn")
def _one_attack(reading: Reading) -> None:
    spent = Lasting(apply=Apply(condition="?", to="me", until="this_turn"), title="out of attacks", forbids=["attack"])
    once = Ability(name="One attack a turn", when="rolled", automatic=True, only_if=Filter(actor=ME, tags=("attack",)))
    reading.impaired().grants.append((once, [spent]))


@AFFLICTIONS.clause("TARGET can (?:take|use) either an action or a bonus action on its turn, (?:but )?not both")
def _action_or_bonus(reading: Reading) -> None:
    reading.impaired().tags.append(ACTION_OR_BONUS)
