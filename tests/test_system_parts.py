"""What the engine and the views owe to a system that is not one of ours."""

from counterturn_domain.engine.model.codec import tagged_members
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.sentences import Sentences
from counterturn_domain.engine.system_parts.sheet_rules import SheetRules
from counterturn_domain.values import Value
from counterturn_projections.audience import Audience
from counterturn_projections.views.table import ViewBuilder
from tests.support.arena import arena


class Family(Value, tag_field="kind"):
    pass


def member(module, tag):
    return type(Family)("Member", (Family,), {"__module__": module}, tag=tag)


def test_a_package_whose_name_only_begins_alike_is_no_part_of_a_system():
    own, nested, _other = member("srd", "a"), member("srd.spells", "b"), member("srd_other.spells", "c")
    assert tagged_members(Family, ("srd",)) == [own, nested]


def test_a_systems_class_takes_the_place_of_the_engines_with_the_same_tag():
    first, _replaced, last = member("core.a", "a"), member("core.b", "b"), member("core.c", "c")
    replacing, added = member("game.a", "b"), member("game.b", "d")
    assert tagged_members(Family, ("core", "game")) == [added, first, replacing, last]


def test_a_meter_may_depend_on_a_neighbor(monkeypatch):
    class Crowding(SheetRules):
        def meters(self, state, one):
            others = [other for other in state.fighters.values() if other is not one]
            yield Meter("crowd", "Crowd", "other", sum(state.space.adjacent(one, other) for other in others))

    fight = arena("A B . C")
    monkeypatch.setattr(type(fight.system), "sheets", Crowding())
    view_builder = ViewBuilder(fight.system, Audience())
    assert view_builder.view(fight.table).vitals["cora"].gauges[-1].value == 0
    fight.gm.place("bram", at=(2, 0))
    assert view_builder.view(fight.table).vitals["cora"].gauges[-1].value == 1


def test_advantage_goes_by_the_systems_word_and_is_stored_as_ever(monkeypatch):
    fight = arena("A B")
    monkeypatch.setattr(fight.system.content, "sentences", Sentences())
    fight.gm.modifier("ada", label="help", on="check", luck="lucky")
    events = fight.gm.call_check("ada", name="str", dice=[3, 17])

    assert fight.view().vitals["ada"].effects == ("help: check advantage",)
    assert [event.luck for event in events if hasattr(event, "faces")] == ["lucky"]
