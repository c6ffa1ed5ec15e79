"""Fights with generated abilities that differ only in what the foes keep to themselves give a seat the same bytes."""

import copy
import re
from contextlib import suppress
from math import dist
from unittest.mock import patch

import msgspec
import pytest
from msgspec.structs import replace

from counterturn_domain.engine import dice_keys
from counterturn_domain.engine.commands.rulings.base import Ruling
from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import narrate
from counterturn_server.importers.setups import starter_content
from counterturn_server.systems import SYSTEMS
from tests.properties.test_secrecy import shown
from tests.support.ability_fights import CHECKS, file_with_abilities, writer_for
from tests.support.arena import Refusal
from tests.support.random_abilities import MINION, MOMENTS, OWN_GAUGE, SPELLS, modifiable
from tests.support.random_play import FLOOR, Players, seated
from tests.support.twins import SECRET, Twins

COMMANDS = 25
NEVER = {"me": {"at_least": {OWN_GAUGE: 999}}}
WAITING = [f"{SECRET}_{when}" for when in MOMENTS]


def foes(file):
    return [sheet for sheet in file["combatants"] if sheet["side"] != "party"]


def give(file, key, ids):
    """A list replaces that of a template, so it begins with what the template has."""
    templates = starter_content(SYSTEMS[file["rules"]]).sheets
    for sheet in foes(file):
        inherited = getattr(templates.get(sheet.get("template")), key, ())
        sheet[key] = [*sheet.get(key, inherited), *ids]


def define_for_every_moment(file, writer, keys):
    for name, when in zip(WAITING, MOMENTS, strict=True):
        file["abilities"][name] = writer.ability(when, SPELLS) | keys


def unused_abilities(file, writer):
    for section in ("abilities", "spells"):
        file[section][f"{SECRET}_{section}"] = writer.ability(None, ())
        give(file, section, [f"{SECRET}_{section}"])


def unfired_traits(file, writer):
    define_for_every_moment(file, writer, {"automatic": True, "if": NEVER})
    modifiers = [writer.modifier() | {"if": NEVER} for _ in range(12)]
    file["conditions"][SECRET] = {"grants": WAITING, "modifiers": modifiers, "immune": ["acid"]}
    give(file, "traits", [SECRET])


def secret_conditions_and_auras(file, _):
    aura = {"size": 15, "condition": f"{SECRET}_air", "affects": {"is": ["me", "ally"]}}
    file["conditions"] |= {SECRET: {"secret": True, "aura": aura}, f"{SECRET}_air": {"secret": True}}
    give(file, "conditions", [SECRET])


def own_gauges(file, _):
    for sheet in foes(file):
        sheet["gauges"] |= {SECRET: {"most": 3, "refills": "turn_start"}}
        sheet["starts_with"] = {SECRET: 1}


def reactions_that_are_never_used(file, writer):
    optional_reactions(file, writer)
    for sheet in foes(file):
        sheet["orders"] |= dict.fromkeys(WAITING, "never")


def optional_reactions(file, writer):
    define_for_every_moment(file, writer, {"automatic": False})
    give(file, "abilities", WAITING)


def twin_fights(rules, seed, *secrets):
    plain = file_with_abilities(rules, seed)
    other = copy.deepcopy(plain)
    for secret in secrets:
        secret(other, writer_for(rules, -seed - 1))
    return [seated(file, seed) for file in (plain, other)]


def first_difference(one, other):
    at = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), len(one))
    return one[max(at - 200, 0) : at + 100], other[max(at - 200, 0) : at + 100]


def leaks(fights, seed, seat="c0-c1"):
    """For each route by which the seat can tell the twins apart, where they first differ."""
    twins = Twins.of(fights, seed)
    twins.connect()
    twins.start()
    twins.play(COMMANDS)
    return {route: first_difference(*both) for route, both in twins.routes(seat).items() if both[0] != both[1]}


SECRETS = [unused_abilities, unfired_traits, secret_conditions_and_auras, own_gauges, reactions_that_are_never_used]


@pytest.mark.parametrize("rules", CHECKS)
@pytest.mark.parametrize(("seed", "secret"), list(enumerate(SECRETS)))
def test_what_the_foes_keep_to_themselves_reaches_a_seat_by_no_route(rules, seed, secret):
    fights = twin_fights(rules, seed, secret)
    assert leaks(fights, seed) == {}
    assert fights[0].view() != fights[1].view()


