"""Clauses of what lasts: conditions, impairments, how long they go on, and what ends them."""

import re

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability, ConditionModifier
from counterturn_domain.engine.model.effects import Apply, Check, Damage, Ending, Lift, RepeatedCheck
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.srd5.bestiary.clauses.rolls import ROLLS, modifiers_on
from counterturn_domain.srd5.bestiary.plans import ME, SOURCE, Again, Lasting, all_hold
from counterturn_domain.srd5.bestiary.reading import Grammar, Reading, damages
from counterturn_domain.srd5.bestiary.wording import Unread, all_of, key_of
from counterturn_domain.srd5.wounds import ENDS_ON_HEALING

CONDITIONS = Grammar()

_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_MOST_ROUNDS, _MOST_STACKS = 1_000, 20
_WHILE = "(?:while (?:it is )?(STATE) in this way|until (?:this|the) (poison|curse) ends)"
_WAKES = "(?:another creature|someone) (?:uses|takes|can use) an action to (?:wake it|shake (?:it|TARGET) awake)"
_SPELL_ENDS_IT = "(?:an? |the )?WORDS spell or (?:similar|other) magic"
_EACH_TURN = "at the (start|end) of each of (its|TARGET's|SELF's) turns"


def _limit(lasting: Lasting, **keys: object) -> None:
    lasting.apply, lasting.ends = replace(lasting.apply, **keys), True


def _join(reading: Reading, main: Lasting, names: list[str]) -> None:
    """Adds conditions that last as long as another. Sleep can end sooner, so it stays apart."""
    guard = None if reading.use_guard() == main.apply.only_if else reading.guard
    main.tags += main.names[:1]
    if not guard and names != ["unconscious"]:
        main.names += names
    elif main.apply.repeat:
        raise Unread
    else:
        main.besides.append(Lasting(names, Apply(condition="?", only_if=guard), tags=main.names[:1]))


@CONDITIONS.clause("(?:TARGET )?(?:is|be|becomes?|falls?)( also)? (?:magically )?(STATES)")
def _becomes(reading: Reading, also: str | None, states: str) -> None:
    if reading.during:
        _join(reading, reading.during, all_of("STATE", states))
        return
    if also and reading.save:
        reading.into = reading.save.failed
    reading.put_on(Lasting(all_of("STATE", states)))


@CONDITIONS.clause("(?:TARGET )?(?:is|falls)(?: also)? (STATES) (?:for the same duration|while STATE in this way)")
def _becomes_as_long(reading: Reading, states: str) -> None:
    _join(reading, reading.the_lasting(), all_of("STATE", states))


@CONDITIONS.clause(_WHILE)
def _while(reading: Reading, state: str | None, noun: str | None) -> None:
    reading.during = lasting = reading.the_lasting()
    if (state or {"poison": "poisoned"}.get(noun or "", noun)) not in (*lasting.names, *lasting.tags):
        raise Unread
    lasting.tags += lasting.names[:1]


@CONDITIONS.clause("in addition")
def _in_addition(reading: Reading) -> None:
    reading.during = reading.the_lasting()


@CONDITIONS.clause("TARGET (?:magically )?begins to turn to stone and is restrained")
def _stiffens(reading: Reading) -> None:
    reading.put_on(Lasting(["restrained"], title="turning to stone", tags=["petrified"]))


@CONDITIONS.clause("be cursed with ([a-z]+ lycanthropy)")
def _cursed_for_good(reading: Reading, curse: str) -> None:
    reading.put_on(Lasting(title=curse, tags=["curse", "lasting"]))


@CONDITIONS.clause("TARGET is (?:magically )?cursed(?= for)")
def _cursed(reading: Reading) -> None:
    reading.put_on(Lasting(title="cursed", tags=["curse"]))


@CONDITIONS.clause("(?:it|TARGET) (?:ignites|catches fire)")
def _ignites(reading: Reading) -> None:
    reading.put_on(Lasting(title="on fire"))


@CONDITIONS.clause("until (?:TARGET|someone) takes an action to douse (?:the fire|SELF)")
def _until_doused(reading: Reading) -> None:
    reading.during = reading.the_lasting()
    reading.during.remedy = "Douse the fire"


