"""Effects in a game that does nothing for them, with all that is open stored whole at every prompt."""

from types import SimpleNamespace

import msgspec

from counterturn_domain.engine.model.content import HouseRules, Setup
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.board import drawn
from counterturn_server.systems import SYSTEMS
from tests.audit.test_why import ask
from tests.rules.omens import Omens, Sheet
from tests.support.arena import Fight
from tests.support.effects import damage, doing, health

OMENS = Omens()
STORM = doing(
    {"do": "heal", "to": "me", "temporary": True, "amount": 2},
    damage("1d4", "cold"),
    {"do": "ask_gm", "text": "It thunders."},
    {"do": "move", "how": "push", "feet": 10},
    {"do": "move", "how": "walk", "feet": 10, "to": "me"},
    {"do": "summon", "template": "imp", "rounds": 2},
    {"do": "use", "one_of": ["zap", "numb"]},
    damage("dealt", to="me"),
)
ABILITIES = {"storm": STORM, "zap": doing(damage(3)), "numb": doing({"do": "adjust", "gauge": "prayers", "amount": -1})}


def test_each_effect_works_is_stored_and_is_explained(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "omens", OMENS)
    named = {key: {"name": key, **ability} for key, ability in ABILITIES.items()}
    imp = {"id": "imp", "name": "Imp", "side": "foes", "at": [0, 0]}
    content = OMENS.codec.convert({"abilities": named, "sheets": {"imp": imp}}, OMENS.content)
    sheets = (
        Sheet(id="ada", name="Ada", side="party", at=(0, 0), initiative=2, abilities=("storm",)),
        Sheet(id="bram", name="Bram", side="foes", at=(1, 0), initiative=1),
    )
    setup = Setup("Storm", "omens", drawn("....."), HouseRules(), content, sheets)
    fight = Fight(SimpleNamespace(system=OMENS, setup=setup))
    fight.gm.start()
    fight.ada.ability("bram", name="storm", dice=[1])
    for who, do, fields in (("gm", "pass", {}), ("ada", "go", {"at": (2, 0)}), ("ada", "choose", {"name": "zap"})):
        assert OMENS.codec.decoder(Encounter).decode(msgspec.json.encode(fight.state)) == fight.state
        fight[who].do(do, **fields)
    assert health(fight, "ada", "bram") == [4, 1]
    assert [(one.name, one.at) for one in fight.state.order] == [("Ada", (2, 0)), ("Imp", (1, 0)), ("Bram", (3, 0))]
    for words in ("Bram is pushed", "Imp joins", "Bram takes 3", "loses 2 temporary health"):
        assert "storm" in str(ask(fight, words))
