"""Makes the stores that `test_stores.py` opens, by playing on the server of a release.

Run it from a checkout of that release, with that checkout's Python. It uses the release's own test support.

    PYTHONPATH=. .venv/bin/python PATH/TO/make.py RELEASE

Each archive holds the server's folder, Redis's if it had one, and `shown.json`: the links and what the server showed.
"""

import asyncio
import json
import shutil
import sys
import tarfile
from contextlib import AsyncExitStack, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import httpx
import msgspec

from counterturn_client import Client, Lobby
from counterturn_projections.views.summary import summary
from counterturn_projections.wire.lobby import Source, Wish
from counterturn_projections.wire.messages import Taken
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.importers.encounter_writing import write_encounter
from counterturn_server.log.export_file import read_logs
from tests.support import interrupts
from tests.support.arena import Fight, Refusal
from tests.support.armory import ap
from tests.support.pictured import PICTURED, png
from tests.support.processes import RedisServer, Server
from tests.support.random_play import Players, random_fight
from tests.support.served_table import DUEL

RANDOM_TABLES = 5
"""For each rule system."""
run = asyncio.Runner().run


class Served(Fight):
    """A `Fight` whose commands go to a real server, so that the tests' scenes and random play can be stored."""

    server: Server
    lobby: Lobby
    stack: AsyncExitStack

    def __init__(self, file, seed=0):
        hosted = run(self.lobby.open_table(Source(text=write_encounter(file, "json"), format="json")))
        vars(self).update(system=file.system, id=hosted.id, links={}, clients={}, more={}, _offers={})
        self.loaded_log = read_logs(self.log())[-1]
        self.sit(hosted.secret)

    def sit(self, secret):
        client = run(self.stack.enter_async_context(Client(self.server.url, self.id, secret)))
        self.links[secret], self.clients[client.seat.id] = client.seat.id, client
        self.catch_up()
        return self.table.seats[client.seat.id]

    def seat(self, *combatants):
        return self.sit(
            run(self.clients["gm"].invite(*combatants, role="player" if combatants else "spectator")).secret
        )

    def take(self, command):
        client, step = self.clients[command.seat], msgspec.to_builtins(command.step)
        run(client.reach(self.loaded_log.head.n))
        reply = run(client.act(command.by, step, faces=command.faces, reason=command.reason))
        self.catch_up()
        if not isinstance(reply, Taken):
            raise Refusal(reply.text)

    def log(self, *, whole=False):
        return run(self.lobby.log(self.id, whole=whole))

    def catch_up(self):
        lines = [line for line in self.log().splitlines() if line.startswith(b'{"n"')]
        for line in lines[self.loaded_log.head.n - self.loaded_log.header.first + 1 :]:
            self.loaded_log = self.loaded_log.then(line)
        self.table = self.loaded_log.table

    def contest(self, entry, seat="gm"):
        self.take(self.command("", {"do": "contest", "entry": entry, "note": "He was in cover."}, seat=seat))
        return self.table.contests[-1].id


def real_dice_in_a_move():
    """Ada's move has provoked an attack, whose real dice are asked for."""
    entered = {"orders": {"dice": "entered", "feint": "never"}}
    fight = interrupts.ca(interrupts.YARD, house_rules={"entered_dice": True}, bram=entered)
    fight.seat("bram")
    fight.ada.move(path=[(0, 1), (0, 2)])
    fight.bram.advantage_attack(dice=None)
    assert fight.waiting == ("bram", "roll")
    return fight


def countered():
    """Bram has parried and struck back, and Ada is to defend."""
    fight = interrupts.counter()
    fight.seat("ada")
    fight.take(fight.command("bram", answer(fight)["step"]))
    assert fight.waiting == ("ada", "defense")
    return fight