@CONDITIONS.clause("lose (DICE) hit points at the start of each of its turns due to an? ([a-z]+ wound)")
def _wounded(reading: Reading, amount: str, title: str) -> None:
    tick = Ability(name=title, when="turn_start", automatic=True, only_if=Filter(actor=ME))
    loss = Damage(amount=amount, to="me", times="stacks")
    reading.put_on(Lasting(title=title, tags=["open_wound"], grants=[(tick, [loss])]))


@CONDITIONS.clause(
    "each time SELF hits the wounded target with this attack, the damage dealt by the wound increases by (DICE)"
)
def _wounded_again(reading: Reading, amount: str) -> None:
    save, wound, wounded = reading.the_save(), reading.the_lasting(), CreatureFilter(has_mine="open_wound")
    if not any(isinstance(it, Damage) and it.amount == amount for _, plans in wound.grants for it in plans):
        raise Unread
    wound.stacks = _MOST_STACKS
    save.only_if = all_hold((save.only_if, Filter(negated=Filter(target=wounded))))
    reading.plans.insert(reading.plans.index(save), Again(wound, Filter(target=wounded)))


@CONDITIONS.clause(
    r"any creature can take an action to stanch the wound with a successful dc (NUMBER) SCORE \(([a-z]+)\) check"
)
def _stanched(reading: Reading, difficulty: str, skill: str) -> None:
    wound = reading.the_lasting()
    wound.remedy, wound.remedy_check = "Stanch a wound", RepeatedCheck(skill, int(difficulty))


@CONDITIONS.clause("the wound also closes if the target receives magical healing")
def _closed_by_healing(reading: Reading) -> None:
    reading.the_lasting().tags.append(ENDS_ON_HEALING)


@CONDITIONS.clause("TARGET is restrained by webbing")
def _webbed(reading: Reading) -> None:
    reading.put_on(Lasting(["restrained"], title="webbed", tags=["restrained", "webbing"]))


@CONDITIONS.clause(
    "as an action, TARGET can make an? dc (NUMBER) (SCORE) check, (?:bursting|escaping from) the webbing on a success"
)
def _breaks_free(reading: Reading, difficulty: str, score: str) -> None:
    check = Check(using=score[:3], difficulty=int(difficulty), to="me", passed=(Lift(tag="webbing", to="me"),))
    reading.the_lasting().grants.append((Ability(name="Break free", pay={"action": 1}), [check]))


@CONDITIONS.clause("(?:(?:these effects|this effect|the effect) lasts? )?for (NUMBER) (round|minute|hour|day)s?")
def _for(reading: Reading, count: str, unit: str) -> None:
    """Whatever outlasts any fight has no limit within this one."""
    rounds = int(count) * _ROUNDS[unit]
    _limit(reading.the_lasting(), rounds=rounds if rounds <= _MOST_ROUNDS else None)


@CONDITIONS.clause("until the (start|end) of (its|TARGET's|SELF's) next turn")
def _until_next_turn(reading: Reading, edge: str, whose: str) -> None:
    until = "next_turn_starts" if edge == "start" else "next_turn_ends"
    _limit(reading.the_lasting(), until=until, of="source" if whose == "SELF's" else "bearer")


@CONDITIONS.clause(f"(?:the (?:poison|curse) lasts )?until (?:it is )?(?:freed|removed|lifted) by {_SPELL_ENDS_IT}")
@CONDITIONS.clause("until magic such as the WORDS spell removes the [a-z]+")
def _until_cured(reading: Reading) -> None:
    _limit(lasting := reading.the_lasting())
    lasting.tags += [*lasting.names[:1], "lasting"]


@CONDITIONS.clause(
    "TARGET can repeat the saving throw (?:at the end of|on) each of its turns"
    "(, with disadvantage if SELF is within line of sight)?, ending the (?:effect|STATE condition|poison)"
    "(?: on itself)?(?: early)? (?:on a success|with a successful save)"
)
def _repeats(reading: Reading, harder: str | None) -> None:
    save, lasting = reading.the_save(), reading.the_lasting()
    _limit(lasting, repeat=RepeatedCheck(save.using, save.difficulty))
    for other in lasting.besides:
        if other.apply.only_if or other.remedy:
            raise Unread
        lasting.names += other.names
    lasting.besides.clear()
    if harder:
        lasting.tags += [*lasting.names[:1], tag := "harder_in_sight"]
        in_sight = Filter(tags=(tag,), source=CreatureFilter(within=2_000))
        lasting.modifiers.append(ConditionModifier(on="check", luck="unlucky", only_if=in_sight))


