"""Describes the files behind an array, so that a pickle notices when they have changed.

The description is of their contents. Their times would miss a copy that keeps them, and would
refuse the identical copy that a worker on another host has.
"""

import functools
import os
import time
import zlib
from typing import NamedTuple

_BLOCK_BYTES = 1 << 24
_QUICK_BYTES = 500_000_000  # as much as `jouseki status` reads
_TICK_NS = 2_000_000_000  # of the coarsest clock that a file system has


class _Stamp(NamedTuple):
    """What the file system says of a file. Any write changes it, within a tick of its clock."""

    size: int
    inode: int
    changed_ns: int


def _stamp(path: str) -> _Stamp:
    status = os.stat(path)
    return _Stamp(status.st_size, status.st_ino, status.st_ctime_ns)


def _checksum(path: str) -> int:
    total = 0
    with open(path, "rb") as file:
        while block := file.read(_BLOCK_BYTES):
            total = zlib.crc32(block, total)
    return total


@functools.lru_cache(maxsize=4096)
def _kept_checksum(path: str, _: _Stamp) -> int:
    """A worker unpickles for each task, and should not read the files each time."""
    return _checksum(path)


class Files:
    """A result file and its segments, as they were when they were opened. A rule has none."""

    def __init__(self, paths: list[bytes]):
        real = [os.fsdecode(os.path.realpath(path)) for path in paths]
        self.name = real[0] if real else None
        self._stamps = {path: _stamp(path) for path in real}

    def checksum(self, is_read: bool) -> int:
        """Of their bytes, or only of their sizes if they are huge and no answer is read there."""
        numbers = [stamp.size for stamp in self._stamps.values()]
        if is_read or sum(numbers) <= _QUICK_BYTES:
            numbers += map(self._checksum_of, self._stamps)
        return zlib.crc32(repr(numbers).encode())

    def _checksum_of(self, path: str) -> int:
        stamp = self._stamps[path]
        settled = time.time_ns() - stamp.changed_ns > _TICK_NS
        checksum = _kept_checksum(path, stamp) if settled else _checksum(path)
        if _stamp(path) != stamp:
            raise OSError(f"{path} has changed since these variants were opened")
        return checksum
