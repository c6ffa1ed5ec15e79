ADA = {"id": "ada", "name": "Ada", "side": "party", "main_hand": "sword"}
BRAM = {"id": "bram", "name": "Bram", "side": "foes", "main_hand": "sword"}
BOATHOOK = {"kind": "two_handed", "damage": "1d6+1"}


def draft(*combatants, **changes):
    usual = {
        "title": "The yard",
        "rules": "action-points",
        "map": {"width": 8, "height": 6},
        "house_rules": {},
        "dungeon": {},
        "no_map": False,
    }
    return usual | {"definitions": {}, "combatants": list(combatants)} | changes


def answered(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response, status=400):
    assert response.status_code == status, response.text
    return response.json()["text"]
