"""A Redis user is refused at the start unless it has every right that is needed, and those rights are enough."""

from contextlib import aclosing
from pathlib import Path

import pytest

from counterturn_server.stores.contract import StoreMisconfigured
from counterturn_server.stores.redis import RedisStore
from counterturn_server.stores.redis_rights import NEEDED, RIGHTS
from tests.support.cluster import RedisCluster
from tests.support.replication import Replicated
from tests.support.served_table import END_TURN, take

SERVE = ("serve", "--port", 0, "--no-browser", "--redis")


def as_club(url):
    return url.replace("://", "://club:word@")


@pytest.mark.parametrize("right", [*(f"-{name}" for name, _ in NEEDED), "resetchannels", "resetkeys", "-select"])
async def test_a_user_who_lacks_any_one_right_is_refused_and_told_them_all(shared_redis, right):
    shared_redis.ask("ACL", "SETUSER", "club", "reset", "on", ">word", *RIGHTS.split(), right)
    async with aclosing(RedisStore(f"{as_club(shared_redis.url)}/1")) as store:
        with pytest.raises(StoreMisconfigured) as refusal:
            await store.check_durability()
    cause, advice, _ = str(refusal.value).split("`")
    assert advice == f"ACL SETUSER club {RIGHTS}"
    assert right.removeprefix("-").removeprefix("reset").partition("|")[0] in cause.lower()


@pytest.mark.parametrize(("deploy", "database"), [(lambda folder: Replicated(folder, 1), "/2"), (RedisCluster, "")])
async def test_the_rights_in_the_refusal_are_enough_for_play_and_backups(
    tmp_path, fails, counterturn, start_node, served_table, deploy, database
):
    with deploy(tmp_path) as redis:
        url = as_club(redis.url) + database
        for member in redis.members:
            member.ask("ACL", "SETUSER", "club", "on", ">word", "~*", "+@all")
        refusal = fails(1, *SERVE, url)
        assert "SUBSCRIBE on the channels counterturn:*" in refusal
        for member in redis.members:
            member.ask("ACL", "SETUSER", "club", "reset", "on", ">word")
            member.ask(*refusal.split("`")[1].split())
            member.ask("ACL", "LOG", "RESET")

        node, other = start_node("--redis", url), start_node("--redis", url, "--restored")
        gm = (await served_table.begin(node)).gm
        watcher = await served_table.spectator(other)
        counterturn("backup", "night.zip", "--redis", url)
        await watcher.reach((await take(gm, "ada", END_TURN)).entry)
        counterturn("restore", "night.zip", "--replace", "--redis", url)
        assert served_table.id in counterturn("tables", "--server", other.url).stdout
        await served_table.lobby.delete(served_table.id)
        assert node.get("/healthz").status_code == 200

        denied = {entry[b"object"] for member in redis.members for entry in member.ask("ACL", "LOG")}
        assert not {name for name in denied if not name.startswith(b"client")}  # redis-py's greeting, which may fail.


def test_the_manual_lists_those_rights():
    manual = (Path(__file__).parents[2] / "docs" / "redis.md").read_text(encoding="utf-8")
    assert RIGHTS in " ".join(manual.replace("\\\n", "").replace("'", "").split())
