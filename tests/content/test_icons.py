"""Icons: those of the starter sets, the defaults that names call for, and the `icon` key."""

import pytest
from msgspec.structs import replace

from counterturn_domain.engine.model.icons import ICONS, creature_icon, thing_icon
from counterturn_domain.engine.model.references import only
from counterturn_domain.engine.model.variants import kept_apart
from counterturn_projections.views.cards.catalog import Catalog
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.setups import starter_content
from counterturn_server.systems import SYSTEMS
from tests.support.arena import Refusal, arena

GAMES = ("action-points", "counter-actions", "srd5")


def icon_of(fight, who="bram"):
    return fight.view("party").tokens[who].icon


@pytest.mark.parametrize("rules", GAMES)
def test_every_starter_creature_weapon_condition_spell_and_item_has_an_icon_of_its_own(rules):
    system = SYSTEMS[rules]
    content = starter_content(system)
    catalog = Catalog(system, content)
    assert [key for key, template in content.sheets.items() if template.icon not in ICONS] == []
    conditions = {*content.conditions, *system.conditions, *system.cards.conditions}
    sections = {"weapons": content.weapons, "conditions": conditions, "spells": content.spells, "items": content.items}
    for section, keys in sections.items():
        telling = ICONS - {thing_icon(section, "")}
        assert [key for key in keys if catalog.card(f"{section}.{key}").icon not in telling] == []


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Giant Spider 3", "masked-spider"),
        ("Skeleton archer", "skull-crack"),
        ("Dire Wolf", "direwolf"),
        ("Swarm of Rats", "rat"),
        ("Young Green Dragon", "dragon-head"),
        ("Flying Sword", "broadsword"),
    ],
)
def test_a_creature_with_no_icon_gets_the_one_that_its_name_calls_for(name, icon):
    assert icon_of(arena("A B", bram={"name": name})) == icon


def test_a_name_that_says_nothing_goes_by_the_body_and_copies_look_alike():
    sheet = starter_content(SYSTEMS["action-points"]).sheets["bandit"]
    plain = replace(sheet, icon="")
    assert creature_icon("Ssith", "foes", replace(plain, body="serpent")) == "snake"
    assert len({creature_icon(name, "foes", plain) for name in ("Xorg", "Xorg 2", "Xorg 13")} & ICONS) == 1
    assert creature_icon("Raven", "party", plain) != "raven"


def test_a_starter_creature_keeps_its_icon_under_any_name():
    assert icon_of(arena("A B", bram={"template": "goblin", "name": "Snik"})) == "goblin-head"


def test_a_default_tells_nothing_of_a_homebrew_template_an_id_or_a_trait():
    secrets = {"sheets": {"vampire": {"traits": ["undead"]}}, "conditions": {"undead": {}}}
    disguised = arena("A B", bram={"template": "vampire", "name": "Lord Ashby"}, **secrets)
    assert icon_of(disguised) == icon_of(arena("A B", bram={"name": "Lord Ashby"})) != "vampire-dracula"


@pytest.mark.parametrize("written", ["wolf-head", "Wolf head", "wolf_head"])
def test_the_icon_that_a_file_names_counts_over_the_default(written):
    claw = {"damage": "1d4", "kind": "light", "icon": written}
    fight = arena("A B", ada={"main_hand": "claw"}, bram={"name": "Ogre", "icon": written}, weapons={"claw": claw})
    assert icon_of(fight) == fight.view("party").cards["weapons.claw"].icon == "wolf-head"


def test_an_unknown_icon_is_refused_by_name():
    with pytest.raises(UnusableFile, match="there is no icon 'wolf'; the nearest is 'wolf-head'"):
        arena("A B", bram={"icon": "wolf"})
    with pytest.raises(UnusableFile, match="there is no icon '<b>'; the picker shows"):
        arena("A B", conditions={"odd": {"icon": "<b>"}})


def test_the_gm_changes_an_icon_in_the_fight_and_can_go_back_to_the_default():
    fight = arena("A B", bram={"name": "Ogre"})
    fight.gm.edit("bram", key="icon", to="troll")
    assert icon_of(fight) == "troll"
    with pytest.raises(Refusal, match="there is no icon 'trol'"):
        fight.gm.edit("bram", key="icon", to="trol")
    fight.gm.edit("bram", key="icon", to="")
    assert icon_of(fight) == "ogre"


def test_a_template_that_was_saved_without_an_icon_is_still_the_starter_one():
    starter = starter_content(SYSTEMS["action-points"])
    brought = only(starter, [("spells", "call_wolf")])
    earlier = replace(brought, sheets={"wolf": replace(brought.sheets["wolf"], icon="")})
    held = {section: getattr(starter, section) for section in starter.__struct_fields__}
    assert kept_apart(earlier, held)[1] == {}
