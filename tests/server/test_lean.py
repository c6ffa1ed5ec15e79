"""What a client is sent when its `hello` says `lean`, beside one that does not."""

from tests.support.processes import Server
from tests.support.served_table import ATTACK, DUEL, END_TURN, chat, take

WALLED = DUEL.replace("#.....#\n#.....#\n#.....#", "#...#.#\n#...#.#\n#.....#")


async def lean(table, secret, server=None):
    raw = await table.raw(secret, server, lean=True)
    raw.seen = await raw.next()
    return raw


async def fetch(raw, by):
    return (await raw.ask({"type": "menu", "id": "more", "by": by}))[-1]


def kinds(messages):
    return [message["type"] for message in messages]


def steps(menu):
    return {option["step"]["do"] for option in menu["options"]}


def tiles(seen):
    return [[x + along, y] for x, y, length in seen["strips"] for along in range(length)]


async def test_two_devices_of_a_seat_each_get_the_menu_that_they_asked_for(duel):
    secret = (await duel.gm.invite("ada")).secret
    phone, bot = await lean(duel, secret), await duel.raw(secret)
    await take(duel.gm, "ada", {"do": "move", "path": [[2, 1]]})

    (short,), (whole,) = [(await raw.unread())[1]["menus"] for raw in (phone, bot)]
    assert short["more"]
    assert {"attack", "move", "end_turn"} <= steps(short) < steps(whole)
    assert list(whole) == ["by", "prompt", "options"]
    assert await fetch(phone, "ada") == {"type": "menu", "id": "more", "entry": duel.gm.head.n, "menu": whole}


async def test_a_seat_can_fetch_no_menu_but_those_in_its_offer(duel):
    ada, cora = [await lean(duel, (await duel.gm.invite(who)).secret) for who in ("ada", "cora")]
    for raw, by in ((cora, "cora"), (cora, "ada"), (ada, "bram"), (ada, "gm"), (ada, "nobody")):
        assert (await fetch(raw, by))["menu"] is None

    await take(duel.gm, "gm", {"do": "pause"})
    assert (await fetch(ada, "ada"))["menu"] is None


async def test_the_gm_gets_a_foes_options_and_a_players_answers_but_must_ask_for_a_players_turn(duel):
    await duel.gm.invite("ada")
    gm = await lean(duel, duel.hosted.secret)
    assert gm.offer["menus"][0] == {"by": "ada", "prompt": None, "options": [], "more": True}
    assert "attack" in steps((await fetch(gm, "ada"))["menu"])

    await take(duel.gm, "ada", END_TURN)
    assert "attack" in steps((await gm.unread())[1]["menus"][0])

    plain = await duel.raw(duel.hosted.secret)
    await take(duel.gm, "bram", ATTACK | {"target": "ada"})
    (_, asked), (_, also_asked) = await gm.unread(), await plain.unread()
    assert asked["menus"][0]["prompt"] == "defense"
    assert asked == also_asked


async def test_what_is_seen_is_sent_when_it_changes_and_only_to_the_lean(server, served_table):
    table = await served_table.begin(server, WALLED)
    secret = (await table.gm.invite(role="spectator")).secret
    watcher, plain = await lean(table, secret), await table.raw(secret)

    async def sight():
        return (await plain.ask({"type": "sight", "id": "s"}))[-1]["tiles"]

    assert tiles(watcher.seen) == await sight()
    await take(table.gm, "", chat("Anybody there?"))
    assert kinds(await watcher.unread()) == ["update"]

    await take(table.gm, "gm", {"do": "place", "target": "cora", "at": [5, 1]})
    _, seen = await watcher.unread()
    assert kinds(await plain.unread()) == ["update", "update"]
    assert tiles(seen) == await sight() != tiles(watcher.seen)

    await take(table.gm, "gm", {"do": "undo"})
    assert (await watcher.unread())[1:] == [watcher.seen]


async def test_a_lean_socket_is_sent_only_what_has_changed_in_the_vitals(duel):
    phone, bot = await lean(duel, duel.hosted.secret), await duel.raw(duel.hosted.secret)
    await take(duel.gm, "ada", ATTACK)

    short, whole = [(await raw.unread())[0]["patch"] for raw in (phone, bot)]
    assert "vitals" not in short
    assert "vitals_changes" not in whole
    assert short["vitals_changes"]["ada"] == {"values": [gauge["value"] for gauge in whole["vitals"]["ada"]["gauges"]]}


async def test_another_node_answers_with_the_entry_that_it_has_shown(own_server, store_flags, served_table, tmp_path):
    table = await served_table.begin(own_server)
    secret = (await table.gm.invite("ada")).secret
    with Server(tmp_path / "other", *store_flags, "--data", own_server.folder / "kept") as other:
        ada = await lean(table, secret, other)
        moved = await take(table.gm, "ada", {"do": "move", "path": [[2, 1]]})
        assert (await ada.next())["head"]["n"] == moved.entry

        answer = await fetch(ada, "ada")

    assert answer["entry"] == moved.entry
    assert answer["menu"] == (await table.raw(secret)).offer["menus"][0]
