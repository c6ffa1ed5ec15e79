"""The sentences that a card makes of a definition's data."""

import tomllib
from importlib.resources import files

import msgspec
import pytest

from counterturn_domain.action_points.system import ActionPoints
from counterturn_domain.counter_actions.system import CounterActions
from counterturn_domain.engine.model.definitions import ConditionDefinition
from counterturn_projections.views.cards.summary import summary
from counterturn_server.importers.setups import starter_content
from counterturn_server.systems import SYSTEMS

ABILITIES = {
    """name = "Wing Attack", tags = ["wing_attack_action", "wing_attack", "wind"], pay.ap = 5,
    effects = [{ do = "attack" }]""": """
    I attack the target with my weapon. Within my weapon's reach. Costs 5 AP. Counts as wind.""",
    """pay.ap = 5, effects = [{ do = "attack" }]""": """
    I attack the target with my weapon. Within my weapon's reach. Costs 5 AP.""",
    """when = "hit", if = { subject.is = "me", tags = ["melee"] }, pay.actions = 1, uses = { count = 1, per = "round" },
    effects = [{ do = "move", how = "push", feet = 10, to = "actor" }]""": """
    When I am hit in melee, I may push the attacker 10 ft. Costs 1 action. Once a round.""",
    """when = "rolled", if = { subject.is = "me", tags = ["attack", "hit"] }, pay = { actions = 1, mana = 2 },
    effects = [{ do = "apply", condition = "warded", to = "me", until = "next_turn_starts" }]""": """
    When an attack would hit me, I may gain Warded until my next turn starts. Costs 1 action and 2 mana.""",
    """when = "declared", if = { actor = { is = "enemy", within = 60 }, tags = ["spell"] },
    effects = [{ do = "cancel" }]""": """
    When an enemy within 60 ft casts a spell, I may cancel the spell.""",
    """recharge = 5, area = { shape = "cone", size = 15 }, effects = [{ do = "check", with = "dex", difficulty = 7,
    half = true, fail = [{ do = "damage", amount = "3d6", type = "fire" }] }]""": """
    I make each creature in a 15 ft cone roll DEX against 7. If it fails, I deal 3d6 fire damage to it. If it passes,
    it takes only half the damage. Once spent, it comes back on a 5 or 6, on a d6 rolled as my turn starts.
    Costs nothing.""",
    """range = 5, effects = [{ do = "attack", with = "str", hit = [{ do = "damage", amount = "2d6+me.str" },
    { do = "heal", to = "me", amount = "dealt", scale = "half" }] }]""": """
    I attack the target with STR. On a hit, I deal it damage equal to 2d6 + my STR and heal myself by half of what was
    really lost. Range 5 ft. Costs nothing.""",
    """when = "dropping", automatic = true, if = { subject.is = "me", at_most.amount = 10 },
    uses = { count = 1, per = "rest" }, effects = [{ do = "cancel" }]""": """
    When I am about to go down and that damage is at most 10, I stay up, with 1 health. Once between rests.""",
    """when = "turn_end", if.not.actor.is = "me", effects = [{ do = "use", one_of = ["bite", "tail_sweep"] }]""": """
    When another creature's turn ends, I may use Bite or Tail sweep.""",
    """targets = 3, effects = [{ do = "apply", condition = "asleep", ends_on = { when = "harmed",
    if.subject.is = "me" } }]""": """
    I leave each target asleep until it takes damage. Up to 3 targets within 30 ft. Costs nothing.""",
    """pay.mana = 2, per_rank = { dice = "1d6", most = 3 }, area = 10,
    effects = [{ do = "heal", amount = "1d6" }]""": """
    I heal each creature in a burst of 10 ft radius by 1d6. Centered within 30 ft. Costs 2 mana. Each rank above 1, up
    to 3, costs 1 mana more and adds 1d6.""",
    """when = "harmed", if.subject.is = "me",
    effects = [{ do = "move", how = "teleport", to = "me", feet = 15 }]""": """
    When I take damage, I may teleport up to 15 ft.""",
    """pay.ap = 5, area = { shape = "cone", size = 15 },
    effects = [{ do = "damage", amount = 2 }, { do = "apply", condition = "warded" }]""": """
    I deal 2 damage to each creature in a 15 ft cone and put Warded on each of them. Costs 5 AP.""",
}
CONDITIONS = {
    """modifiers = [{ on = "pool", amount = 2 }]""": "+2 to my AP each turn.",
    """stacks = 3, modifiers = [{ on = "attack", amount = "-stacks" }]""": """
    -1 to my attacks for each stack. It stacks up to 3 times.""",
    """modifiers = [{ on = "damage_taken", scale = "half", if.tags = ["cold"] },
    { on = "attack", luck = "lucky", if.subject.beside.is = "ally" }],
    aura = { size = 10, affects.is = "enemy", condition = "cowed" }""": """
    I take half cold damage. My attacks are lucky if the target is beside an ally. Each enemy within 10 ft of me is
    under Cowed.""",
    """forbids = ["reacting", "spell", "provoking"], immune = ["poison"], includes = ["warded"]""": """
    I cannot react or cast spells. My steps provoke no reactions. I am immune to poison. It includes Warded.""",
}


def on_one_line(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("section", "keys", "words"),
    [("abilities", *case) for case in ABILITIES.items()] + [("conditions", *case) for case in CONDITIONS.items()],
    ids=lambda text: on_one_line(text)[:24],
)
def test_a_definition_reads_as_plain_sentences(section, keys, words):
    system = ActionPoints()
    defined = msgspec.convert(tomllib.loads(f"{section}.it = {{ {on_one_line(keys)} }}"), system.content)
    content = system.content(conditions={"warded": ConditionDefinition()})
    assert summary(system, content, getattr(defined, section)["it"]) == on_one_line(words)


@pytest.mark.parametrize(
    ("spell", "words"), [("hold_person", "is a humanoid"), ("cure_wounds", "is not undead or a construct")]
)
def test_a_creatures_kind_reads_as_what_it_is(spell, words):
    system = SYSTEMS["srd5"]
    content = starter_content(system)
    assert words in summary(system, content, content.spells[spell])


@pytest.mark.parametrize(
    ("system", "package"), [(ActionPoints(), "action_points"), (CounterActions(), "counter_actions")]
)
def test_every_weapon_spell_and_ability_of_a_starter_set_has_a_summary(system, package):
    starter = tomllib.loads((files("counterturn_domain") / package / "starter.toml").read_text())
    content = msgspec.convert({key: starter.get(key, {}) for key in ("weapons", "spells", "abilities")}, system.content)
    for key, thing in (*content.weapons.items(), *content.spells.items(), *content.abilities.items()):
        said = summary(system, content, thing)
        assert said.endswith(".") and "_" not in said, key
