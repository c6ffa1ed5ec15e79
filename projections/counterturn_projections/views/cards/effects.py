"""Puts a list of effects into sentences."""

from collections.abc import Iterator
from dataclasses import replace as changed

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model import effects as kinds
from counterturn_domain.engine.model.effects import AnyEffect, Area, Effects, Timed
from counterturn_domain.engine.model.luck import WrittenLuck, luck_value
from counterturn_projections.views.cards.filters import creature, proviso
from counterturn_projections.views.cards.moments import happening
from counterturn_projections.views.cards.words import (
    ME,
    Wording,
    counted,
    does,
    ground,
    listing,
    sentence,
    times,
    whom,
    whose,
    with_article,
)

_SCALINGS = {"half": "halve", "double": "double", "none": "prevent all of"}
_OUTCOMES = {"hit": "a hit", "miss": "a miss", "pass": "a success", "fail": "a failure"}


def told(words: Wording, effects: Effects, opening: str = "", *, optional: bool = False) -> Iterator[str]:
    """The sentences for these effects. The first starts with `opening`, and says "I may" if they are `optional`."""
    for place, run in enumerate(_runs(effects)):
        last, speaker = run[-1], "I may" if optional and place == 0 else ME
        lead = opening if place == 0 else "" if last.only_if else "Then "
        if needed := proviso(words, last.only_if):
            lead += f"if {needed}, "
        deeds = []
        for one in run:
            deeds.append(_deed(words, one) + _repeats(words, one))
            if (everybody := words.role("target")).startswith("each ") and everybody in deeds[-1]:
                words = changed(words, roles={**words.roles, "target": "each of them"})
        joiner = ", and " if any(mark in deeds[0] for mark in (",", " and ", " or ", " until ")) else " and "
        yield sentence(f"{lead}{speaker} {joiner.join(deeds)}")
        yield from _branches(words, last)


def _runs(effects: Effects) -> Iterator[list[AnyEffect]]:
    """The effects, a sentence's worth at a time: two at most, and one with an `if` by itself."""
    run: list[AnyEffect] = []
    for one in effects:
        if run and (len(run) == 2 or one.only_if or run[-1].only_if or any(run[-1].branches())):
            yield run
            run = []
        run.append(one)
    if run:
        yield run


def _branches(words: Wording, effect: AnyEffect) -> Iterator[str]:
    words = changed(words, roles={**words.roles, "target": ME if _receiver(words, effect) == ME else "it"})
    if isinstance(effect, kinds.Attack):
        yield from told(words, effect.hit, "On a hit, ")
        yield from told(words, effect.miss, "On a miss, ")
    elif isinstance(effect, kinds.Check):
        who = words.role("target")
        yield from told(words, effect.failed, f"If {does(who, 'fail')}, ")
        if effect.half:
            yield sentence(f"If {does(who, 'pass')}, {does(who, 'take')} only half the damage")
        yield from told(words, effect.passed, f"If {does(who, 'pass')}, ")


def _receiver(words: Wording, effect: AnyEffect) -> str:
    if not isinstance(effect.to, Area):
        return words.role(effect.to)
    return everybody_in(words, effect.to)


def everybody_in(words: Wording, area: Area) -> str:
    """Those whom an area catches, such as "each enemy in a 15 ft cone"."""
    kind = creature(words, area.affects).removeprefix("a ").removeprefix("an ").replace("another ", "other ")
    place = f"within {area.size} ft of me" if area.shape == "around" else f"in {ground(area)}"
    noun, that, rest = kind.partition(" that ")
    return f"each {noun} {place}{that}{rest}"


def _repeats(words: Wording, effect: AnyEffect) -> str:
    if isinstance(effect.times, int):
        return "" if effect.times == 1 else f" {times(effect.times)}"
    return f" (times: {words.amount(effect.times)})"


