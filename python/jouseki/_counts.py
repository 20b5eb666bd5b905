"""How many variants there are, in all and by their properties."""

from collections.abc import Iterable
from typing import Any, Optional, Union

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Source, name_of, text, whole


def _choice(
    opening: Optional[str], after: Optional[str], span: Optional[int]
) -> tuple[Optional[str], Optional[str], Optional[int]]:
    return (
        None if opening is None else text("opening", opening),
        None if after is None else text("after", after),
        None if span is None else whole("span", span),
    )


def count(
    rule: str,
    board: int = 15,
    *,
    opening: Optional[str] = None,
    after: Optional[str] = None,
    span: Optional[int] = None,
) -> int:
    """The number of a rule's variants, in all its endings.

    `opening` and `after` keep those that some legal order of moves reaches through an opening such
    as "D4", or a position such as "h8 h9". `span` keeps those that fit in a square of that side.
    """
    return _core.count(text("rule", rule), whole("board", board), *_choice(opening, after, span))


def shapes(rule: str, board: int = 15) -> int:
    """The number of a rule's variants, if those that differ only by a translation are one."""
    found = _core.shapes(text("rule", rule), whole("board", board))
    if found is None:
        raise ValueError("a rule has shapes only if all its squares are the whole board")
    return found


def tally(
    source: Source,
    by: Union[str, Iterable[str], None] = None,
    board: Optional[int] = None,
    *,
    opening: Optional[str] = None,
    after: Optional[str] = None,
    span: Optional[int] = None,
) -> NDArray[Any]:
    """The variants of a rule, a run or an HDF5 export, counted by some properties jointly.

    The properties are span, gap, symmetry, black_threat and white_threat. A run that tallied has
    its own by default. The result is a structured array with the fields "moves", each property, and
    "variants". The last three arguments are those of count().
    """
    if isinstance(by, Iterable) and not isinstance(by, str):
        by = ",".join(text("a property", name) for name in by)
    columns, cells = _core.tally(
        name_of(source),
        None if board is None else whole("board", board),
        None if by is None else text("by", by),
        *_choice(opening, after, span),
    )
    return np.array(cells, np.uint64).view([(column, np.uint64) for column in columns])
