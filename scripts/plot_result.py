#!/usr/bin/env python3
"""Draws where each colour's stones fall in a result, and how its variants divide among prefixes.

It reads a slice of one column at a time, so a result of any size takes the same memory.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import Iterable, Iterator

import h5py
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure, SubFigure

SLICE_ROWS = 1 << 20  # a whole number of chunks
MOST_BARS = 2000
PROGRESS_SECONDS = 5


def slices(dataset: h5py.Dataset, rows: int = SLICE_ROWS) -> Iterator[slice]:
    return (slice(first, first + rows) for first in range(0, len(dataset), rows))


def stored_positions(result: h5py.File, moves: int) -> Iterator[h5py.Dataset]:
    """The datasets that hold an ending's rows: the result's own, or one in each segment."""
    if "segments" not in result:
        yield result[f"positions/{moves}"]
        return
    folder = Path(result.filename).resolve().parent
    for name, length, first_row, _ in result["segments"][:].tolist():
        if length != moves:
            continue
        with h5py.File(folder / name.decode(), "r") as segment:
            positions = segment.get(f"positions/{moves}")
            ours = segment.attrs.get("segment_of") == result.attrs["fingerprint"]
            if not ours or positions is None or positions.attrs["first_row"] != first_row:
                raise ValueError(f"{segment.filename} is from another run or task")
            yield positions


def stone_shares(parts: Iterable[h5py.Dataset], variants: int, size: int) -> np.ndarray:
    """For each colour, row and column, the share of the variants that have a stone there."""
    stones = np.zeros((2, size * size))
    said = time.monotonic()
    for positions in parts:
        moves = positions.shape[1]
        for rows in slices(positions):
            if time.monotonic() > said + PROGRESS_SECONDS:
                said = time.monotonic()
                print(f"Reading positions: {stones.sum() / moves / variants:.0%}", file=sys.stderr)
            for move in range(moves):
                counts = np.bincount(positions[rows, move], minlength=size * size)
                if len(counts) > size * size:  # A chunk that is missing reads as 255.
                    raise ValueError("some positions are missing; run jouseki verify on it")
                stones[move % 2] += counts
    # A variant is stored in one orientation, but stands for all eight.
    boards = stones.reshape(2, size, size)
    boards = boards + boards[:, ::-1, :]
    boards = boards + boards[:, :, ::-1]
    return (boards + boards.transpose(0, 2, 1)) / (8 * variants)


def draw_stones(panel: SubFigure, shares: np.ndarray) -> None:
    size = shares.shape[1]
    for axes, colour, board in zip(panel.subplots(1, 2), ("Black", "White"), shares):
        axes.set_title(f"{colour}'s stones")
        axes.set_xticks(range(size), "abcdefghijklmno"[:size])
        axes.set_yticks(range(size), [str(row + 1) for row in range(size)])
        if not board.any():
            continue
        # Each map has its own scale, and a point that never has a stone stays blank.
        percent = np.ma.masked_equal(100 * board, 0)
        norm = LogNorm() if percent.max() > 10 * percent.min() else Normalize()
        image = axes.imshow(percent, origin="lower", norm=norm, cmap="viridis")
        panel.colorbar(image, ax=axes, label="% of variants", format="%g")


def draw_prefixes(axes: Axes, counts: h5py.Dataset, depth: int) -> None:
    group = -(-len(counts) // MOST_BARS)  # prefixes to a bar
    bars = []
    for rows in slices(counts, group * max(1, SLICE_ROWS // group)):
        part = counts[rows]
        bars += [part[first : first + group].mean() for first in range(0, len(part), group)]
    axes.stairs(bars, np.minimum(np.arange(len(bars) + 1) * group, len(counts)), fill=True)
    axes.set_title(f"{len(counts):,} prefixes of {depth} stones")
    axes.set_xlabel("prefix, in row order")
    axes.set_ylabel("variants" if group == 1 else f"variants (mean of {group:,} prefixes)")
    axes.margins(x=0)


def title(result: h5py.File, moves: int, variants: int) -> str:
    rule, text = result.attrs["rule"], f"{variants:,} variants of {moves} moves"
    selection = result.attrs.get("selection", "all")
    if selection == "all":
        return f"{rule}: {text}"
    if "--sample" in selection:
        return f"{rule}: a sample of {text}\n{selection}; small differences are chance"
    return f"{rule}: a selection of {text}\n{selection}"


def draw(result: h5py.File, moves: int, variants: int) -> Figure:
    # A run that only counted has no positions, and an exported subset has no prefixes.
    positions = "segments" in result or "positions" in result
    prefixes = result.get(f"prefixes/{moves}")
    heights = [3] * positions + [2] * bool(prefixes)
    figure = Figure(figsize=(10, 1.4 * sum(heights)), layout="constrained")
    figure.suptitle(title(result, moves, variants), parse_math=False, wrap=True)
    panels = figure.subfigures(len(heights), squeeze=False, height_ratios=heights).flat
    if positions:
        size = int(result.attrs["board_size"])
        draw_stones(panels[0], stone_shares(stored_positions(result, moves), variants, size))
    if prefixes:
        draw_prefixes(panels[-1].subplots(), prefixes["count"], prefixes["stones"].shape[1])
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="a run's folder, a result file or an HDF5 export")
    parser.add_argument("-o", "--output", default="result.png", help="the picture (result.png)")
    parser.add_argument("--moves", type=int, help="the ending to draw (the longest)")
    options = parser.parse_args()
    path = options.run / "result.h5" if options.run.is_dir() else options.run
    try:
        with h5py.File(path, "r") as result:
            counts = {int(row["moves"]): int(row["variants"]) for row in result["counts"][:]}
            moves = options.moves or max((k for k in counts if counts[k]), default=max(counts))
            if not counts.get(moves):
                parser.error(f"{path} has no variants of {moves} moves")
            draw(result, moves, counts[moves]).savefig(options.output)
    except (OSError, KeyError, ValueError) as error:
        parser.error(f"cannot draw {path}: {error}")


if __name__ == "__main__":
    main()
