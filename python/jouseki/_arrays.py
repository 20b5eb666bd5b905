"""Checks what goes into the library, and makes the arrays that it fills."""

import math
import operator
import os
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core

Points = NDArray[np.uint8]
Source = Union[str, "os.PathLike[str]"]

MEMORY = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


class TooLarge(MemoryError, ValueError):
    """An array would not fit in this machine's memory."""


def check_memory(rows: int, bytes_each: int) -> None:
    if rows * bytes_each > MEMORY:
        raise TooLarge(
            f"{rows:,} rows need {rows * bytes_each / 1e9:,.1f} GB of memory, and this machine has "
            f"{MEMORY / 1e9:,.1f} GB; take them in batches(), or take a sample()"
        )


def empty(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    check_memory(shape[0], math.prod(shape[1:]) * np.dtype(dtype).itemsize)
    return np.empty(shape, dtype)


def whole(name: str, value: Any, least: int = 0, most: int = 2**31 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise ValueError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least:,} to {most:,}, not {number:,}")
    return number


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{name} must be a string, not {type(value).__name__}")
    return value


def name_of(source: Source) -> bytes:
    name = os.fspath(source) if isinstance(source, os.PathLike) else source
    return os.fsencode(text("source", name))


def lines_of(points: ArrayLike, board: int) -> tuple[Points, bool]:
    """The positions as the rows of an array of bytes, and whether just one was given."""
    if (own := getattr(points, "board", board)) != board:
        raise ValueError(f"these variants are on the {own}x{own} board; pass board={own}")
    array = np.asarray(points)
    if array.dtype.kind in "US":
        raise ValueError("points must be numbers; parse() reads moves from text")
    if array.ndim not in (1, 2) or not 1 <= array.shape[-1] <= _core.MAX_MOVES:
        raise ValueError(
            f"points must have the shape (moves,) or (positions, moves), with 1 to "
            f"{_core.MAX_MOVES} moves, not {array.shape}"
        )
    if array.dtype.kind not in "iu":
        raise ValueError(f"points must be whole numbers, not {array.dtype}")
    last = _core.points(whole("board", board)) - 1
    for point in (array.min(initial=0), array.max(initial=0)):
        if not 0 <= point <= last:
            raise ValueError(f"{point} is off the {board}x{board} board, which has 0 to {last}")
    return np.ascontiguousarray(np.atleast_2d(array), np.uint8), array.ndim == 1
