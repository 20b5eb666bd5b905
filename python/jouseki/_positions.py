"""Functions of positions. Each takes one position, or an array with one in each row."""

from collections.abc import Iterable
from typing import Any, Optional, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Points, empty, lines_of, text, whole


def parse(moves: Union[str, Iterable[str]], board: int = 15) -> Points:
    """The points of moves such as "h8 h9 j10", or a row of them for each of several strings."""
    board = whole("board", board)
    if isinstance(moves, (str, bytes)) or not isinstance(moves, Iterable):
        return np.array(_core.parse(text("moves", moves), board), np.uint8)
    lines = [_core.parse(text("moves", line), board) for line in moves]
    if len({len(line) for line in lines}) > 1:
        raise ValueError("the positions must all have the same number of moves")
    return np.array(lines, np.uint8)


def to_text(points: ArrayLike, board: int = 15) -> Union[str, list[str]]:
    """A string such as "h8 h9 j10", or a list of them."""
    lines, single = lines_of(points, board)
    texts = _core.to_text(lines, board)
    return texts[0] if single else texts


def canonical(points: ArrayLike, board: int = 15) -> Points:
    """The one form that a position shares with its rotations, reflections and move orders.

    Each colour plays from the centre outward. So that is also how a variant is stored, unless a
    colour's squares shrink from move to move.
    """
    lines, single = lines_of(points, board)
    found = empty(lines.shape, np.uint8)
    _core.canonical(lines, board, found)
    return found[0] if single else found


def _values(name: str, points: ArrayLike, board: int) -> Any:
    lines, single = lines_of(points, board)
    values = empty((len(lines),), np.uint8)
    _core.values(lines, board, name, values)
    return int(values[0]) if single else values


def symmetry(points: ArrayLike, board: int = 15) -> Any:
    """How many of the board's eight symmetries leave a position unchanged: 1, 2, 4 or 8."""
    return _values("symmetry", points, board)


def span(points: ArrayLike, board: int = 15) -> Any:
    """The side of the smallest square that holds all of a position's stones."""
    return _values("span", points, board)


def gap(points: ArrayLike, board: int = 15) -> Any:
    """The least d at which the stones are one group, when any two within a distance d are joined.

    The distance between two points is the greater of their differences across and up.
    """
    return _values("gap", points, board)


def threats(points: ArrayLike, board: int = 15) -> NDArray[np.uint8]:
    """Black's threat and White's, along the last axis.

    A colour's threat is the most stones that it has in five consecutive points of a row, a column
    or a diagonal that hold none of the other colour's.
    """
    both = [_values(name, points, board) for name in ("black_threat", "white_threat")]
    return np.stack(both, axis=-1).astype(np.uint8, copy=False)


def openings(
    points: ArrayLike, board: int = 15, rule: Optional[str] = None
) -> Union[list[str], list[list[str]]]:
    """The codes, such as ["D4", "I2"], of the openings that some order of the moves starts with.

    With a rule, only its legal orders count, as in an exported table.
    """
    lines, single = lines_of(points, board)
    sets = empty((len(lines),), np.uint32)
    _core.openings(lines, board, None if rule is None else text("rule", rule), sets)
    codes = {
        bits: [code for i, code in enumerate(_core.OPENINGS) if bits >> i & 1]
        for bits in np.unique(sets).tolist()
    }
    found = [codes[bits].copy() for bits in sets.tolist()]
    return found[0] if single else found
