"""Loads the example encounters that come with Counterturn."""

from functools import cache
from importlib.resources import files

from counterturn_server.importers.encounter_file import EncounterFile, parse_encounter


@cache
def examples() -> dict[str, EncounterFile]:
    shipped = sorted((files("counterturn_server") / "examples").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): parse_encounter(file.read_text(encoding="utf-8"), "toml")
        for file in shipped
        if file.name.endswith(".toml")
    }
