"""The preparation API, on each store."""

import json
from base64 import b64encode

import pytest

from counterturn_server.importers.documents import LARGEST
from tests.files.samples import export, picture
from tests.preparing.drafts import ADA, BOATHOOK, BRAM, answered, draft, refusal
from tests.support.served_table import take


def upload(api, name, content, **query):
    return api.post("upload", params={"name": name, **query}, content=content)


def test_every_request_needs_the_host_key(api):
    secret = answered(api.post("open", json=draft(ADA)))["secret"]
    requests = [("POST", path) for path in ("review", "upload", "roster", "file", "forecast", "open", "library")]
    requests += [("POST", path) for path in ("handover", "merge", "library/foes", "library/x/restore")]
    requests += [("GET", path) for path in ("catalogs", "roster-template", "party", "library", "library/x")]
    for method, path in (*requests, ("DELETE", "library/x")):
        assert api.request(method, path, headers={"Authorization": f"Bearer {secret}"}).status_code == 401, path


def test_a_draft_with_a_map_and_pictures_saves_and_loads_the_same(api):
    cellar = answered(upload(api, "cellar.dd2vtt", export()))
    token = answered(upload(api, "ada", picture(size=(600, 600)), token=True))
    assert token["pixels"] == [256, 256]
    ada = ADA | {"at": [0, 0], "picture": token["picture"], "main_hand": "boathook"}
    pictures = cellar["pictures"] | token["pictures"]
    whole = draft(ada, map=cellar["map"], definitions={"weapons": {"boathook": BOATHOOK}})
    for syntax in ("toml", "json"):
        saved = api.post("file", params={"syntax": syntax}, json=whole | {"pictures": pictures})
        loaded = answered(upload(api, f"yard.{syntax}", saved.content))
        assert (loaded["encounter"], loaded["pictures"]) == (whole | {"pictures": {}}, pictures)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("notes.pdf", b"%PDF", "ends in one of .dd2vtt"),
        ("crypt.png", b"not a picture", "not a PNG"),
        ("crypt.dd2vtt", picture(), "a Universal VTT map is JSON"),
        ("crypt.toml", b'rules = "action-points"\nmap_file = "crypt.dd2vtt"', "cannot refer to other files"),
    ],
    ids=["kind", "picture", "map", "encounter"],
)
def test_a_refused_file_is_given_its_cause(api, name, content, cause):
    assert cause in refusal(upload(api, name, content))


def test_an_upload_may_be_larger_than_other_requests_up_to_the_limit(api):
    assert answered(upload(api, "cellar.dd2vtt", export().ljust(20 * 2**20)))["map"]["width"] == 6
    assert "64 MiB" in refusal(upload(api, "cellar.dd2vtt", bytes(LARGEST + 1)), 413)


def test_a_roster_uses_the_drafts_gear_and_comes_with_its_templates_spelled_out(api):
    armed = draft(definitions={"weapons": {"boathook": BOATHOOK}})
    cells = "Name\tTemplate\tCount\tWeapon\tMood\nGoblin\tgoblin\t2\tBoathook\tsour"
    roster = answered(api.post("roster", json={"draft": armed, "text": cells}))
    assert [(one["id"], one["main_hand"], one["side"]) for one in roster["combatants"]] == [
        (f"goblin_{copy}", "boathook", "foes") for copy in (1, 2)
    ]
    assert "(Mood) is unknown" in roster["remarks"][0]
    assert "row 2, column B (Init)" in refusal(api.post("roster", json={"draft": armed, "text": "Name,Init\nAda,fast"}))


def test_an_empty_draft_takes_the_rules_of_its_roster_and_no_other_does(api):
    file = b64encode(api.get("roster-template", params={"rules": "counter-actions"}).content).decode()
    assert answered(api.post("roster", json={"draft": draft(), "file": file}))["rules"] == "counter-actions"
    cells = "Name,Essence,Actions\nZoe,4,3"
    assert answered(api.post("roster", json={"draft": draft(ADA), "text": cells}))["rules"] == "action-points"


def test_a_forecast_tells_its_progress_and_repeats_with_its_seed(api):
    def lines(fights):
        response = api.post("forecast", params={"fights": fights, "seed": 7}, json=draft(ADA | {"str": 30}, BRAM))
        return [json.loads(line) for line in response.iter_lines()]

    # One that is given up must make way for the next.
    with api.stream("POST", "forecast", params={"fights": 100_000}, json=draft(ADA, BRAM)) as abandoned:
        assert json.loads(next(abandoned.iter_lines())) == {"fought": 0}
    first, *_, last = lines(4)
    assert (first, last["fought"], last["forecast"]["seed"]) == ({"fought": 0}, 4, 7)
    assert lines(4)[-1] == last
    assert "two sides" in refusal(api.post("forecast", json=draft(ADA)))


async def test_a_party_goes_on_to_a_prepared_encounter_with_its_seats_sheets_and_own_sword(api, duel):
    ada = await duel.player("ada")
    following = draft(ADA | {"id": "stand_in", "stand_in": True}, BRAM)
    assert "End this encounter" in refusal(api.post("open", params={"table": duel.id}, json=following), 409)
    await take(duel.gm, "gm", {"do": "end_encounter"})
    await take(duel.gm, "gm", {"do": "new_sheet", "target": "ada", "sheet": duel.gm.view.sheets["ada"] | {"level": 2}})
    answered(api.post("open", params={"table": duel.id}, json=following))
    await duel.settle()
    assert (ada.view.title, ada.view.sheets["ada"]["level"]) == ("The yard", 2)
    party = answered(api.get("party", params={"table": duel.id}))
    assert [one["id"] for one in party["combatants"]] == ["ada", "cora"]
    assert party["definitions"]["weapons"]["sword"]["damage"] == "1d8"


async def test_a_player_is_shown_their_own_sheet_and_no_secret(api, server, served_table):
    widowmaker = {"weapons": {"widowmaker": BOATHOOK}}
    text = api.post(
        "file", json=draft(ADA | {"notes": "cursed"}, BRAM | {"main_hand": "widowmaker"}, definitions=widowmaker)
    ).text
    await served_table.begin(server, text, start=False)
    player = {"Authorization": f"Bearer {(await served_table.gm.invite('ada')).secret}"}
    sheets = f"{server.url}/api/tables/{served_table.id}/sheets"
    editable = api.get(f"{sheets}/ada", headers=player)
    assert (
        "cursed" not in editable.text
        and "widowmaker" not in editable.text
        and "widowmaker" in api.get(f"{sheets}/ada").text
    )
    appraisal = answered(api.post(f"{sheets}/ada", headers=player, json=answered(editable)["sheet"] | {"end": 2}))
    assert appraisal["figures"][0]["text"] == "24"
    assert len({refusal(api.get(f"{sheets}/{who}", headers=player), 403) for who in ("bram", "nobody")}) == 1
