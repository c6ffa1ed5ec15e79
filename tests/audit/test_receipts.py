"""Receipts from a real table that went on to a second encounter, held against logs that stop short."""

import msgspec
import pytest
from msgspec.structs import replace

from counterturn_projections.wire.lobby import Source
from counterturn_server.audit.receipts import check_receipts, read_receipts
from counterturn_server.log.export_file import read_logs
from counterturn_server.log.format import BadLog
from tests.support.served_table import ATTACK, DUEL, PARRY, chat, take

END = {"do": "end_encounter"}


@pytest.fixture
async def campaign(duel):
    """A fight is ended, reopened, played on and ended again. Ada's player sees all that, and the next one begin."""
    gm, duel.ada = duel.gm, await duel.player("ada")
    duel.first_end = (await take(gm, "gm", END)).entry
    await take(gm, "gm", {"do": "rewind", "to": duel.first_end - 1})
    await take(gm, "ada", ATTACK)
    await take(gm, "bram", PARRY)
    await take(gm, "gm", END)
    await take(gm, "", chat("Well fought."))
    await duel.settle()
    duel.log, duel.early_receipts = await duel.lobby.log(duel.id), duel.ada.receipts
    await duel.lobby.next_encounter(duel.id, Source(text=DUEL))
    await duel.settle()
    return duel


def cut(log, last):
    return b"\n".join(log.splitlines()[: last + 1])


async def test_no_cut_passes_whatever_the_caller_says(campaign):
    for receipts in (campaign.early_receipts, campaign.ada.receipts):
        for last in range(1, len(campaign.log.splitlines()) - 1):
            for later_encounters in (False, True):
                with pytest.raises(BadLog, match=f"Entry {last + 1} is missing"):
                    check_receipts(read_logs(cut(campaign.log, last)), receipts, later_encounters=later_encounters)


async def test_an_earlier_encounter_passes_if_the_caller_says_so_and_the_receipts_bear_it_out(
    campaign, counterturn, fails, tmp_path
):
    files = {
        "log": campaign.log,
        "cut": cut(campaign.log, campaign.first_end),
        "receipts": msgspec.json.encode(campaign.ada.receipts),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert "add --later-encounters" in fails(1, "verify", "log", "--receipts", "receipts")
    assert "receipts agree" in counterturn("verify", "log", "--receipts", "receipts", "--later-encounters").stdout
    assert "is missing" in fails(1, "verify", "cut", "--receipts", "receipts", "--later-encounters")


async def test_receipts_that_do_not_show_where_an_encounter_ended_need_the_whole_tables_log(campaign):
    receipts = replace(campaign.ada.receipts, ends=())
    with pytest.raises(BadLog, match="--all"):
        check_receipts(read_logs(campaign.log), receipts, later_encounters=True)
    whole = read_logs(await campaign.lobby.log(campaign.id, whole=True))
    assert check_receipts(whole, receipts).last == campaign.gm.head.n
    assert check_receipts(whole, campaign.early_receipts).last == campaign.gm.head.n - 1


RECEIPTS = '{"table":"t","heads":[{"n":1,"hash":"h"}],"rolls":[]}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_receipts_are_read_as_an_editor_saves_them(encoding):
    assert read_receipts(RECEIPTS.replace(",", ",\r\n  ").encode(encoding)).heads[0].n == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (RECEIPTS.encode("utf-16"), "is UTF-16"),
        (RECEIPTS.encode()[:-5], "cut short"),
        (b'{"table":"t"}', "heads is missing"),
        (b'{"more":' + b"[" * 100_000, "nested too deeply"),
    ],
    ids=["utf-16", "cut", "no heads", "deep"],
)
def test_what_holds_no_receipts_is_given_its_cause(content, cause):
    with pytest.raises(BadLog, match=cause):
        read_receipts(content)
