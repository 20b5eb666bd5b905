"""Fixtures that several files share."""

from engines import bench

__all__ = ["bench"]