def amended():
    """An amendment has brought back a prompt, with the dice of the blow kept for its answer."""
    fight = ap(interrupts.YARD, ada=interrupts.ARMED, bram=interrupts.ARMED | {"orders": {"defense": "never"}})
    fight.ada.attack("bram", dice=None)
    contest = fight.contest(fight.loaded_log.head.n)
    fight.bram.order(prompt="defense", answer="ask")
    cover = {"do": "modifier", "target": "ada", "label": "cover", "on": "attack", "amount": -2}
    fight.gm.verdict(contest=contest, verdict="amend", changes=[cover], reason="He was.", dice=None)
    assert fight.state.waiting.spare
    return fight


def contested():
    fight = interrupts.defense()
    seat = fight.seat("bram")
    fight.bram.parry(dice=[20, 1, 4])
    fight.contest(fight.loaded_log.head.n, seat.id)
    return fight


def seats():
    """Ada is held by two seats, and Cora by a guest whose seat another guest is waiting to take back."""
    fight = Served(parse_encounter(DUEL, "toml"))
    first = fight.seat("ada")
    fight.seat("ada")
    fight.sit(run(fight.clients["gm"].invite(seat=first.id)).secret)
    fight.sit(run(fight.lobby.reopen(fight.id)).secret)
    fight.seat()
    revoked = fight.seat("bram")
    fight.take(fight.command("gm", {"do": "revoke", "seat": revoked.id}))
    invitation = run(fight.clients["gm"].open_invitation()).secret
    guests = run(fight.stack.enter_async_context(Lobby(fight.server.url, invitation)))
    guest = fight.sit(run(guests.sit_down(fight.id, Wish("cora's first phone", ("cora",)))).secret)
    wish = Wish("cora's second phone", seat=guest.id)
    fight.more = {"invitation": invitation, "wish": wish, "code": run(guests.sit_down(fight.id, wish)).code}
    fight.catch_up()
    fight.gm.start()
    return fight


def campaign():
    """The second encounter is being set up, and a player has proposed a new sheet for it."""
    fight = Served(parse_encounter(DUEL, "toml"))
    seat = fight.seat("ada")
    fight.gm.start()
    fight.ada.attack("bram", seat=seat.id)
    fight.bram.pass_(dice=None)
    fight.gm.end_encounter()
    fight.gm.disclose()
    run(fight.lobby.next_encounter(fight.id, Source(text=DUEL.replace("The duel", "The rematch"))))
    fight.loaded_log = read_logs(fight.log())[-1]
    fight.catch_up()
    sheet = msgspec.to_builtins(fight.state.fighters["ada"].sheet) | {"str": 17}
    fight.ada.propose_sheet(sheet=sheet, seat=seat.id)
    return fight


def pictured():
    fight = Served(parse_encounter(PICTURED, "json"))
    fight.seat("ada")
    fight.gm.start()
    run(fight.lobby.archive(fight.id))
    return fight


def long():
    """It is long enough to have a checkpoint."""
    fight = Served(parse_encounter(DUEL, "toml"))
    fight.seat("ada")
    fight.gm.start()
    for _ in range(300):
        fight[fight.turn].end_turn(dice=None)
    fight.ada.attack("bram")
    return fight


def played(rules, seed, seen, stacks):
    """Random play, up to a prompt. One with a kind of frame that no table has stopped at yet is preferred."""
    fight = random_fight(rules, seed)
    players = Players(fight, seed, seen=seen)
    for n in range(600):
        players.take_one(slips=True)
        for side in {one.side for one in fight.state.fighters.values() if one.id in fight.table.bots}:
            fight.gm.bot(side=side, plays=False)  # The bot and the clock would play on after the table is left.
        if fight.table.clock:
            fight.gm.clock(seconds=0)
        if fight.waiting and not fight.table.paused and n > 30:
            frames = {type(frame) for frame in (*fight.state.waiting.stack, fight.state.waiting.question)}
            if frames - stacks or n > 150:
                stacks |= frames
                break
    return fight


def answer(fight):
    """An answer to the open prompt that the release offers, and not a pass if there is another."""
    menu = next(menu for menu in fight.offer().menus if menu.prompt)
    option = min((one for one in menu.options if not one.refused), key=lambda one: one.step["do"] == "pass")
    return {"by": menu.by, "step": Players(fight, 0).fill(menu.by, option)}


