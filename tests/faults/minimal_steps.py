"""The least that can be read as each step."""

from msgspec import inspect

from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.model.steps import Step


def specimen(system, do):
    return {"do": do} | _least(inspect.type_info(system.steps[do]))


def _least(shape):
    match shape:
        case inspect.StructType():
            return {field.encode_name: _least(field.type) for field in shape.fields if field.required}
        case inspect.Metadata():
            return _least(shape.type)
        case inspect.UnionType():
            return _least(shape.types[0])
        case inspect.LiteralType():
            return shape.values[0]
        case inspect.TupleType():
            return list(map(_least, shape.item_types))
        case inspect.VarTupleType():
            return [_least(shape.item_type)] * (shape.min_length or 0)
        case inspect.IntType():
            return shape.ge or 1
        case inspect.BoolType():
            return True
        case inspect.StrType():
            return "1d4"
        case inspect.CustomType() if shape.cls.family is Step:
            return {"do": "end_turn"}
        case inspect.CustomType() if shape.cls.family is Sheet:
            return {"id": "ada", "side": "party", "at": [0, 0]}
        case _:
            return {}
