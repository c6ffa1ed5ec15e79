"""What the stored format needs of every struct in it."""

from collections import Counter

import pytest
from msgspec import inspect

from counterturn_domain.engine.events import AnyEvent
from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.model.content import Content, HouseRules, Sheet
from counterturn_domain.engine.model.state import Mark
from counterturn_domain.engine.model.steps import Step
from counterturn_server.systems import SYSTEMS

FAMILIES = (Step, Mark, Frame)


def structs_in(shape, found):
    if isinstance(shape, inspect.StructType):
        if shape.cls in found:
            return
        found.add(shape.cls)
        inner = [field.type for field in shape.fields]
    else:
        inner = [*getattr(shape, "types", ()), *getattr(shape, "item_types", ())]
        inner += [getattr(shape, name) for name in ("item_type", "value_type") if hasattr(shape, name)]
    for part in inner:
        structs_in(part, found)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_no_field_is_typed_as_a_base_that_would_lose_its_subclass(system):
    found = set()
    members = [kind for family in FAMILIES for kind in system.members(family)]
    for kind in (AnyEvent, system.sheet, system.content, system.house_rules, *members):
        structs_in(inspect.type_info(kind), found)
    assert len(found) > 100
    assert not found & {*FAMILIES, Sheet, Content, HouseRules}
    assert not [kind for kind in found if kind.__struct_config__.tag == kind.__name__]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_no_two_members_of_a_family_share_a_tag(system, family):
    tags = Counter(kind.__struct_config__.tag for kind in system.members(family))
    assert set(tags.values()) == {1}
