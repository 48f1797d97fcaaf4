import pytest

from turnkit.shapes import NUMBER, ShapeError, fields


def test_known_keys_are_taken_and_others_ignored():
    kinds = {"ms": NUMBER, "note": (str, type(None))}
    assert fields({"ms": 1.5, "later": 1}, kinds) == {"ms": 1.5, "note": None}


@pytest.mark.parametrize("data", [{}, {"turn": True}, {"turn": "1"}, [1], None])
def test_a_wrong_shape_names_the_key(data):
    with pytest.raises(ShapeError, match="'turn' of a seat"):
        fields(data, {"turn": int}, "a seat")
