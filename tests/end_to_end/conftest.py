"""Fixtures that several files share."""

from board.server import explore
from engines import bench

__all__ = ["bench", "explore"]
