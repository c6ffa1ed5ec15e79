"""What the GM invents in mid-fight, and gives to a combatant."""

import httpx
import pytest

from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.references import known_to
from counterturn_server.audit.verifying import verify
from tests.preparing.drafts import BOATHOOK, answered
from tests.support.arena import Refusal, arena
from tests.support.processes import PATIENCE
from tests.support.sealed_log import log_of

HEX = {
    "abilities": {"hex": {"effects": [{"do": "apply", "condition": "hexed"}]}},
    "conditions": {"hexed": {"modifiers": [{"on": "attack", "amount": -2}]}},
}


@pytest.fixture(params=["action-points", "counter-actions"])
def fight(request):
    return arena("A B", request.param)


def grant(fight, who="ada", section="abilities", what="hex", definitions=HEX, **more):
    fight.gm.grant(who, section=section, what=what, definitions=definitions, **more)


def abilities(fight, who):
    return fight.state.fighters[who].sheet.abilities


def test_an_invented_ability_is_secret_from_other_sides_works_at_once_and_the_log_verifies(fight):
    heard = fight.told("foes")
    grant(fight)
    assert fight.told("party")[-1].startswith("The GM gives Ada: hex")
    assert fight.told("foes") in (heard, [])
    assert "hexed" in known_to(fight.state, "party").conditions
    assert "hex" not in known_to(fight.state, "foes").abilities
    assert "hexed" not in known_to(fight.state, "foes").conditions
    fight.ada.ability(name="hex", target="bram")
    assert has(fight.state.fighters["bram"], "hexed")
    verify(log_of(fight))


def test_an_undo_takes_back_the_definitions_too(fight):
    before = fight.state
    grant(fight)
    fight.gm.undo()
    assert fight.state == before


def test_a_changed_one_replaces_its_bearers_own_and_nobody_elses(fight):
    grant(fight)
    grant(fight, "bram")
    with pytest.raises(Refusal, match="Ada already has hex"):
        grant(fight)
    for amount, id in ((-3, "hex_2"), (-4, "hex_3")):
        grant(fight, definitions=HEX | {"conditions": {"hexed": {"modifiers": [{"on": "attack", "amount": amount}]}}})
        assert (abilities(fight, "ada"), abilities(fight, "bram")) == ((id,), ("hex",))
    assert fight.state.content.conditions["hexed"].modifiers[0].amount == -2
    fight.gm.ungrant("ada", section="abilities", what="hex_3")
    assert abilities(fight, "ada") == ()


@pytest.mark.parametrize(
    ("written", "refusal"),
    [
        ({"effects": [{"do": "use", "ability": "hex"}]}, "would never end"),
        ({"pay": {"tempo": 1}, "effects": [{"do": "heal", "amount": 1}]}, "Ada cannot have that: hex is paid with"),
    ],
)
def test_what_a_file_could_not_hold_is_refused_and_leaves_nothing(fight, written, refusal):
    with pytest.raises(Refusal, match=refusal):
        grant(fight, definitions={"abilities": {"hex": written}})
    assert "hex" not in fight.state.content.abilities


def test_a_condition_is_a_trait_unless_it_is_given_openly(fight):
    grant(fight, section="conditions", what="hexed")
    grant(fight, "bram", section="conditions", what="hexed", openly=True)
    ada, bram = fight.state.fighters.values()
    assert (ada.sheet.traits, bram.sheet.traits, has(ada, "hexed"), has(bram, "hexed")) == (("hexed",), (), True, True)


def test_an_invented_weapon_goes_into_the_hand():
    fight = arena("A B")
    grant(fight, section="weapons", what="boathook", definitions={"weapons": {"boathook": BOATHOOK}}, hand="main")
    assert fight.ada.main_hand == "boathook"


async def test_a_players_editor_knows_nothing_of_what_a_foe_was_given(server, served_table):
    served_table.server, hosted = server, server.open_table(example="toll-house")
    served_table.id, served_table.present = hosted["id"], []
    gm = await served_table.sit(hosted["secret"])
    by_side = {token.side == "party": who for who, token in gm.view.tokens.items()}
    player = await gm.invite(by_side[True])
    step = {"do": "grant", "target": by_side[False], "section": "abilities", "what": "hex", "definitions": HEX}
    await gm.act("gm", step)

    def seen_by(secret):
        headers = {"Authorization": f"Bearer {secret}"}
        url = f"{server.url}/api/tables/{hosted['id']}/editor"
        with httpx.Client(headers=headers, trust_env=False, timeout=PATIENCE) as http:
            opened = {"rules": "", "definitions": {}, "section": "abilities", "id": "hex"}
            reviewed = answered(http.post(f"{url}/review", json=opened))
            return "hexed" in http.get(url).text, reviewed["fault"]

    assert seen_by(hosted["secret"]) == (True, None)
    assert seen_by(player.secret) == (False, "There is no such definition.")
