"""Counterturn with bugs planted in it, which a command sets off by its `reason`."""

from counterturn_server import chronicle, decisions
from counterturn_server.cli import main

sound_decide, sound_tell = decisions.decide, chronicle.tell
stumbled = set()


def decide(system, table, command, keyring):
    events = sound_decide(system, table, command, keyring)
    if command.reason == "crash the rules":
        raise ZeroDivisionError("planted")
    return (*events, {"kind": "nonsense"}) if command.reason == "spoil the entry" else events


def tell(system, before, command, events, audience):
    if command.reason == "crash the narration" and command.id not in stumbled:
        stumbled.add(command.id)
        raise ZeroDivisionError("planted")
    return sound_tell(system, before, command, events, audience)


if __name__ == "__main__":
    decisions.decide, chronicle.tell = decide, tell
    main()
