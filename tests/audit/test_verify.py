"""`verify` passes an honest log, and names the first entry of any other."""

import json
from functools import cache

import pytest

from counterturn_projections.wire.audit import ReceiptHead, ReceiptRoll, Receipts
from counterturn_server.audit.receipts import check_receipts
from counterturn_server.audit.verifying import verify
from counterturn_server.log.export_file import read_logs
from counterturn_server.log.format import BadLog
from counterturn_server.systems import SYSTEMS
from tests.support.arena import arena
from tests.support.sealed_log import log_of, played, rewritten

ATTACK, DEFENSE, END = 4, 5, 6
"""Entries of the duel."""


def duel(nonce="n"):
    fight = arena("A B .", ada={"main_hand": "sword", "str": 30}, bram={"main_hand": "sword"})
    fight.seat("ada")
    fight.ada.attack("bram", part="left_leg", seat="ada")
    fight.take(fight.command("bram", {"do": "parry"}, nonce=nonce))
    fight.ada.end_turn(seat="ada")
    fight.bram.end_turn()
    return fight


@cache
def honest():
    return log_of(duel())


def event(entries, n, kind):
    return next(one for one in entries[n - 1]["events"] if one["is"] == kind)


def fails_at(n, cause=""):
    return pytest.raises(BadLog, match=rf"^Line {n + 1}: Entry {n} .*{cause}")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_random_play_verifies_with_its_rulings_rewinds_and_amendments(rules, seed):
    fight = played(rules, seed, 150)
    findings = verify(log_of(fight))
    assert findings.decided == fight.table.n
    assert findings.logs[1].table == fight.table


def test_mending_the_chain_of_an_untouched_log_changes_nothing():
    assert rewritten(honest(), lambda entries: None) == honest()


@pytest.mark.parametrize("n", range(1, 8))
def test_a_changed_entry_breaks_the_chain_there(n):
    lines = honest().splitlines()
    lines[n] = lines[n].replace(b'"time":"2026', b'"time":"2025')
    with fails_at(n, "does not match its hash"):
        verify(b"\n".join(lines))


@pytest.mark.parametrize("n", range(1, 7))
def test_a_dropped_or_swapped_entry_breaks_the_chain_there(n):
    lines = honest().splitlines()
    with fails_at(n):
        verify(b"\n".join(lines[:n] + lines[n + 1 :]))
    with fails_at(n):
        verify(b"\n".join([*lines[:n], lines[n + 1], lines[n], *lines[n + 2 :]]))


def another_face(entries):
    roll = event(entries, DEFENSE, "rolled")
    roll["faces"][0] = roll["faces"][0] % 20 + 1


def drop_the_attack(entries):
    del entries[ATTACK - 1]


def swap_two(entries):
    entries[DEFENSE - 1 : END] = entries[END - 1], entries[DEFENSE - 1]


def pass_off_as_entered(entries):
    event(entries, DEFENSE, "rolled").update(source="entered")
    another_face(entries)


def pass_off_as_kept(entries):
    event(entries, DEFENSE, "rolled").update(source="kept", kept=[0])
    another_face(entries)


def forge_an_entry(entries):
    forged = json.loads(json.dumps(entries[END - 1]))
    forged["command"]["id"] = "forged"
    entries.insert(END, forged)


def speak_for_another(entries):
    entries[END]["seat"] = entries[END]["command"]["seat"] = "ada"


FORGERIES = {
    "a face": (another_face, DEFENSE, "its key gives"),
    "a face, said to be entered": (pass_off_as_entered, DEFENSE, ""),
    "a face, said to be kept": (pass_off_as_kept, DEFENSE, ""),
    "a key": (lambda e: event(e, DEFENSE, "keyed").update(revealed="ab" * 32), DEFENSE, "not the one committed to"),
    "a nonce": (lambda e: e[DEFENSE - 1]["command"].update(nonce="other"), DEFENSE, "its key gives"),
    "a total": (lambda e: event(e, DEFENSE, "rolled").update(total=1), DEFENSE, "not what the rules give"),
    "a wound": (lambda e: event(e, DEFENSE, "harmed").update(amount=1), DEFENSE, "takes 1 damage"),
    "a cost": (lambda e: event(e, ATTACK, "changed").update(to=50), ATTACK, "not what the rules give"),
    "a declaration": (lambda e: e[ATTACK - 1]["command"]["step"].update(part="head"), ATTACK, "Bram's head"),
    "a witness": (lambda e: event(e, ATTACK, "declared").update(seen_by=["party"]), ATTACK, "not what the rules"),
    "a stranger": (lambda e: event(e, ATTACK, "changed").update(who="nobody"), ATTACK, "does not fit"),
    "a dropped entry": (drop_the_attack, ATTACK, ""),
    "two swapped entries": (swap_two, DEFENSE, ""),
    "a forged entry": (forge_an_entry, END + 1, ""),
    "a repeated entry": (lambda e: e.insert(END, e[END - 1]), END + 1, ""),
    "another's seat": (speak_for_another, END + 1, "would not be taken"),
}


