"""Portraits and character files, on a real server."""

import json
import tomllib
from base64 import b64decode
from io import BytesIO

import httpx
import pytest
from PIL import Image

from counterturn_server.importers.errors import UnusableFile
from counterturn_server.preparing.character_files import read_character
from counterturn_server.repository import portraits
from counterturn_server.stores.sqlite import SqliteStore
from counterturn_server.systems import SYSTEMS
from tests.support.pictured import png
from tests.support.processes import PATIENCE, Server
from tests.support.served_table import DUEL, ServedTable, take

HOME = DUEL.replace("bonus_ap = 10,", 'bonus_ap = 10, notes = "A traitor", abilities = ["call"],') + """
conditions.doom = {text = "The GM's secret", stacks = 3}
abilities.call.effects = [{do = "summon", template = "owl"}]
sheets.owl = {notes = "A spy"}
"""  # fmt: skip
HEX = {"abilities": {"hex": {"text": "«Ach!»\nTwice.", "effects": [{"do": "apply", "condition": "doom"}]}}}
LEAST = 'rules = "action-points"\n[character]\nname = "Wren"\n'


class Dialog:
    """What one seat's dialog asks about Ada."""

    def __init__(self, table, secret):
        self.url, self.secret = f"{table.server.url}/api/tables/{table.id}/sheets/ada", secret
        self.headers = {"Authorization": f"Bearer {secret}"}

    def ask(self, method, path="", **how):

        return httpx.request(method, self.url + path, headers=self.headers, trust_env=False, timeout=PATIENCE, **how)


async def seated(table):
    secret = (await table.gm.invite("ada")).secret
    return await table.sit(secret), Dialog(table, secret), Dialog(table, table.hosted.secret)


async def test_a_character_is_reviewed_accepted_and_downloaded_with_none_of_the_gms_secrets(server):
    async with await ServedTable().begin(server, HOME, start=False) as table:
        ada, hers, gms = await seated(table)
        draft = {"sheet": hers.ask("GET").json()["sheet"] | {"abilities": ["call", "hex"]}, "definitions": HEX}
        review, gms_review = (one.ask("POST", "/review", json=draft).json() for one in (hers, gms))
        assert [(it["id"], it["secret"]) for it in review["cards"]] == [("hex", False)]
        assert [(it["id"], it["secret"]) for it in gms_review["cards"]] == [("hex", False), ("doom", True)]
        assert gms_review["needed"] == review["needed"]

        picture = hers.ask("POST", "/portrait", content=b64decode(png("teal", (900, 600)))).json()["picture"]
        assert Image.open(BytesIO(server.get(f"/t/{table.id}/pictures/{picture}").content)).size == (256, 171)
        step = draft | {"definitions": review["needed"] | {"conditions": {"doom": {}}}, "picture": picture}
        await take(ada, "ada", {"do": "propose_sheet", **step})
        waiting = gms.ask("GET").json()
        assert (waiting["proposed"]["picture"], list(waiting["definitions"]["abilities"])) == (picture, ["hex"])
        assert "hex" not in hers.ask("GET", "/file").text
        assert "spy" not in hers.ask("GET", "/../../editor").raise_for_status().text
        await take(table.gm, "gm", {"do": "new_sheet", "target": "ada", **step})

        text = hers.ask("GET", "/file").text
        file = tomllib.loads(text)
        assert text == gms.ask("GET", "/file").text
        assert file == hers.ask("GET", "/file", params={"syntax": "json"}).json()
        assert not [secret for secret in ("traitor", "spy", "secret", "initiative") if secret in text]
        assert sorted(it["name"] for it in file["abilities"].values()) == ["call", "hex"]
        assert (list(file["sheets"]), list(file["weapons"]), list(file["pictures"])) == (["owl"], ["sword"], [picture])
        again = hers.ask("POST", "/file", content=text).json()
        assert (
            hers.ask("POST", "/review", json=again | {"sheet": draft["sheet"] | again["sheet"]}).json()["cards"] == []
        )


async def test_a_proposed_portrait_comes_through_an_exported_log_and_a_backup(tmp_path, counterturn):
    with Server(tmp_path / "home", "--data", str(tmp_path / "old")) as home, Server(tmp_path / "away") as away:
        async with await ServedTable().begin(home, start=False) as table, await ServedTable().begin(away) as other:
            ada, hers, _ = await seated(table)
            picture = hers.ask("POST", "/portrait", content=b64decode(png("teal", (9, 9)))).json()["picture"]
            sheet = hers.ask("GET").json()["sheet"] | {"abilities": ["hex"]}
            await take(ada, "ada", {"do": "propose_sheet", "sheet": sheet, "definitions": HEX, "picture": picture})
            imported = await other.lobby.import_log(await table.lobby.log(table.id, whole=True))
            assert away.get(f"/t/{imported.id}/pictures/{picture}").status_code == 200
    for words in (("backup", "all.zip", "--data", "old"), ("restore", "all.zip", "--data", "new")):
        done = counterturn(*words)
        assert done.returncode == 0, done.stderr
    with Server(tmp_path / "restored", "--data", str(tmp_path / "new")) as restored:
        table.server = restored
        assert restored.get(f"/t/{table.id}/pictures/{picture}").status_code == 200
        assert list(Dialog(table, hers.secret).ask("GET").json()["definitions"]["abilities"]) == ["hex"]


async def test_portraits_have_room_of_their_own_for_each_seat_and_for_all(tmp_path, monkeypatch):
    monkeypatch.setattr(portraits, "ALL_SEATS_BYTES", portraits.SEAT_BYTES * 3 // 2)
    store, half = SqliteStore(tmp_path / "tables.db"), bytes(portraits.SEAT_BYTES // 2)
    try:
        for seat, digest in ("a1", "a2", "a1", "b3"):
            await portraits.keep_portrait(store, "table", seat, digest, half)
        for seat, whose in (("a", "This seat has"), ("b", "Players have")):
            with pytest.raises(portraits.NoRoom, match=whose):
                await portraits.keep_portrait(store, "table", seat, "4", b"x")
    finally:
        await store.aclose()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        (DUEL, "it is an encounter, not a character"),
        ("[]", "not valid TOML"),
        ('{"rules": "action-points"}', r"it has no `\[character\]`"),
        (LEAST[:-3], "not valid TOML"),
        (LEAST.replace("action-points", "counter-actions"), "for the rules 'counter-actions', and this table plays"),
        ("[character]", "does not say which `rules`"),
        (LEAST + 'main_hand = "boathook"', "there is no weapon 'boathook'"),
        (LEAST + "sped = 30", "speed"),
        (LEAST + 'picture = "me"', "its portrait is missing"),
        (LEAST + 'picture = "me"\n[pictures]\nme = "AAAA"', "not a PNG, JPEG, WebP or GIF"),
    ],
)
def test_a_file_that_cannot_be_used_is_told_why(text, cause):
    with pytest.raises(UnusableFile, match=cause):
        read_character(text.encode(), SYSTEMS["action-points"])


def test_a_file_reads_the_same_as_json_or_from_windows_and_brings_no_side_or_notes():
    as_json = json.dumps({"rules": "action-points", "character": {"name": "Wren", "side": "foes", "notes": "Hm"}})
    plain, *others = (
        read_character(text.encode(), SYSTEMS["action-points"]).sheet
        for text in (LEAST, as_json, "\ufeff" + LEAST.replace("\n", "\r\n"))
    )
    assert (others, plain.side, plain.notes) == ([plain, plain], "party", "")
