"""Why a thing happened, and why another did not."""

import pytest

from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.report import report
from counterturn_projections.audit.why import why
from tests.support.arena import Refusal, arena
from tests.support.armory import ca
from tests.support.sealed_log import history_of


def viewer(fight, seat="gm"):
    return Viewer(history_of(fight), fight.table.seats[seat])


def ask(fight, words, seat="gm"):
    """About the last line that has these words."""
    looking = viewer(fight, seat)
    for entry in reversed(looking.history.entries):
        lines = [heard.line.text for heard in looking.perceived_in(entry) if heard.line]
        if found := [number for number, text in enumerate(lines) if words in text]:
            return why(looking, entry.n, found[-1])
    raise AssertionError(f"no line has {words!r}")


def sums(breakdown):
    return [(one.label, one.value, one.rule and (one.rule.id, one.rule.origin)) for one in breakdown.addends]


@pytest.fixture
def riposte():
    weapons = {"sword": {"kind": "one_handed", "damage": "1d8"}}
    ada, bram = {"main_hand": "sword", "str": 2, "armor": {"head": 1}}, {"main_hand": "sword", "str": 1}
    fight = arena("A B .\n. . .", weapons=weapons, ada=ada, bram=bram, house_rules={"undefended_score": 3})
    fight.seat("ada")
    fight.gm.modifier("bram", label="rage", on="attack", amount=2)
    fight.ada.attack("bram", seat="ada")
    fight.bram.parry(dice=[3, 18])
    fight.bram.counter(part="head")
    fight.ada.pass_(dice=[12, 5])
    return fight


def test_a_wound_opens_into_its_chain_of_causes(riposte):
    causes = ask(riposte, "Ada takes").causes
    assert [(one.entry, one.text, one.by, one.rule.id) for one in causes] == [
        (5, "Ada attacks Bram's torso with the sword.", "Declared by the player of Ada", "A8"),
        (6, "Bram tries to parry with the sword.", "Answered by the GM", "A14"),
        (7, "Bram counters at the head.", "Answered by the GM", "A17"),
    ]


def test_each_term_has_its_rule_and_whose_rule_it_is(riposte):
    attack, verdict, _, wound = ask(riposte, "Ada takes").reckonings
    assert sums(attack) == [
        ("1d20", 12, None),
        ("STR", 1, ("A9", "game")),
        ("at the head", -4, ("A9", "game")),
        ("rage", 2, ("GM", "gm")),
    ]
    assert [(die.sides, die.face, die.source) for die in attack.dice] == [(20, 12, "entered")]
    assert sums(verdict) == [("undefended", 3, ("A11", "house"))]
    assert sums(wound) == [("damage", 6, ("A22", "both")), ("armor", -1, ("A22", "both"))]


def test_a_player_gets_an_enemys_dice_and_none_of_its_terms(riposte):
    attack, *_ = ask(riposte, "Ada takes", seat="ada").reckonings
    assert (attack.addends, [die.face for die in attack.dice]) == ((), [12])


def test_a_rolled_die_comes_with_its_key_unless_the_key_is_the_gms():
    fight = arena("A B .", bram={"orders": {"defense": "never"}})
    fight.seat("ada")
    fight.ada.attack("bram", seat="ada")
    committed = fight.entries[-1][0].commitments["open"]
    assert ask(fight, "for attack", seat="ada").reckonings[0].proof.commitment == committed
    fight.gm.call_check("ada", name="str", secret=True, dice=None)
    assert ask(fight, "for a check").reckonings[0].proof.commitment == fight.entries[-1][0].commitments["secret"]
    with pytest.raises(AssertionError, match="no line"):
        ask(fight, "for a check", seat="ada")


def test_a_player_can_look_up_why_their_own_declaration_was_refused():
    fight = arena("A . B . C")
    fight.seat("ada"), fight.seat("cora")
    with pytest.raises(Refusal):
        fight.ada.attack("bram", seat="ada")
    (breakdown,) = ask(fight, "Refused", seat="ada").reckonings
    assert (breakdown.rule.id, "10 ft away" in breakdown.text) == ("A8", True)
    with pytest.raises(AssertionError, match="no line"):
        ask(fight, "Refused", seat="cora")