@pytest.mark.parametrize(("edit", "n", "cause"), FORGERIES.values(), ids=FORGERIES)
def test_a_forgery_with_the_chain_mended_is_named_all_the_same(edit, n, cause):
    with fails_at(n, cause):
        verify(rewritten(honest(), edit))


def test_a_forgery_that_the_story_does_not_show_is_named_by_its_event():
    def unseen(entries):
        event(entries, DEFENSE, "harmed").update(seen_by=["party"])

    with fails_at(DEFENSE, 'the event "harmed" .* differs in: seen by'):
        verify(rewritten(honest(), unseen))


def test_an_entry_of_other_rules_is_neither_verified_nor_tampering():
    def older(entries):
        entries[ATTACK - 1]["rules_version"] = entries[DEFENSE - 1]["rules_version"] = 0
        event(entries, DEFENSE, "harmed").update(amount=1)

    findings = verify(rewritten(honest(), older))
    assert findings.decided == 5
    assert findings.undecided[ATTACK] is None
    assert "takes 1 damage" in findings.undecided[DEFENSE]


def test_other_rules_do_not_excuse_the_dice():
    def older(entries):
        entries[DEFENSE - 1]["rules_version"] = 0
        another_face(entries)

    with fails_at(DEFENSE, "its key gives"):
        verify(rewritten(honest(), older))


def receipts_of(log):
    entries = read_logs(log)[0].entries
    rolls = [ReceiptRoll(one.n, e.sides, e.faces) for one in entries for e in one.events if hasattr(e, "faces")]
    return Receipts("a-table", tuple(ReceiptHead(one.n, one.hash) for one in entries), tuple(rolls))


def test_receipts_catch_a_log_that_was_played_again_from_end_to_end():
    replayed = log_of(duel(nonce="luckier"))
    assert check_receipts(verify(honest()).logs.values(), receipts_of(honest())) == (7, 3, 7)
    with pytest.raises(BadLog, match=f"^Entry {DEFENSE} .*the player was shown"):
        check_receipts(verify(replayed).logs.values(), receipts_of(honest()))


def test_receipts_catch_a_log_whose_end_was_cut_off():
    shortened = b"\n".join(honest().splitlines()[:-2])
    with pytest.raises(BadLog, match="Entry 6 is missing"):
        check_receipts(verify(shortened).logs.values(), receipts_of(honest()))


@pytest.mark.parametrize(
    ("receipts", "cause"), [(Receipts("other", ()), "for the table other"), (Receipts("a-table", ()), "nothing from")]
)
def test_receipts_of_something_else_vouch_for_nothing(receipts, cause):
    with pytest.raises(BadLog, match=cause):
        check_receipts(read_logs(honest()), receipts)


@pytest.mark.parametrize(
    "save",
    [
        lambda log: log.replace(b"\n", b"\r\n"),
        lambda log: b"\xef\xbb\xbf" + log,
        lambda log: log + b"\n\n",
        bytes.rstrip,
    ],
    ids=["crlf", "bom", "blank lines", "no last newline"],
)
def test_a_log_verifies_however_it_was_saved(save):
    assert verify(save(honest())).decided == 7


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda log: b"", "Line 1: The file is empty"),
        (lambda log: log[:-30], "Line 8: Entry 7 is cut short"),
        (lambda log: log.splitlines()[0], "Line 1: The log has no entries"),
        (lambda log: log.split(b"\n", 1)[1], "Line 1: The header is not that of a Counterturn log"),
        (lambda log: b'title = "A fight"\n', "Line 1: The header is not that of a Counterturn log"),
        (lambda log: log.decode().encode("utf-16"), "Line 1: .*UTF-8"),
        (lambda log: log.replace(b'"counterturn_log":1', b'"counterturn_log":9'), "Line 1: The log has format 9"),
        (lambda log: log + log, "Line 9: This log does not follow"),
    ],
    ids=["empty", "cut", "only a header", "no header", "foreign", "utf-16", "newer", "twice"],
)
def test_what_is_no_whole_log_names_the_line_and_the_cause(damage, cause):
    with pytest.raises(BadLog, match=cause):
        verify(damage(honest()))
