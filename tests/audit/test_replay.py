"""A replay shows each seat what the live table showed it, and no more."""

import json
from pathlib import Path

import msgspec
import pytest

from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.audience import Audience, audience_of
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.replay import outline, replay_slice
from counterturn_projections.narration.entries import narrate
from counterturn_projections.views.summary import summary
from counterturn_projections.views.table import view
from counterturn_projections.wire.audit import ReplaySlice
from counterturn_projections.wire.patching import patched
from counterturn_projections.wire.view import View
from counterturn_server.audit.replay_export import replay_export
from counterturn_server.audit.verifying import verify
from counterturn_server.log.export_file import read_logs
from counterturn_server.systems import SYSTEMS
from tests.support.arena import arena
from tests.support.random_play import CELL, Players, random_fight
from tests.support.sealed_log import history_of, played

STORED = Path(__file__).parent / "logs"


def over_the_wire(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_at_every_entry_the_replay_is_what_each_seat_was_shown_live(rules, seed):
    fight = played(rules, seed, 120, meddling=0.25)
    assert fight.table.undone
    tables = [*(before for before, _, _ in fight.entries[1:]), fight.table]
    history = history_of(fight)
    for seat in fight.table.seats.values():
        film = over_the_wire(replay_slice(Viewer(history, seat), 1, len(tables)), ReplaySlice)
        shown = film.view
        for chapter, entry, live in zip(film.chapters, fight.entries, tables, strict=True):
            for patch in (*(beat.patch for beat in chapter.beats), chapter.patch):
                shown = patched(shown, patch)
            audience = audience_of(live, live.seats.get(seat.id, seat))
            if live.n <= history.setup_visibility.ends(audience.side):
                continue
            assert shown == over_the_wire(view(fight.system, live, audience), View)
            lines = [beat.line for beat in chapter.beats if seat.role == "gm" or beat.line.kind != "refusal"]
            assert tuple(lines) == narrate(fight.system, *entry, audience).lines


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_creature_that_was_never_seen_is_in_no_byte_of_a_players_replay(rules):
    fight = random_fight(rules, 1, [{"id": "xyzzy", "name": "Xyzzy", "template": "goblin", "at": CELL}])
    players = Players(fight, 1, meddling=0)
    for _ in range(80):
        players.take_one()
    history = history_of(fight)
    assert b"yzzy" in msgspec.json.encode(replay_export(Viewer(history, fight.table.seats["gm"])))
    assert b"yzzy" not in msgspec.json.encode(replay_export(Viewer(history, fight.table.seats["c2"])))


def test_within_an_entry_the_map_and_the_interrupts_are_as_they_stood():
    fight = arena("B A . .", "counter-actions", bram={"orders": {"advantage_attack": "always"}})
    fight.ada.move(path=[(2, 0), (3, 0)], dice=[9, 2, 3])
    film = over_the_wire(replay_slice(Viewer(history_of(fight), fight.table.seats["gm"]), 3, 1), ReplaySlice)
    shown, seen = film.view, {}
    for beat in film.chapters[0].beats:
        shown = patched(shown, beat.patch)
        seen[beat.line.text] = (shown.tokens["ada"].at, shown.chain, beat.who)
    assert seen["Bram hits Ada."] == ((1, 0), ("Ada moves", "Bram makes an advantage attack"), ("bram", "ada"))
    assert seen["Ada takes 3 damage."] == ((3, 0), (), ("ada",))


def test_a_player_views_it_as_another_only_once_the_gm_opens_it():
    fight = arena("A B", bram={"hidden": True})
    seat = fight.seat("ada")
    fight.gm.end_encounter()
    closed = history_of(fight)
    assert outline(Viewer(closed, seat), seat, ()).viewers == ()
    for wanted in ("gm", "bram", "nobody"):
        with pytest.raises(Rejected, match="no such viewer, or"):
            Viewer.chosen(closed, seat, wanted)
    fight.gm.disclose()
    bram = Viewer.chosen(history_of(fight), seat, "bram")
    assert set(replay_slice(bram, 2, 1).view.vitals) == {"bram"}


def test_the_outline_marks_rounds_and_the_turns_that_a_seat_saw():
    fight = arena("A B", bram={"hidden": True})
    seat = fight.seat("ada")
    fight.ada.end_turn()
    fight.bram.end_turn()
    marks = outline(Viewer(history_of(fight), seat), seat, ()).landmarks
    assert [(mark.entry, mark.line, mark.round, mark.turn) for mark in marks] == [
        (2, 1, 1, None),
        (2, 2, 1, "Ada"),
        (5, 0, 2, None),
        (5, 1, 2, "Ada"),
    ]
    assert outline(Viewer(history_of(fight), seat), seat, (), after=2).landmarks == marks[2:]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_log_of_format_1_still_folds_to_the_state_that_it_had(rules):
    """These files are never made anew: a later version has to read them as they are."""
    log = (STORED / f"{rules}.1.jsonl").read_bytes()
    (loaded_log,) = read_logs(log)
    states = json.loads((STORED / f"{rules}.1.states.json").read_text(encoding="utf-8"))
    assert len(states) > 5
    for n, state in states.items():
        assert (
            summary(loaded_log.system, view(loaded_log.system, loaded_log.history[int(n)].after, Audience())) == state
        )
    assert len(verify(log).logs[1].entries) == len(loaded_log.entries)
