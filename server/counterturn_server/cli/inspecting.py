"""`counterturn inspect`: what was understood of an encounter, a map, a roster or a bestiary."""

import json
from collections.abc import Iterable
from pathlib import Path

import click
import msgspec

from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import NO_MAP, Board
from counterturn_domain.values import spelled_out
from counterturn_server.cli.terminal import BadInput, escape_controls
from counterturn_server.importers import universal_vtt
from counterturn_server.importers.bestiaries import bestiary_from, sections_of, system_that_reads
from counterturn_server.importers.documents import Raw, file_bytes, parsed, utf8
from counterturn_server.importers.encounter_file import EncounterFile, encounter_from, read_encounter
from counterturn_server.importers.errors import UnusableFile, counted
from counterturn_server.importers.maps import drawing_of, map_remarks
from counterturn_server.importers.rosters import read_roster
from counterturn_server.importers.setups import content_from
from counterturn_server.systems import SYSTEMS

_ROSTERS = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_HEADLINE = ("id", "name", "side")
_FURNISHINGS = {
    "darkness": "Darkness",
    "lights": "Light",
    "doors": "Door's details",
    "traps": "Trap",
    "chests": "Chest",
    "rooms": "Note",
    "groups": "Group",
}


def inspect(file: Path, *, rules: str | None, as_json: bool) -> None:
    if rules is not None and rules not in SYSTEMS:
        raise BadInput(f"--rules must be {' or '.join(SYSTEMS)}, not {rules!r}.")
    try:
        report = _report(file, SYSTEMS[rules] if rules else None)
    except UnusableFile as unusable:
        raise BadInput(f"{file}: {unusable}") from None
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(report)))
    else:
        for line in _bestiary_lines(report) if report["kind"] == "bestiary" else _report_lines(report):
            click.echo(escape_controls(line))
    for remark in report["remarks"]:
        click.secho(escape_controls(remark), fg="yellow", err=True)


def _report(file: Path, system: System | None) -> Raw:
    suffix = file.suffix.lower()
    if suffix in _ROSTERS:
        roster = msgspec.structs.asdict(read_roster(file_bytes(file), system))
        return {"kind": "roster"} | {key: value for key, value in roster.items() if key != "layout"}
    if suffix in universal_vtt.SUFFIXES:
        return _of_map(universal_vtt.read_map(file_bytes(file)))
    if suffix == ".toml":
        return _of_encounter(read_encounter(file), system)
    if suffix == ".json":
        raw = parsed(utf8(file_bytes(file)), "json")
        if universal_vtt.is_universal_vtt(raw):
            return _of_map(universal_vtt.map_from(raw))
        if meant := system_that_reads(raw):
            return _of_bestiary(system or meant, raw)
        return _of_encounter(encounter_from(raw, file.parent), system)
    maps = ", ".join(universal_vtt.SUFFIXES)
    raise UnusableFile(f"it is not an encounter (.toml, .json), a map ({maps}) or a roster (.csv, .tsv, .xlsx)")


def _of_map(imported: universal_vtt.ImportedMap) -> Raw:
    return {"kind": "map", **_of_board(imported.board, imported.remarks)}


def _of_bestiary(system: System, document: object) -> Raw:
    bestiary = bestiary_from(system, document)
    sections = sections_of(bestiary, bestiary.content.sheets)
    checked = content_from(system, sections).sheets
    # A key is left out of a sheet that has its default, and a reader of this report cannot know those.
    sheets = {key: _without_place(spelled_out(checked[key])) for key in sections.pop("sheets")}
    left = msgspec.to_builtins(bestiary.left_to_gm)
    return {"kind": "bestiary", "rules": system.name, "sheets": sheets, **sections, "left_to_gm": left, "remarks": ()}


def _without_place(sheet: Raw) -> Raw:
    return {key: value for key, value in sheet.items() if key != "at"}


def _of_encounter(encounter: EncounterFile, system: System | None) -> Raw:
    setup = encounter.setup
    if system not in (None, encounter.system):
        raise UnusableFile(f"it is for {setup.rules}, which --rules cannot change")
    about = {"kind": "encounter", "title": setup.title, "rules": setup.rules, "steps": len(encounter.script)}
    held = {"dungeon": msgspec.to_builtins(setup.dungeon), "combatants": msgspec.to_builtins(setup.combatants)}
    return about | _of_board(setup.board, encounter.remarks) | held


def _of_board(board: Board, remarks: tuple[str, ...]) -> Raw:
    plan = board.plan
    drawing = drawing_of(board)
    return {
        "width": plan.width,
        "height": plan.height,
        "walls": len(plan.walls),
        "windows": len(plan.windows),
        "doors": len(plan.doors),
        "closed_doors": len(board.closed),
        "door_list": msgspec.to_builtins(drawing.doors),
        "window_list": drawing.windows,
        "picture": plan.picture and plan.picture.digest,
        "remarks": remarks if board == NO_MAP else (*remarks, *map_remarks(board)),
    }


def _bestiary_lines(report: Raw) -> Iterable[str]:
    left: dict[str, list[str]] = {}
    for entry in report["left_to_gm"]:
        left.setdefault(entry["sheet"], []).append(entry["name"])
    yield f"A bestiary for {report['rules']}, with {counted(len(report['sheets']), 'creature')}"
    for key, sheet in report["sheets"].items():
        yield f"  {sheet['name']} ({key})" + (f". Left to the GM: {', '.join(left[key])}" if key in left else "")


def _report_lines(report: Raw) -> Iterable[str]:
    if report["kind"] == "encounter":
        yield f"{report['title']}: an encounter for {report['rules']}, with {counted(report['steps'], 'scripted step')}"
    if report["kind"] == "roster":
        yield f"A roster for {report['rules']}"
    elif not report["width"]:
        yield "No map"
    else:
        walls, doors = counted(report["walls"], "wall segment"), counted(report["doors"], "door")
        picture = "a picture" if report["picture"] else "no picture"
        size = f"{report['width']} by {report['height']} tiles"
        windows = f", {counted(report['windows'], 'window')}" if report["windows"] else ""
        yield f"A map of {size}, with {walls}{windows}, {doors} ({report['closed_doors']} closed) and {picture}"
        for door in report["door_list"]:
            yield f"  Door at {list(door['at'])}: {door.get('state', 'closed')}"
        for window in report["window_list"]:
            yield f"  Window from {list(window[:2])} to {list(window[2:])}"
    yield from _dungeon_lines(report.get("dungeon", {}))
    if "combatants" in report:
        yield counted(len(report["combatants"]), "combatant")
        for one in report["combatants"]:
            rest = {key: value for key, value in one.items() if key not in _HEADLINE}
            who = ", ".join(one[key] for key in ("id", "side") if key in one)
            yield f"  {one.get('name', one['id'])} ({who}): {_as_text(rest)}".removesuffix(": ")


def _dungeon_lines(dungeon: Raw) -> Iterable[str]:
    if dungeon.get("dark"):
        yield "  It is dark"
    for key, noun in _FURNISHINGS.items():
        for thing in dungeon.get(key, ()):
            yield f"  {noun}: {_as_text(thing)}"


def _as_text(value: object) -> str:
    if isinstance(value, dict):
        pairs = ((key, f"({_as_text(it)})" if isinstance(it, dict) else _as_text(it)) for key, it in value.items())
        return ", ".join(f"{key} {it}" for key, it in pairs)
    return f"[{', '.join(map(str, value))}]" if isinstance(value, list | tuple) else str(value)