def test_why_not_names_what_kept_each_combatant_from_reacting():
    quiet = {"orders": {"feint": "never"}}
    drawing = "B . . . C\n. A . . .\nD . . # #\nF . . # E"
    fight = arena(drawing, "counter-actions", bram=quiet, dov=quiet, finn={"main_hand": "longbow"})
    fight.ada.attack("bram", dice=[1, 9])
    fight.ada.move(path=[(2, 1)])
    fight.dov.pass_()
    assert [(one.who.id, one.offered, one.text) for one in ask(fight, "Ada moves").reactions] == [
        ("bram", False, "No advantage attack: Ada is engaged with Bram (C24)."),
        ("cora", False, "Ada is an ally (C24)."),
        ("dov", True, "Dov was asked: advantage attack."),
        ("edda", False, "Edda did not see Ada (G7)."),
        ("finn", False, "Finn holds a ranged weapon, and so has no melee reach (C24)."),
    ]


def test_why_not_is_told_only_of_ones_own_side():
    fight = arena("B A . C", "counter-actions", bram={"orders": {"advantage_attack": "never"}})
    fight.seat("ada")
    fight.ada.move(path=[(2, 0)])
    assert [one.who.id for one in ask(fight, "Ada moves", seat="ada").reactions] == ["cora"]
    assert "standing order" in ask(fight, "Ada moves").reactions[0].text


def test_an_undone_declaration_still_tells_what_came_of_it(riposte):
    riposte.gm.rewind(to=4)
    assert "Ada takes 5 damage in the head." in [one.text for one in ask(riposte, "Ada attacks").reckonings]


def test_an_undone_answer_is_no_part_of_what_came_of_a_declaration(riposte):
    riposte.gm.rewind(to=5)
    riposte.bram.pass_(dice=[7, 1])
    texts = [one.text for one in ask(riposte, "Ada attacks").reckonings]
    assert texts == ["Ada rolls 9 for attack.", "Ada hits Bram.", "Ada rolls 3 for damage.", texts[-1]]


def test_the_report_counts_what_stands_and_every_die(riposte):
    riposte.ada.attack("bram")
    riposte.bram.pass_(dice=[20, 8])
    riposte.gm.undo()
    ada, bram = report(viewer(riposte)).combatants
    assert [
        (one.dealt, one.taken, one.attacks, one.hits, one.reactions, one.pool) for one in ada.rounds + bram.rounds
    ] == [
        (0, 5, 1, 0, 0, 2),
        (5, 0, 1, 1, 2, 11),
    ]
    d20 = ada.dice[-1]
    assert (d20.counts[2], d20.counts[19], sum(d20.counts), d20.mean, d20.margin) == (1, 1, 2, 11.5, 7.99)


def test_a_players_report_has_their_own_side_and_no_damage_dealt(riposte):
    (ada,) = report(viewer(riposte, "ada")).combatants
    assert (ada.who.id, ada.rounds[0].taken, ada.rounds[0].dealt) == ("ada", 5, None)


@pytest.mark.parametrize(("hidden", "terms"), [(False, ["blast"]), (True, [])])
def test_a_wound_names_the_spell_behind_it_only_to_those_who_saw_it_cast(hidden, terms):
    drawing = f"A . . . .\n. {'#' if hidden else '.'} # # .\n. . . # .\n. B # # ."
    fight = ca(drawing, bram={"spells": ["blast"], "essence": 3})
    fight.seat("ada")
    fight.ada.end_turn()
    fight.bram.cast(spell="blast", at=(0, 2), dice=[3, 3, 1, 1])
    assert any("casts" in line for line in fight.told("party")) != hidden

    def named(seat):
        answer = ask(fight, "Ada takes", seat)
        (wound,) = (one for one in answer.reckonings if one.event == answer.event)
        return [one.label for one in wound.addends if one.value > 0]

    assert (named("ada"), named("gm")) == (terms, ["blast"])


def account(answer):
    """All of an explanation that is not particular to its line."""
    declared = {one.event: one for one in (*answer.causes, *answer.answers)}
    return [one.text for one in declared.values()], answer.reckonings, answer.reactions


@pytest.mark.parametrize("seat", ["gm", "ada"])
def test_every_line_of_a_blow_gives_the_whole_blow_over_all_of_its_entries(seat):
    fight = arena("A B .\nC . .", ada={"main_hand": "sword", "initiative": 1}, bram={"main_hand": "sword"})
    fight.seat("ada")
    fight.bram.attack("ada")
    fight.ada.parry(dice=[19, 2, 4])
    lines = ("Bram attacks", "tries to parry", "for attack", "for parry", "Bram hits Ada", "for damage", "Ada takes")
    first, *others = (account(ask(fight, words, seat)) for words in lines)
    assert others == [first] * 6
    declared, breakdowns, reactions = first
    assert [text.split()[1] for text in declared] == ["attacks", "tries"]
    assert len(breakdowns) == 5
    assert [(one.who.id, one.offered) for one in reactions] == [("ada", True), ("cora", False)]