@CONDITIONS.clause(
    f"(?:or until|this effect ends for TARGET if|TARGET wakes up if) TARGET (takes damage) or (?:if )?{_WAKES}",
    f"(){_WAKES}",
)
def _woken(reading: Reading, by_damage: str) -> None:
    lasting = reading.the_lasting()
    sleep = next((one for one in (*lasting.besides, lasting) if one.names == ["unconscious"]), None)
    if sleep is None:
        raise Unread
    sleep.title, sleep.remedy = "asleep", "Wake a sleeper"
    sleep.tags.append("unconscious")
    if by_damage:
        _limit(sleep, ends_on=Ending("harmed", Filter(subject=ME)))


@CONDITIONS.clause("(?:TARGET )?can't regain hit points")
def _unhealing(reading: Reading) -> None:
    reading.impaired().modifiers.append(ConditionModifier(on="healing_taken", scale="none"))


@CONDITIONS.clause("(?:TARGET )?can't (?:use|take) reactions")
def _unreacting(reading: Reading) -> None:
    reading.impaired().forbids.append("reacting")


@CONDITIONS.clause("(?:its|TARGET's) speed is (?:halved|reduced by (NUMBER) feet)")
def _slowed(reading: Reading, feet: str | None) -> None:
    slower = ConditionModifier(on="speed", amount=-int(feet)) if feet else ConditionModifier(on="speed", scale="half")
    reading.impaired().modifiers.append(slower)


@CONDITIONS.clause(r"the target gains a \+(NUMBER) bonus to ac")
def _warded(reading: Reading, bonus: str) -> None:
    reading.impaired().modifiers.append(ConditionModifier(on="guard", amount=int(bonus)))


@CONDITIONS.clause(f"(?:TARGET )?(?:has|have) disadvantage on ({ROLLS})")
def _hindered(reading: Reading, rolls: str) -> None:
    reading.impaired().modifiers += modifiers_on(rolls, "unlucky")


@CONDITIONS.clause(f"(?:TARGET )?takes (DAMAGES) {_EACH_TURN}")
def _hurt_each_turn(reading: Reading, harm: str, edge: str, whose: str) -> None:
    turn = Filter(actor=SOURCE if whose == "SELF's" else ME)
    tick = Ability(name=reading.ability.name, when="turn_start" if edge == "start" else "turn_end", automatic=True)
    reading.impaired().grants.append((replace(tick, only_if=turn), [replace(it, to="me") for it in damages(harm)]))


@CONDITIONS.clause(f"{_EACH_TURN}, TARGET takes (DAMAGES)")
def _each_turn_hurt(reading: Reading, edge: str, whose: str, harm: str) -> None:
    _hurt_each_turn(reading, harm, edge, whose)


@CONDITIONS.clause(
    "SELF (?:and its light )?(?:magically )?(?:turns|becomes?) invisible until OWNER attacks"
    "((?:,? (?:or )?(?:casts a spell|uses (?:ITS )?[a-z]+(?: [a-z]+)??))*)"
    r",? or until ITS concentration (?:ends|is broken)(, up to 1 hour)? \(as if concentrating on a spell\)"
)
def _vanishes(reading: Reading, others: str, for_an_hour: str | None) -> None:
    used = [f"{key_of(name)}_action" for name in re.findall("uses (?:its |her |his )?([a-z ]+?)(?=,| or |$)", others)]
    tags = ["attack", *["spell"] * ("spell" in others), *used]
    doing = Filter(actor=ME, alternatives=tuple(Filter(tags=(tag,)) for tag in tags))
    unseen = Apply(condition="invisible", to="me", sustained=True, ends_on=Ending("declared", doing))
    reading.plans.append(replace(unseen, rounds=600) if for_an_hour else unseen)


CONDITIONS.says_nothing(
    "any equipment OWNER (?:wears or carries|is wearing or carrying) is invisible with (?:it|her|him)"
)