def _deed(words: Wording, effect: AnyEffect) -> str:
    """What the owner does, as it reads after "I"."""
    who = _receiver(words, effect)
    them = whom(who, ME)
    match effect:
        case kinds.Attack():
            manner = " ".join(humanize(tag) for tag in effect.tags)
            bonus = f" at {words.signed(effect.bonus)}" if effect.bonus else ""
            means = words.name(effect.using) if effect.using else "my weapon"
            return f"attack {them} with {means}{bonus}" + f" ({manner})" * bool(manner)
        case kinds.Check():
            check = f"roll {words.name(effect.using)} against {words.amount(effect.difficulty)}"
            return check if who == ME else f"make {them} {check}"
        case kinds.Damage():
            harm = words.measure(effect.amount, f"{humanize(effect.type or '')} damage".strip(), effect.scale)
            where = f" to the {humanize(effect.part)}" if effect.part else ""
            if who == ME:
                return f"take {harm}{where}"
            return f"deal {them} {harm}{where}" if where or " equal to " in harm else f"deal {harm} to {them}"
        case kinds.Heal(temporary=True):
            health = words.measure(effect.amount, "temporary health", effect.scale)
            return f"gain {health}" if who == ME else f"give {them} {health}"
        case kinds.Heal():
            healed = f"{whose(who)} {humanize(effect.part)}" if effect.part else them
            return f"heal {healed} by {words.amount(effect.amount, effect.scale)}"
        case kinds.Adjust():
            size = words.amount(effect.amount, effect.scale)
            lowers = size.startswith("-") and " + " not in size and " - " not in size
            gauge = f"{whose(who)} {'maximum ' * effect.most}{words.name(effect.gauge)}"
            return f"lower {gauge} by {size.lstrip('- ')}" if lowers else f"raise {gauge} by {size}"
        case kinds.Apply(condition=plain) if plain not in words.content.conditions:
            state = words.content.sentences.conditions.get(plain) or humanize(plain)
            return (f"become {state}" if who == ME else f"leave {who} {state}") + _lasting(words, effect, who)
        case kinds.Apply():
            name = words.condition(effect.condition)
            return (f"gain {name}" if who == ME else f"put {name} on {them}") + _lasting(words, effect, who)
        case kinds.Lift():
            what = (
                words.condition(effect.condition) if effect.condition else f"all {humanize(effect.tag or '')} effects"
            )
            some = f"{effect.stacks} stack{'s' * (effect.stacks > 1)} of " if effect.stacks else ""
            return f"end {some}{what} on {them}"
        case kinds.Move():
            return _move(words, effect, who)
        case kinds.Zone():
            place = ground(effect.area) if effect.area else "that area"
            return f"cover {place} with {words.condition(effect.condition)}{_lasting(words, effect, ME)}"
        case kinds.Summon():
            template = words.content.sheets.get(effect.template)
            name = template.name if template and template.name else humanize(effect.template)
            number = with_article(name) if effect.count == 1 else f"{words.amount(effect.count)} × {name}"
            return f"summon {number} within {effect.within} ft{_lasting(words, effect, 'it')}"
        case kinds.Use():
            used = listing(map(words.ability, effect.choices), "or")
            return f"use {used}" + f" on {them}" * (effect.to != "target") + " unless it is spent" * effect.limited
        case kinds.Change():
            return listing(_changes(words, effect))
        case kinds.Cancel():
            saved = words.role("subject")
            if words.moment == "the fall":
                return "stay up, with 1 health" if saved == ME else f"keep {saved} up, with 1 health"
            return f"cancel {words.moment}"
        case kinds.AskGm():
            return f"ask the GM to rule: “{effect.text}”"


def _move(words: Wording, effect: kinds.Move, who: str) -> str:
    feet = words.amount(effect.feet)
    far = f"({feet}) ft" if " " in feet else f"{feet} ft"
    match effect.how:
        case "swap":
            return f"swap places with {whom(who, ME)}"
        case "walk":
            return f"walk up to {far}" if who == ME else f"have {who} walk up to {far}"
        case "teleport":
            return f"teleport up to {far}" if who == ME else f"teleport {who} up to {far}"
        case how:
            return f"{how} {whom(who, ME)} {far}"


def _changes(words: Wording, effect: kinds.Change) -> Iterator[str]:
    what = words.moment
    if effect.target:
        new = words.role(effect.target)
        yield "become its target" if new == ME else f"turn {what} on {new}"
    if effect.reroll:
        yield "have the dice rolled again"
    if effect.add is not None:
        added = (
            words.measure(effect.add, f"{humanize(effect.type)} damage") if effect.type else words.amount(effect.add)
        )
        lowers = added.startswith("-") and " + " not in added
        yield f"take {added.lstrip('- ')} off {what}" if lowers else f"add {added}" + f" to {what}" * (not effect.type)
    if effect.scale:
        yield f"{_SCALINGS[effect.scale]} {f'the {humanize(effect.type)} damage' if effect.type else what}"
    if effect.luck:
        yield with_luck(words, what, effect.luck)
    if effect.outcome:
        yield f"make it {_OUTCOMES[effect.outcome]}"


def luck_word(words: Wording, luck: WrittenLuck) -> str:
    """The system's word for rolling twice, and keeping the better or the worse."""
    names = words.content.sentences.advantage
    return names.better if luck_value(luck) > 0 else names.worse


def with_luck(words: Wording, roll: str, luck: WrittenLuck) -> str:
    word = luck_word(words, luck)
    return f"give {roll} {word}" if word.endswith("advantage") else f"make {roll} {word}"


def _lasting(words: Wording, effect: Timed, bearer: str) -> str:
    """How long it lasts, as it reads after what is put on."""
    mine = effect.of == "source" or bearer == ME
    turn = "my" if mine else "its"
    ends = {
        "this_turn": "this turn ends",
        "this_round": "this round ends",
        "next_turn_starts": f"{turn} next turn starts",
        "next_turn_ends": f"{turn} next turn ends",
    }
    limits = [ends.get(effect.until, "")]
    if effect.ends_on:
        borne = changed(words, roles={"me": ME if bearer == ME else "it", "source": ME})
        limits.append(happening(borne, effect.ends_on.when, effect.ends_on.only_if))
    if isinstance(effect, kinds.Apply):
        if check := effect.repeat:
            passes = f"pass {words.name(check.using)} against {words.amount(check.difficulty)}"
            limits.append(
                f"{does(ME, passes)} as my turn ends" if bearer == ME else f"{does('it', passes)} as its turn ends"
            )
        near = "beside it" if effect.reach <= 5 else f"within {effect.reach} ft of it"
        limits.append(f"I am down or no longer {near}" * effect.held)
    limits.append("I go down or sustain something else" * effect.sustained)
    until = ", or ".join(filter(None, limits))
    rounds = f" for {counted(effect.rounds, 'rounds')}" if effect.rounds else ""
    return rounds + (f"{' or' * bool(rounds)} until {until}" if until else "")
