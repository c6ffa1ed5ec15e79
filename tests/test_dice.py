"""Dice notation is read right, or not at all."""

import pytest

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
        "1d20++2",
        "1d20+-2",
        "1d6d6",
        "1d6*2",
        "(1d6)",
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
        "4d6kh",
        "4d6dl1",
        "12345",
        "\N{ARABIC-INDIC DIGIT TWO}d6",
        "1d6\N{EM DASH}1",
        "1+" * 200 + "1",
    ],
)
def test_anything_else_is_an_error_and_never_a_default(notation):
    with pytest.raises(ValueError, match=r"dice|die"):
        parse(notation)
