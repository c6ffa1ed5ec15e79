"""Merges the forms of a ruling on each of several combatants into forms that rule on them at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext, SharedRuling
from counterturn_domain.engine.forms import Form, FormField, narrowed
from counterturn_domain.engine.model.state import Combatant


def forms_on_all(kind: type[Ruling], context: RulingContext, those: Sequence[Combatant]) -> Iterator[Form]:
    """A kind's forms on these. One that fits only some of them, such as Reveal, is for those, and says so."""
    if len(those) == 1:
        yield from kind.forms_on(context, those[0])
    elif issubclass(kind, SharedRuling) and kind.for_several:
        alike: dict[tuple[str, SharedRuling], dict[str, Form]] = defaultdict(dict)
        for one in those:
            for form in kind.forms_on(context, one):
                assert isinstance(form.step, SharedRuling)
                alike[form.label, form.step.made_on("")][one.id] = form
        for (label, step), own in alike.items():
            (first, *others), forms = own, list(own.values())
            fields = [_shared(field, forms) for field in forms[0].fields]
            if all(field.choices or field.kind != "choice" for field in fields):
                warning = " ".join(dict.fromkeys(form.warning or "" for form in forms))
                note = f"{len(own)} of the {len(those)}" if len(own) < len(those) else None
                is_wasted = all(form.warning for form in forms)
                yield Form(
                    step.made_on(first, tuple(others)), label, tuple(fields), warning if is_wasted else None, note=note
                )


def _shared(field: FormField, forms: Sequence[Form]) -> FormField:
    """The field with the choices that all the forms have, and the warnings that hold of them all."""
    twins = [other for form in forms for other in form.fields if other.name == field.name]
    values = set.intersection(*({value for value, _ in twin.choices} for twin in twins))
    warned = set.intersection(*({value for value, _ in twin.warnings} for twin in twins))
    choices = sorted((one for one in field.choices if one[0] in values), key=lambda one: one[0] in warned)
    return narrowed(replace(field, warnings=tuple(one for one in field.warnings if one[0] in warned)), tuple(choices))
