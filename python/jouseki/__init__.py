"""The variants of renju opening rules, as NumPy arrays.

A point is ``row * board + column``, from a1 = 0. A position is an array of points in the order of
play, Black first, and many positions are the rows of one array. Bad input raises ValueError or
IndexError, and a damaged file OSError.

>>> v = variants("free-renju")
>>> len(v), to_text(v[3_000_000_000])
(5744127669, 'k11 f1 c8 o14 m1')
"""

from ._arrays import TooLarge
from ._core import VERSION as __version__
from ._counts import count, shapes, tally
from ._positions import canonical, gap, openings, parse, span, symmetry, threats, to_text
from ._variants import Variants, variants

__all__ = [
    "TooLarge",
    "Variants",
    "__version__",
    "canonical",
    "count",
    "gap",
    "openings",
    "parse",
    "shapes",
    "span",
    "symmetry",
    "tally",
    "threats",
    "to_text",
    "variants",
]
