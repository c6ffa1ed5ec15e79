"""The immutable structs that everything stored is made of."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar, dataclass_transform

from msgspec import Meta, Struct, field
from msgspec.structs import astuple

Number = Annotated[int, Meta(ge=-10_000, le=10_000)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Feet = Annotated[int, Meta(ge=0, le=2_000)]
Word = Annotated[str, Meta(min_length=1, max_length=64)]
Words = Annotated[tuple[Word, ...], Meta(max_length=100)]
Digest = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
"""The SHA-256 of a picture, which is kept outside the log."""
IconName = Annotated[str, Meta(max_length=64)]
"""The name of an icon, or an empty string for the default one."""
Name = Annotated[str, Meta(max_length=100)]
Text = Annotated[str, Meta(max_length=1_000)]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The base of all immutable data. Defaults are left out of the log, so a stored default can never change.

    The garbage collector does not look at values, which are most of what a server holds. So none may lie on a cycle:
    one that caches says `dict=True, gc=True`, and its cache holds no value that leads back to it.
    """


_Answer = TypeVar("_Answer")


class cached_property(Generic[_Answer]):  # noqa: N801
    """This is `functools.cached_property` without Python 3.11's lock, which all instances of a class share.

    With that, a worker that is indexing one table's walls would stop the event loop at another table's.
    """

    def __init__(self, work_out: Callable[[Any], _Answer]) -> None:
        self._work_out, self.__doc__ = work_out, work_out.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> _Answer:
        if instance is None:
            return self  # type: ignore[return-value]
        answer: _Answer = instance.__dict__.setdefault(self._work_out.__name__, self._work_out(instance))
        return answer


def spelled_out(value: Any) -> Any:
    """A struct in plain types, as in a file, with its defaults."""
    if isinstance(value, Struct):
        fields = zip(value.__struct_encode_fields__, astuple(value), strict=True)
        return {name: spelled_out(part) for name, part in fields}
    return {key: spelled_out(part) for key, part in value.items()} if isinstance(value, dict) else value


class OneOfType(type):
    """The runtime side of `OneOf`: msgspec hands a type that it does not know to the codec's hook."""

    family: type


if TYPE_CHECKING:
    _Family = TypeVar("_Family")
    OneOf = Annotated[_Family, "any member"]
else:

    class OneOf:
        """`OneOf[Mark]` is a field that holds any of a rule system's marks.

        A field typed as the bare base struct would decode as the base, and lose the subclass.
        """

        def __class_getitem__(cls, family):
            # msgspec checks all that the hook returns. With the family's own check, that runs no Python.
            checking = type("OneOfType", (OneOfType,), {"__instancecheck__": type.__instancecheck__.__get__(family)})
            return checking(f"OneOf[{family.__name__}]", (), {"family": family})