def shown(fight):
    fight.catch_up()
    clients = {seat: client for seat, client in fight.clients.items() if seat in fight.table.seats}
    for client in clients.values():
        run(client.reach(fight.loaded_log.head.n))
    return fight.more | {
        "id": fight.id,
        "head": fight.loaded_log.head,
        "links": fight.links,
        "seats": {seat: {"seat": one.seat, "summary": summary(one.view)} for seat, one in clients.items()},
        "view": clients["gm"].view,
        "answer": fight.waiting and answer(fight),
        "log": fight.log(whole=True).decode(),
        "receipts": list(clients.values())[-1].receipts,
    }


def library(server):
    """Keeps one thing of each kind, and discards another. Gives each as it is taken out."""
    headers = {"Authorization": f"Bearer {server.host_key}"}
    with httpx.Client(base_url=f"{server.url}/api/preparing/", headers=headers, trust_env=False, timeout=60) as api:
        file = json.loads(PICTURED) | {"house_rules": {"diagonals": "alternating"}}
        file["weapons"] = {"boathook": {"kind": "two_handed", "damage": "1d6+1"}}
        file["combatants"][0]["main_hand"] = "boathook"
        file["pictures"]["floor"] = png("navy", (300, 200))
        upload = api.post("upload", params={"name": "room.json"}, json=file).raise_for_status().json()
        draft = upload["encounter"] | {"pictures": upload["pictures"]}
        for kind, name in (
            ("foe", "Discarded"),
            ("foe", "Ferryman"),
            ("map", "Landing"),
            ("house_rules", "Our table"),
            ("encounter", "The crossing"),
        ):
            kept = api.post("library", json={"kind": kind, "name": name, "draft": draft}).raise_for_status().json()
            if name == "Discarded":
                api.delete(f"library/{kept['id']}").raise_for_status()
        return [{"kept": kept, "draft": api.get(f"library/{kept['id']}").json()} for kept in api.get("library").json()]


def play(server):
    Served.server, Served.stack = server, AsyncExitStack()
    Served.lobby = run(Served.stack.enter_async_context(Lobby(server.url, server.host_key)))
    scenes = (*interrupts.INTERRUPTS, real_dice_in_a_move, countered, amended)
    scenes += (contested, seats, campaign, pictured, long)
    tables = {scene.__name__: shown(scene()) for scene in scenes}
    for rules in ("action-points", "counter-actions"):
        seen, stacks = Players(None, 0).seen, set()
        for seed in range(RANDOM_TABLES):
            tables[f"{rules}-{seed}"] = shown(played(rules, seed, seen, stacks))
    listed = run(Served.lobby.tables())
    run(Served.stack.aclose())
    return {"host_key": server.host_key, "tables": tables, "listed": listed, "library": library(server)}


def make(store, archive):
    """The server is killed, so SQLite's latest entries are left in its `-wal` file."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        with (
            RedisServer(folder / "redis", "--aof-use-rdb-preamble", "no")
            if store == "redis"
            else nullcontext() as redis,
            Server(folder / "server", *(("--redis", redis.url) if redis else ()), host_key=None) as server,
        ):
            (folder / "shown.json").write_bytes(msgspec.json.encode(play(server)))
            assert server.errors == []
        for output in folder.glob("*/output.txt"):
            output.unlink()
        with tarfile.open(folder / "made", "w:xz") as tar:
            for name in ("shown.json", "server", "redis"):
                if (folder / name).exists():
                    tar.add(folder / name, name, filter=lambda file: file.replace(uname="", gname="", deep=False))
        shutil.move(folder / "made", archive)


if __name__ == "__main__":
    with patch("tests.support.arena.Fight", Served), patch("tests.support.random_play.Fight", Served):
        for store in sys.argv[2:] or ("sqlite", "redis"):
            make(store, Path(__file__).parent / f"{sys.argv[1]}.{store}.tar.xz")
