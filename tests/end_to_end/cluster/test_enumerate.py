"""`enumerate`: its result file, its ranks, and what it checks before it starts."""

import os
import pty
import shutil
import subprocess

import h5py
import numpy as np
import pytest
from harness import command, mpirun, OPEN_MPI_4, PROGRAM, run, run_json
from runs import assert_same, children, contents, datasets, kill, small_disk

# Three endings, and squares that shrink.
RULE = "(5,9,3,5,7)-<1,0,2,0>"


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    run("enumerate", RULE, "--out", folder, "--threads", 1)
    return folder


def test_stock_h5py_reads_format_1_from_a_lone_copy(reference, tmp_path):
    copy = shutil.copy(reference / "result.h5", tmp_path / "copy.h5")
    expected = {e["moves"]: e for e in run_json("count", RULE)["endings"]}
    with h5py.File(copy) as file:
        assert file.attrs["format_version"] == 1 and file.attrs["board_size"] == 15
        assert file.attrs["rule"] == "(5,9,3,5,7)-<1,0,2,0> 5-swap"
        assert file.attrs["jouseki_version"] in run("--version").stdout
        assert sorted(file["point_order"]) == list(range(225)) and file["point_order"][0] == 112
        assert list(file["counts"]["moves"]) == [2, 4, 5]
        for moves, variants in file["counts"][:].tolist():
            rows = file[f"positions/{moves}"][:]
            assert rows.dtype == np.uint8 and rows.shape == (expected[moves]["variants"], moves)
            ring = np.maximum(abs(rows.astype(int) % 15 - 7), abs(rows.astype(int) // 15 - 7))
            assert (2 * ring + 1 <= expected[moves]["squares"]).all()
            counts = file[f"prefixes/{moves}/count"][:]
            assert counts.dtype == np.uint64 and counts.sum() == variants and counts.min() > 0
    assert (
        subprocess.run(["h5dump", "-d", "/positions/2", copy], capture_output=True).returncode == 0
    )


def test_prefix_counts_slice_the_positions(tmp_path):
    run("enumerate", "rule-3", "--out", tmp_path, "--prefix-depth", 3)
    data = datasets(tmp_path)
    stones, counts = data["/prefixes/5/stones"], data["/prefixes/5/count"]
    assert stones.shape == (26, 3)
    assert np.array_equal(
        np.repeat(stones, counts.astype(int), axis=0), data["/positions/5"][:, :3]
    )


@pytest.mark.parametrize("ranks, tasks", [(1, 7), (2, 40), (3, 2), (5, 1), (5, 23)])
def test_any_ranks_and_tasks_give_identical_datasets(reference, tmp_path, ranks, tasks):
    result = run_json("enumerate", RULE, "--out", tmp_path, "--tasks", tasks, ranks=ranks)
    assert result["complete"] and result["ranks"] == ranks
    assert result["tasks_done"] == result["tasks_total"] == tasks
    assert_same(datasets(tmp_path), datasets(reference))


@pytest.mark.parametrize("depth", [0, 1, 4])
def test_rows_do_not_depend_on_the_prefix_depth(reference, tmp_path, depth):
    run("enumerate", RULE, "--out", tmp_path, "--prefix-depth", depth, "--threads", 3)
    assert datasets(tmp_path)["/prefixes/5/stones"].shape[1] == depth
    assert_same(datasets(tmp_path, "positions"), datasets(reference, "positions"))
    assert run_json("verify", tmp_path)["ok"]


def test_counts_only_stores_the_same_tables_and_no_positions(reference, tmp_path):
    run("enumerate", RULE, "--out", tmp_path, "--counts-only", ranks=2)
    tables = {k: v for k, v in datasets(reference).items() if not k.startswith("/positions")}
    assert_same(datasets(tmp_path), tables)


def test_the_same_options_give_the_same_bytes_on_any_instruction_set(reference, tmp_path):
    run("enumerate", RULE, "--out", tmp_path, env={**os.environ, "JOUSEKI_ISA": "portable"})
    assert (tmp_path / "result.h5").read_bytes() == (reference / "result.h5").read_bytes()


@pytest.mark.parametrize(
    "rule, variants", [("1", 1), ("15", 36), ("3,1", 2), ("3,3,3,3,3,3,3,3", 89)]
)
def test_the_shortest_and_the_longest_rules_work(tmp_path, rule, variants):
    assert run_json("enumerate", rule, "--out", tmp_path)["variants"] == variants
    assert run_json("verify", tmp_path)["ok"]


def test_a_finished_run_leaves_no_checkpoints(reference):
    assert sorted(os.listdir(reference)) == ["jouseki-jobs", "jouseki-plan.txt", "result.h5"]


@pytest.mark.parametrize("file", ["notes.txt", "result.h5", "shards/mine.txt", "segments/mine.h5"])
def test_a_folder_with_other_files_is_refused_and_left_alone(tmp_path, file):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("mine")
    before = contents(tmp_path)
    assert (
        file.removesuffix("/mine.h5")
        in run("enumerate", "rif", "--out", tmp_path, "--force", status=2).stderr
    )
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "options, cause",
    [
        (["--out", f"{__file__}/run"], "Not a directory"),
        (["--out", __file__], "is a file"),
        (["--prefix-depth", 5], "from 0 to 4"),
        (["--prefix-depth", 4], "the limit is"),
        (["--tasks", 0], "from 1 to"),
        (["--threads", 0], "1 to"),
        (["--part", "2/2"], "count from 0"),
        (["--time-limit", "soon"], "not a duration"),
    ],
)
def test_bad_options_are_refused_before_anything_is_made(tmp_path, options, cause):
    out = [] if "--out" in options else ["--out", tmp_path / "run"]
    assert cause in run("enumerate", "free-renju", *out, *options, status=2).stderr
    assert not (tmp_path / "run").exists()


def test_a_run_that_cannot_fit_says_what_it_needs(tmp_path):
    with small_disk(tmp_path, "50m") as disk:
        message = run("enumerate", ",".join(["15"] * 7), "--out", disk / "run", status=2).stderr
        assert "TB" in message and "--counts-only" in message and "--force" in message
        assert os.listdir(disk) == []


def test_an_error_is_printed_once_under_mpirun(tmp_path):
    (tmp_path / "notes.txt").touch()
    done = run("enumerate", "rif", "--out", tmp_path, ranks=3, status=2)
    assert done.stderr.count("holds other files") == 1


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="this machine has one core")
def test_threads_follow_the_cores_that_a_rank_is_given(tmp_path):
    cores = len(os.sched_getaffinity(0))
    assert run_json("enumerate", "1,3", "--out", tmp_path / "a")["threads"] == cores
    assert run_json("enumerate", "1,3", "--out", tmp_path / "b", ranks=2)["threads"] == -(
        -cores // 2
    )
    launcher = [word if word != "none" else "hwthread" for word in mpirun(1)]
    line = [*launcher, PROGRAM, "enumerate", "1,3", "--out", tmp_path / "c"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert "of 1 thread" in done.stdout and "--bind-to none" in done.stderr


@pytest.mark.parametrize("ranks", [None, 2])
def test_a_terminal_gets_a_bar_with_the_time_left(tmp_path, ranks):
    screen, terminal = pty.openpty()
    seven = "15,15,15,15,15,15,15"  # so that it outlasts the wait for a plain line
    line = command("enumerate", seven, "--counts-only", "--out", tmp_path, ranks=ranks)
    options = {"stdin": subprocess.DEVNULL, "env": {**os.environ, "TERM": "xterm"}}
    with subprocess.Popen(line, stderr=terminal, **options) as job:
        os.close(terminal)
        shown = b""
        while b" left" not in shown:
            shown += os.read(screen, 1000)
        kill([*children(job.pid), job.pid])
    os.close(screen)
    assert (b"Counting [" if OPEN_MPI_4 or not ranks else b"Counting: ") in shown
