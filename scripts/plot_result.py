#!/usr/bin/env python3
"""Draws where each colour's stones fall in a result, and how its variants divide among prefixes.

It reads a slice of one column at a time, so a result of any size takes the same memory.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import Iterator

import h5py
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure, SubFigure

SLICE_ROWS = 1 << 20  # a whole number of chunks
MOST_BARS = 2000
PROGRESS_SECONDS = 5


def slices(dataset: h5py.Dataset, rows: int = SLICE_ROWS) -> Iterator[slice]:
    """Says how far it is every few seconds."""
    said = time.monotonic()
    for first in range(0, len(dataset), rows):
        if time.monotonic() > said + PROGRESS_SECONDS:
            said = time.monotonic()
            print(f"Reading {dataset.name}: {first / len(dataset):.0%}", file=sys.stderr)
        yield slice(first, first + rows)


def stone_shares(positions: h5py.Dataset, size: int) -> np.ndarray:
    """For each colour, row and column, the share of the variants that have a stone there."""
    stones = np.zeros((2, size * size))
    for rows in slices(positions):
        for move in range(positions.shape[1]):
            counts = np.bincount(positions[rows, move], minlength=size * size)
            if len(counts) > size * size:  # HDF5 gives 255 for what it cannot find, and no error.
                raise ValueError("some positions are missing; run jouseki verify on it")
            stones[move % 2] += counts
    # A variant is stored in one orientation, but stands for all eight.
    boards = stones.reshape(2, size, size)
    boards = boards + boards[:, ::-1, :]
    boards = boards + boards[:, :, ::-1]
    return (boards + boards.transpose(0, 2, 1)) / (8 * len(positions))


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
    positions, prefixes = result.get(f"positions/{moves}"), result.get(f"prefixes/{moves}")
    heights = [3] * bool(positions) + [2] * bool(prefixes)
    figure = Figure(figsize=(10, 1.4 * sum(heights)), layout="constrained")
    figure.suptitle(title(result, moves, variants), parse_math=False, wrap=True)
    panels = figure.subfigures(len(heights), squeeze=False, height_ratios=heights).flat
    if positions:
        draw_stones(panels[0], stone_shares(positions, int(result.attrs["board_size"])))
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