def unnumbered(sent):
    """Without what the wait itself changes: the dice key, and the entry's number in ids and in acts' keys."""
    numbered = rf'(?<={MINION}_)\d+|(?<="commitment":")\w+|(?<=")\d+(?=\.\w+")'
    return re.sub(numbered, "", msgspec.json.encode(sent).decode())


@patch.object(dice_keys, "face", lambda key, nonce, number, sides: sides // 2 + 1)
def declined_prompts(rules, seed):
    """Plays twins, of which one declines every prompt that the other lacks. Returns how many those were.

    Each die shows one face, since the keys change with every entry and one twin has more of those.
    """
    plain, wary = fights = twin_fights(rules, seed, optional_reactions)
    players, declined = Players(plain, seed, meddling=0), 0

    def only_the_secret_is_offered():
        if not wary.waiting or wary.waiting[1] != "reaction":
            return False
        steps = [one.step for one in wary.options(wary.waiting[0]) if one.step["do"] != "pass" and not one.refused]
        return all(SECRET in str(step) for step in steps)

    for _ in range(COMMANDS):
        command, heard = players.next_command()[0], []
        if MINION in repr(command):
            break
        if isinstance(command.step, Ruling) and command.step.do() != "start":
            continue
        for fight in fights:
            first = len(fight.entries)
            with suppress(Refusal):
                fight.take(
                    replace(command, cue=fight.offer(command.seat).cue, commitment=fight.table.commitments["open"])
                )
            while fight is wary and only_the_secret_is_offered():
                wary[wary.waiting[0]].pass_(dice=None)
                declined += 1
            tales = [narrate(fight.system, *entry, Audience("party")) for entry in fight.entries[first:]]
            heard.append([line.text for tale in tales for line in tale.lines])
        assert heard[0] == heard[1]
        assert unnumbered(shown(plain)) == unnumbered(shown(wary))
    return declined


@pytest.mark.parametrize("rules", CHECKS)
def test_a_declined_prompt_shows_nothing_but_the_wait(rules):
    assert sum(declined_prompts(rules, seed) for seed in range(3)) > 5


def renamed_traits(rules, seed):
    """Twins whose foes have a trait that bears on every roll and score, under another name in each."""
    file, writer = file_with_abilities(rules, seed), writer_for(rules, seed)
    modifiers = [{"on": on, "amount": 1} for on in modifiable(writer.system)]
    modifiers += [writer.modifier() for _ in range(20 - len(modifiers))]
    give(file, "traits", [SECRET])
    fights = []
    for name in ("Xyzzy's favor", "Xyzzy's curse"):
        file["conditions"][SECRET] = {"name": name, "modifiers": modifiers, "immune": ["fire"]}
        fights.append(seated(file, seed))
    return fights


@pytest.mark.parametrize("rules", CHECKS)
def test_a_trait_that_changes_the_numbers_keeps_its_name_to_itself(rules):
    assert leaks(renamed_traits(rules, 0), 0) == {}
    assert {"live", "reel", "why"} <= set(leaks(renamed_traits(rules, 0), 0, "gm"))


def played_beside_a_hidden_foe(rules, seed):
    """Holds that the party is never sent the name of a foe who stands hidden among them. Returns how long it hid."""
    file = file_with_abilities(rules, seed)
    taken = [tuple(sheet["at"]) for sheet in file["combatants"]]
    at = min(set(FLOOR) - set(taken), key=lambda tile: (sum(dist(tile, other) for other in taken), tile))
    file["combatants"].append({"id": SECRET, "name": "Xyzzy", "side": "foes", "at": at, "hidden": True})
    fight = seated(file, seed)
    players, told = Players(fight, seed, meddling=0), 0
    for _ in range(2 * COMMANDS):
        if fight.turn == SECRET and not fight.waiting:
            fight[SECRET].end_turn(dice=None)
        else:
            players.take_one()
        if not fight.state.fighters[SECRET].hidden:
            break
        tales = [narrate(fight.system, *entry, Audience("party")) for entry in fight.entries[told:]]
        sent = msgspec.json.encode([tales, fight.view("party"), fight.offer("c0-c1"), fight.offer("c2")]).decode()
        assert "yzzy" not in sent, sent[max(sent.find("yzzy") - 200, 0) :][:300]
        told = len(fight.entries)
    return told


@pytest.mark.parametrize("rules", CHECKS)
def test_no_ability_names_a_hidden_foe(rules):
    assert sum(played_beside_a_hidden_foe(rules, seed) for seed in range(2)) > COMMANDS
