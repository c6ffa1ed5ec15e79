"""Dice notation is read right, or not at all."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from counterturn_domain.dice import parse


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("d20", [7], 7),
        ("1D20", [20], 20),
        ("d%", [100], 100),
        ("9+2d6", [1, 2], 12),
        ("5", [], 5),
        ("-1+d4", [3], 2),
        ("1d20\N{MINUS SIGN}2", [7], 5),
        ("1d20\N{EN DASH}2", [7], 5),
        ("  2 d 6  -  1 ", [3, 4], 6),
        ("1d20\N{NO-BREAK SPACE}+\N{NARROW NO-BREAK SPACE}2", [7], 9),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4d6k3", [1, 5, 3, 6], 14),
        ("4D6KH3", [6, 3, 5, 1], 14),
        ("2d20kl1", [17, 4], 4),
        ("1d8-1d4+2-1", [8, 3], 6),
        ("2d6k1+2d4kl1", [2, 6, 4, 1], 7),
        ("2d6 + -1", [3, 4], 6),
        ("1d20 + +2", [7], 9),
        ("1d20--2", [7], 9),
        ("1d10x10", [7], 70),
        ("3d6 × 10 + 1", [1, 2, 3], 61),
        ("1+2*1d4", [3], 7),
        ("(1d6+2)*2", [3], 10),
        ("2*-1d4", [3], -6),
        ("10-(1d4-1d6)", [1, 5], 14),
        ("(-1d4+9)*2", [3], 12),
        ("1d6/2", [5], 2),
        ("1d6/2", [1], 0),
        ("1d6/2*2", [5], 5),
        ("1d6/2+1d6/2", [3, 5], 4),
        ("1d6/2-3", [1], -2),
        ("12/(2*1d4)", [3], 2),
        ("1d6*1.5", [3], 4),
        ("floor(1d6/2)*2", [5], 4),
        ("ceil(1d6/2)", [5], 3),
        ("round(1d6/2)", [5], 3),
        ("abs(1d6-1d6)", [1, 5], 4),
        ("4d6dl1", [1, 5, 3, 6], 14),
        ("4d6d1", [1, 5, 3, 6], 14),
        ("4d6dh1", [1, 5, 3, 6], 9),
        ("2d20kh+5", [17, 4], 22),
        ("2d20kl2", [17, 4], 21),
        ("(1+1)d(2*3)", [6, 5], 11),
        ("/r 2d6[fire] + 3[STR, max]", [1, 2], 6),
        ("[[1d20+5]]", [7], 12),
    ],
)
def test_notation_is_read_as_a_player_means_it(notation, faces, total):
    dice = parse(notation)
    assert len(dice.sides) == len(faces)
    assert all(face <= sides for face, sides in zip(faces, dice.sides, strict=True))
    assert dice.natural(faces) + dice.flat == total
    assert parse(str(dice)) == dice


@pytest.mark.parametrize(("notation", "sides"), [("1D20", (20,)), ("d%", (100,)), ("2d6-d4", (6, 6, 4))])
def test_the_dice_are_those_named_in_their_order(notation, sides):
    assert parse(notation).sides == sides


@pytest.mark.parametrize(
    "notation",
    [
        "",
        " ",
        "d",
        "2d",
        "banana",
        "1d20+",
        "+",
        "1d20 2",
        "1 2",
        "1d2 0",
        "1d6d6",
        "1d6!",
        "1.5d6",
        "1d6 fire",
        "0d6",
        "1d0",
        "1d1001",
        "101d6",
        "60d6+60d6",
        "4d6k0",
        "4d6k5",
        "4d6k",
        "12345",
        "4d6dl4",
        "10d6 d4",
        "(1d6",
        "1d6)",
        "1d6*",
        "2(1d6)",
        "1d6**2",
        "1d6/0",
        "6/(1d4-2)",
        "6/abs(1d6-3)",
        "(1d4)d6",
        "1d1000*1000*1000",
        "(" * 200,
        " " * 3_000 + "x",
        "\N{ARABIC-INDIC DIGIT TWO}d6",
        "1d6\N{EM DASH}1",
        "1+" * 200 + "1",
    ],
)
def test_anything_else_is_an_error_and_never_a_default(notation):
    with pytest.raises(ValueError, match=r"dice|die"):
        parse(notation)


@pytest.mark.parametrize(
    ("notation", "feature"), [("3d6!", "explode"), ("2d6ro<2", "rerolls"), ("5d10>7", "successes"), ("4dF", "Fate")]
)
def test_what_roll20_has_and_these_dice_lack_is_named(notation, feature):
    with pytest.raises(ValueError, match=feature):
        parse(notation)


@pytest.mark.parametrize(
    ("notation", "critical"),
    [
        ("2+1d8-1d4", "1d8-1d4+1d8-1d4+2"),
        ("4d6dl1", "4d6kh3+4d6kh3"),
        ("(1d6+2)*2", "(1d6+1d6+2)*2"),
        ("1d6/2+1d4", "(1d6+1d6)/2+1d4+1d4"),
        ("7", "7"),
    ],
)
def test_a_critical_rolls_the_dice_twice_and_counts_every_number_once(notation, critical):
    assert str(parse(notation).doubled()) == critical


@pytest.mark.parametrize("notation", ["2d6+3", "1d6/2", "(1d6+2)*2", "4d6dl1", "3d20kl1", "5d6-1", "1d10x10", "4"])
def test_the_average_is_that_of_all_throws(notation):
    dice = parse(notation)
    totals = [dice.natural(faces) + dice.flat for faces in product(*(range(1, die + 1) for die in dice.sides))]
    assert dice.average == pytest.approx(sum(totals) / len(totals), abs=0.06)


PIECES = [*"+-*/() d", "1d6", "2d4", "3d6dl1", "2", "10", "0.5", "floor(", "abs(", "kh"]


@settings(derandomize=True, max_examples=1_000, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.randoms(use_true_random=False))
def test_whatever_is_accepted_can_be_rolled_and_is_logged_as_the_same_dice(notation, random):
    try:
        dice = parse(notation)
    except ValueError as error:
        assert repr(notation[:40]) in str(error)
        return
    faces, logged = [random.randint(1, die) for die in dice.sides], parse(str(dice))
    assert logged.sides == dice.sides
    assert logged.natural(faces) + logged.flat == dice.natural(faces) + dice.flat
