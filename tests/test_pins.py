import pytest

from bowling_nb.pins import NEIGHBOURS, is_split, spots


def test_neighbours_are_eighteen_mutual_pairs():
    assert sum(map(len, NEIGHBOURS.values())) == 2 * 18
    assert all(pin in NEIGHBOURS[other] for pin in NEIGHBOURS for other in NEIGHBOURS[pin])
    assert NEIGHBOURS[5] == {2, 3, 4, 6, 8, 9}


def test_spots_are_numbered_left_to_right():
    at = spots(26, 22)
    assert [at[pin] for pin in (1, 2, 3, 7, 10)] == [
        (0, 0),
        (-13, 22),
        (13, 22),
        (-39, 66),
        (39, 66),
    ]


@pytest.mark.parametrize("leave", [{7, 10}, {3, 10}, {5, 6}, {2, 3}, {5, 7}, {4, 6, 7, 10}])
def test_splits(leave):
    assert is_split(leave)


@pytest.mark.parametrize(
    "leave", [set(), {7}, {1, 7, 10}, {2, 8}, {6, 10}, {2, 4, 5, 8}, {3, 5, 6}]
)
def test_leaves_that_are_not_splits(leave):
    assert not is_split(leave)
