"""One ending of a rule, a run or an export, as an array that is never held in memory."""

import functools
from collections.abc import Iterator
from typing import Any, Optional

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._arrays import Points, Source, check_memory, empty, lines_of, name_of, whole
from ._files import Files

_BATCH = 1 << 22
_BYTES_TO_SORT = 40  # for each index


def variants(
    source: Source, moves: Optional[int] = None, board: Optional[int] = None
) -> "Variants":
    """The variants of a rule, a run's folder, a result file or an HDF5 export.

    `moves` chooses the ending, by default the longest that has variants. `board` is 15 for a rule,
    and a file has its own.
    """
    return Variants(source, moves, board)


def _reopen(source: str, moves: int, board: int, identity: tuple[Any, ...]) -> "Variants":
    changed = f"{source} has changed since these variants were pickled"
    try:
        found = Variants(source, moves, board)
    except ValueError as error:
        raise OSError(f"{changed}: {error}") from None
    if found._identity != identity:
        raise OSError(changed)
    return found


class Variants:
    """Like the dataset /positions/<k>: a row of points for each variant, made when it is asked for.

    It takes NumPy's indexes: a number, a slice, an array of numbers or a mask, and then columns.
    Large requests use all cores, release the interpreter's lock, and can be interrupted. It pickles
    as the name of its source, with a checksum that notices a change of its files.
    """

    dtype = np.dtype(np.uint8)
    ndim = 2

    def __init__(self, source: Source, moves: Optional[int] = None, board: Optional[int] = None):
        self._core = _core.Variants(
            name_of(source),
            None if moves is None else whole("moves", moves),
            None if board is None else whole("board", board),
        )
        self.rule: str = self._core.rule
        self.board: int = self._core.board
        self.shape: tuple[int, int] = (self._core.size, self._core.moves)
        self.size: int = self.shape[0] * self.shape[1]
        self.nbytes: int = self.size
        self._files = Files(self._core.paths)
        self._source = self._files.name or self.rule

    @functools.cached_property
    def _identity(self) -> tuple[Any, ...]:
        is_read = self._core.scored or self._core.selection is not None
        return self.rule, self.shape, self._files.checksum(is_read)

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopen, (self._source, self.shape[1], self.board, self._identity)

    def __repr__(self) -> str:
        return f"<{len(self):,} variants of {self.shape[1]} moves from {self._source}>"

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Points]:
        for _, points in self.batches(1 << 16):
            yield from points

    def __contains__(self, position: ArrayLike) -> bool:
        return bool(np.all(self.index(position) >= 0))

    def __array__(self, dtype: DTypeLike = None, copy: Optional[bool] = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("variants are not in memory, so an array of them is always a copy")
        return np.asarray(self[:], dtype)

    def __getitem__(self, key: Any) -> Any:
        keys = key if isinstance(key, tuple) else (key,)
        if not keys or keys[0] is Ellipsis or keys[0] is None:
            return self[:][key]
        rows, *columns = keys
        if isinstance(rows, slice):
            return self._slice(rows)[(slice(None), *columns)]
        indexes = self._indexes(rows)
        wanted, places = np.unique(indexes, return_inverse=True)
        points = empty((len(wanted), self.shape[1]), np.uint8)
        self._core.pick(wanted, points)
        return points[(places.reshape(indexes.shape), *columns)]

    def _slice(self, rows: slice) -> Points:
        try:
            chosen = range(len(self))[rows]
        except TypeError:
            raise IndexError(f"a slice takes whole numbers, not {rows}") from None
        if chosen.step != 1:
            check_memory(len(chosen), _BYTES_TO_SORT)
            return self[np.arange(len(chosen)) * chosen.step + chosen.start]
        points = empty((len(chosen), self.shape[1]), np.uint8)
        self._core.read(chosen.start, points)
        return points

    def _indexes(self, rows: Any) -> NDArray[np.int64]:
        indexes = np.asarray(rows)
        if indexes.dtype == bool:
            if indexes.shape != (len(self),):
                raise IndexError(f"a mask needs the shape {(len(self),)}, not {indexes.shape}")
            return np.flatnonzero(indexes)
        if indexes.size > 0 and indexes.dtype.kind not in "iu" and not isinstance(rows, int):
            raise IndexError(f"indexes must be whole numbers, not {indexes.dtype}")
        for index in (indexes.min(), indexes.max()) if indexes.size > 0 else ():
            if not -len(self) <= int(index) < len(self):
                raise IndexError(f"index {int(index):,} is out of range for {len(self):,} variants")
        signed = indexes.astype(np.int64)
        return np.where(signed < 0, signed + len(self), signed)

    def batches(self, size: int = _BATCH) -> Iterator[tuple[int, Points]]:
        """All the variants, `size` at a time, each batch with the index of its first."""
        size = whole("size", size, 1, 2**63)
        return ((first, self[first : first + size]) for first in range(0, len(self), size))

    def sample(self, size: int, seed: int = 0) -> NDArray[np.int64]:
        """The ascending indexes of so many different variants, or of all if there are fewer.

        They are the ones that `jouseki export --sample` chooses from this ending with that seed.
        """
        size = min(whole("size", size, 0, 2**63), len(self))
        check_memory(size, _BYTES_TO_SORT)
        indexes = empty((size,), np.int64)
        self._core.sample(whole("seed", seed, 0, 2**64 - 1), indexes)
        return indexes

    def index(self, points: ArrayLike) -> Any:
        """The index of each position, in any orientation and order of moves; -1 if it is absent."""
        lines, single = lines_of(points, self.board)
        found = empty((len(lines),), np.int64)
        self._core.find_rows(lines, found)
        if self.rows is not None:
            first, last = (
                np.searchsorted(self.rows, found, "left"),
                np.searchsorted(self.rows, found, "right"),
            )
            found = np.where(first < last, first, -1)
        return int(found[0]) if single else found

    @functools.cached_property
    def rows(self) -> Optional[NDArray[np.int64]]:
        """For an export, each variant's row in the whole ending. Else None: that is its index."""
        if self._core.selection is None:
            return None
        rows = empty((len(self),), np.int64)
        self._core.read_rows(rows)
        rows.flags.writeable = False
        return rows

    @functools.cached_property
    def scores(self) -> Optional[NDArray[Any]]:
        """Each variant's score for Black, or None. If some have none, they are floats, with NaN."""
        if not self._core.scored:
            return None
        scores = empty((len(self),), np.int32)
        self._core.read_scores(scores)
        if _core.NO_SCORE in scores:
            scores = np.where(scores == _core.NO_SCORE, np.nan, scores)
        scores.flags.writeable = False
        return scores