def test_an_explanation_says_what_is_withheld_and_the_gms_has_nothing_withheld(riposte):
    told = {one.text: one.withheld for one in ask(riposte, "Bram hits Ada", "ada").reckonings}
    withheld = "Withheld: the bonuses and the total, known only to Bram's side and the GM."
    assert told == {
        "Bram rolls for attack: 12 on the dice.": withheld,
        "Bram hits Ada.": "",
        "Bram rolls for damage: 5 on the dice.": withheld,
        "Ada takes 5 damage in the head.": "",
    }
    parried = next(one for one in ask(riposte, "parries", "ada").reckonings if "parries" in one.text)
    assert parried.withheld.startswith("Withheld: what the attack had to beat")
    assert not any(one.withheld for one in ask(riposte, "Ada attacks").reckonings)


def test_an_answer_that_strikes_back_is_a_blow_with_reactions_of_its_own(riposte):
    reactions = ask(riposte, "Ada takes", "ada").reactions
    assert [(one.who.id, one.text) for one in reactions] == [("ada", "Ada was asked: defense.")]


def test_a_blow_from_somebody_unseen_says_why_nobody_reacted_and_names_nobody():
    fight = ca("A . . . .\n. # # # .\n. . . # .\n. B # # .", bram={"spells": ["blast"], "essence": 3})
    fight.seat("ada")
    fight.ada.end_turn()
    fight.bram.cast(spell="blast", at=(0, 2), dice=[3, 3, 1, 1])
    answer = ask(fight, "Ada takes", "ada")
    assert [one.text for one in answer.reactions] == ["Ada did not see where it came from (G7)."]
    assert "bram" not in repr(answer).lower()


def test_terms_that_add_up_to_less_than_nothing_show_their_floor():
    fight = arena("A B", ada={"main_hand": "sword"}, bram={"armor": {"torso": 2}, "orders": {"defense": "never"}})
    fight.ada.attack("bram", dice=[15, 1])
    wound = ask(fight, "takes no damage").reckonings[-1]
    assert [(one.label, one.value) for one in wound.addends] == [
        ("damage", 1),
        ("armor", -2),
        ("damage is never below 0", 1),
    ]


def test_an_undone_line_is_marked_and_cannot_be_contested_until_it_is_redone(riposte):
    def marks():
        answer = ask(riposte, "Ada takes", "ada")
        return answer.undone, answer.contestable, len(answer.reckonings)

    assert marks() == (False, True, 4)
    riposte.gm.undo()
    assert marks() == (True, False, 4)
    riposte.gm.redo()
    assert marks() == (False, True, 4)


def test_an_undone_answer_is_explained_with_what_came_of_it_then(riposte):
    riposte.gm.rewind(to=5)
    riposte.bram.pass_(dice=[7, 1])
    texts = [one.text for one in ask(riposte, "tries to parry").reckonings]
    assert ("Bram parries the attack." in texts, "Ada hits Bram." in texts) == (True, False)


def test_a_standing_order_is_not_undone_with_its_entry():
    fight = arena("A B")
    fight.ada.end_turn()
    fight.bram.order(prompt="defense", answer="never")
    fight.gm.clock(seconds=30)
    fight.gm.undo()
    assert [ask(fight, words).undone for words in ("Bram's turn", "standing order", "30")] == [True, False, False]


def test_an_event_has_one_name_for_all_viewers_though_their_lines_are_numbered_differently():
    fight = arena("A B C", staging=True, **{who: {"initiative": None} for who in ("ada", "cora")} | {
        "bram": {"initiative": None, "hidden": True}
    })  # fmt: skip
    fight.seat("ada")
    fight.gm.start(dice=[9, 5, 3])
    gm, ada = viewer(fight), viewer(fight, "ada")
    named = ask(fight, "Cora rolls").event
    assert why(ada, 3, named).text == why(gm, 3, named).text == why(gm, 3, 3).text == why(ada, 3, 2).text

    refusals = []
    for unknown in (ask(fight, "Bram rolls").event, "0123456789"):
        with pytest.raises(Rejected) as refusal:
            why(ada, 3, unknown)
        refusals.append(refusal.value.text)
    assert refusals[0] == refusals[1]


def test_a_report_has_a_turncoat_only_for_the_time_that_it_was_on_the_viewers_side():
    fight = arena("A B")
    fight.seat("ada")
    fight.gm.damage("bram", amount=3)
    fight.gm.edit("bram", key="side", to="party")
    fight.gm.damage("bram", amount=1)
    taken = {seat: report(viewer(fight, seat)).combatants[1].rounds[0].taken for seat in ("gm", "ada")}
    assert taken == {"gm": 4, "ada": 1}
