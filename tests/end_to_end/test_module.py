"""The Python module, against stored results and the program's own answers."""

import csv
import multiprocessing
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import threading

import dask.array
import h5py
import numpy as np
import pytest
from harness import BUILD, ROOT, run, run_json
from runs import datasets, first_chunk, flip_bit, segments

sys.path.insert(0, str(BUILD / "python"))
if "JOUSEKI_PYTHON_MODULE:BOOL=ON" not in (BUILD / "CMakeCache.txt").read_text():
    pytestmark = pytest.mark.skip(reason="this build has no Python module")
else:
    import jouseki

EIGHT = "15,15,15,15,15,15,15,15"
SHRINKING = "7,3,5,9,3:1,1,0,1"
SCORES = ROOT / "docs/examples/scores.h5"


def stored(path, name):
    if path.is_dir():
        return datasets(path)[f"/{name}"]
    with h5py.File(path) as file:
        return file[name][:]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    run("enumerate", "rif", "--out", folder / "plain")
    run("enumerate", "rif", "--out", folder / "split", "--split", "--tasks", 3)
    run("export", "rif", "--sample", 600_000, "-o", folder / "some.h5")
    return folder


@pytest.mark.parametrize("name", ["plain", "split", "some.h5"])
def test_every_kind_of_index_gives_the_stored_rows(files, name):
    v, rows = jouseki.variants(files / name), stored(files / name, "positions/5")
    assert (v.shape, v.dtype, len(v), v.scores) == (rows.shape, rows.dtype, len(rows), None)
    some = np.random.default_rng(1).integers(-len(v), len(v), 3000)
    at = np.s_
    for key in [
        *(
            0,
            -1,
            np.uint64(7),
            at[:],
            at[262_000:525_000],
            at[9:3],
            at[10**20 :],
            at[::-997],
            at[5:900:7],
        ),
        *(some, some.reshape(3, -1), [4, 4, 2], [], np.arange(len(v)) % 5000 == 1),
        *(at[3, 4], at[:50, ::2], at[some, 1], at[[1, 2], [3, 4]], at[..., 0], at[2, ...], ()),
    ]:
        assert np.array_equal(v[key], rows[key]) and v[key].dtype == np.uint8, key
    firsts, batches = zip(*v.batches(300_001))
    assert firsts == tuple(range(0, len(v), 300_001)) and np.array_equal(np.vstack(batches), rows)
    assert np.array_equal(v.index(v[some]), some % len(v))


def test_each_ending_of_a_rule_is_that_of_its_run(tmp_path):
    run("enumerate", SHRINKING, "--board", 9, "--out", tmp_path)
    for moves in (2, 3, 5):
        v = jouseki.variants(SHRINKING, moves=moves, board=9)
        assert np.array_equal(v, stored(tmp_path, f"positions/{moves}"))
        assert np.array_equal(v.index(v[::101]), np.arange(0, len(v), 101))
    assert jouseki.variants(tmp_path).shape == v.shape
    assert jouseki.count(SHRINKING, board=9) == run_json("verify", tmp_path)["variants"]


@pytest.mark.parametrize(
    "source, size", [(EIGHT, 500), ("1,3,5", 20), ("1,3,5", 99), ("some.h5", 9)]
)
def test_a_sample_is_that_of_export(files, tmp_path, monkeypatch, source, size):
    monkeypatch.chdir(files)
    run("export", source, "--sample", size, "--seed", 2**63 + 5, "-o", tmp_path / "sample.h5")
    v, sample = jouseki.variants(source), jouseki.variants(tmp_path / "sample.h5")
    chosen = v.sample(size, seed=2**63 + 5)
    assert np.array_equal(v[chosen], sample)
    assert np.array_equal(chosen if v.rows is None else v.rows[chosen], sample.rows)


def test_a_position_is_found_in_any_orientation_and_order(files):
    v = jouseki.variants(EIGHT)
    rows = v.sample(200)
    y, x = divmod(v[rows].astype(int), 15)
    turned = ((14 - x) * 15 + y)[:, [4, 7, 0, 1, 6, 3, 2, 5]]
    assert np.array_equal(v.index(turned), rows) and turned[0] in v
    assert np.array_equal(jouseki.canonical(turned), v[rows])
    assert jouseki.variants("rule-4").index(jouseki.parse("a1 h9 i9 i8 g7")) == -1
    found = jouseki.variants(files / "some.h5").index(jouseki.variants("rif")[:1000])
    assert np.array_equal(
        np.flatnonzero(found >= 0),
        [r for r in stored(files / "some.h5", "rows/5")[:1000] if r < 1000],
    )


def test_text_openings_and_scores_are_those_of_an_exported_table():
    text = run("export", SCORES, "--moves", 5, "--sample", 300, "--format", "csv", "-o", "-").stdout
    table = list(csv.DictReader(text.splitlines()))
    v = jouseki.variants(SCORES)
    chosen = v.sample(300)
    assert jouseki.to_text(v[chosen]) == [row["moves"] for row in table]
    assert np.array_equal(jouseki.parse(row["moves"] for row in table), v[chosen])
    assert jouseki.openings(v[chosen], rule=v.rule) == [row["openings"].split() for row in table]
    assert v.scores[chosen].tolist() == [int(row["score"]) for row in table]
    assert jouseki.openings(jouseki.parse("i9 h9 h8")) == run_json("show", "i9 h9 h8")["openings"]


def test_a_missing_score_is_no_number(tmp_path):
    (tmp_path / "one.csv").write_text("moves,score\nh8 i9,35\n")
    run("export", "1,3", "--ratings", tmp_path / "one.csv", "-o", tmp_path / "part.h5")
    v = jouseki.variants(tmp_path / "part.h5")
    assert np.array_equal(v.scores, [np.nan, 35], equal_nan=True)
    assert jouseki.to_text(v[abs(v.scores) < 100]) == ["h8 i9"]


def test_symmetries_add_up_to_the_count_that_ignores_them():
    symmetries = jouseki.symmetry(jouseki.variants("7,7,7")[:])
    assert set(symmetries) == {1, 2, 4}
    assert (8 // symmetries).sum() == 49 * 48 * 47 // 2
    assert jouseki.symmetry([112]) == 8


def rows_of(v):
    return v[-2:].tolist()


def test_it_pickles_for_other_processes_and_for_dask(files, monkeypatch):
    monkeypatch.chdir(files)
    sources = [jouseki.variants("some.h5"), jouseki.variants(SHRINKING, 3, 9)]
    monkeypatch.chdir(ROOT)
    assert all(len(pickle.dumps(v)) < 500 for v in sources)
    with multiprocessing.Pool(1) as pool:
        assert pool.map(rows_of, sources) == list(map(rows_of, sources))
    lazy = dask.array.from_array(sources[0], chunks=(100_000, 3))
    assert np.array_equal(lazy.sum(axis=0).compute(), sources[0][:].sum(axis=0))


def test_a_pickle_notices_that_its_file_was_replaced(tmp_path):
    run("export", "rif", "--sample", 10, "-o", tmp_path / "a.h5")
    pickled = pickle.dumps(jouseki.variants(tmp_path / "a.h5"))
    run("export", "rif", "--sample", 10, "--seed", 1, "-o", tmp_path / "a.h5")
    with pytest.raises(OSError, match="has changed"):
        pickle.loads(pickled)


def test_a_pickle_notices_other_scores_in_a_file_of_the_same_size_and_time(tmp_path):
    path = tmp_path / "a.h5"
    run("export", "1,3,5", "--ratings", SCORES, "-o", path)
    with h5py.File(path, "r+") as file:  # Without compression, other scores take the same room.
        scores = file["scores"].pop("3")[:]
        file["scores/3"] = scores
    pickled, before = pickle.dumps(jouseki.variants(path)), path.stat()
    os.replace(shutil.copy(path, tmp_path / "copy.h5"), path)
    assert np.array_equal(pickle.loads(pickled).scores, scores)
    with h5py.File(path, "r+") as file:
        file["scores/3"][0] += 1
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size
    with pytest.raises(OSError, match="has changed"):
        pickle.loads(pickled)


def test_a_pickle_is_not_of_a_file_that_was_replaced_since_it_was_opened(tmp_path):
    run("export", "rif", "--sample", 10, "-o", tmp_path / "a.h5")
    v = jouseki.variants(tmp_path / "a.h5")
    run("export", "rif", "--sample", 10, "--seed", 1, "-o", tmp_path / "a.h5")
    with pytest.raises(OSError, match="has changed"):
        pickle.dumps(v)


def test_a_changed_or_missing_segment_is_an_os_error(files, tmp_path):
    folder = shutil.copytree(files / "split", tmp_path / "run")
    pickled, segment = pickle.dumps(jouseki.variants(folder)), segments(folder)[1]
    flip_bit(segment, first_chunk(segment).byte_offset + 9)
    with pytest.raises(OSError, match="has changed"):
        pickle.loads(pickled)
    segment.unlink()
    with pytest.raises(OSError, match=f"{segment.name} is missing"):
        jouseki.variants(folder)
    shutil.rmtree(folder)
    with pytest.raises(OSError, match="has changed"):
        pickle.loads(pickled)


def test_python_can_exit_while_a_thread_reads():
    code = """if True:
        import jouseki, threading
        v, begun = jouseki.variants("rif"), threading.Event()
        def read():
            while v[:] is not None:
                begun.set()
        threading.Thread(target=read, daemon=True).start()
        begun.wait()"""
    subprocess.run([sys.executable, "-Bc", code], cwd=BUILD / "python", check=True, timeout=60)


def test_a_file_may_be_open_in_h5py_too(files):
    with h5py.File(files / "some.h5") as first:
        v = jouseki.variants(files / "some.h5")
        assert np.array_equal(first["rows/5"][:], v.rows)
    assert np.array_equal(stored(files / "some.h5", "positions/5")[:9], v[:9])


def test_a_long_request_lets_other_threads_run_and_can_be_interrupted():
    v = jouseki.variants(EIGHT)
    indexes, points = v.sample(3_000_000), np.zeros((3_000_000, 8), np.uint8)

    def interrupt_once_it_has_begun():
        while not points[0].any():
            pass
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt_once_it_has_begun, daemon=True).start()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        v._core.pick(indexes, points)
    signal.signal(signal.SIGINT, handler)
    assert not points[-1].any()


@pytest.mark.parametrize(
    "code, kind, cause",
    [
        ("v[len(v)]", IndexError, "out of range for 1,256,873,339,786,750"),
        ("v[[0, -len(v) - 1]]", IndexError, "out of range"),
        ("v[10**30]", IndexError, "out of range"),
        ("v[np.array([2**64 - 1], np.uint64)]", IndexError, "out of range"),
        ("v[1.5]", IndexError, "whole numbers"),
        ("v['a':]", IndexError, "whole numbers"),
        ("v[[True, False]]", IndexError, "a mask needs"),
        ("v[0, 8]", IndexError, "out of bounds"),
        ("v[:]", MemoryError, "batches()"),
        ("v[::2]", ValueError, "GB of memory"),
        ("np.asarray(v)", ValueError, "GB of memory"),
        ("v.sample(10**14)", ValueError, "GB of memory"),
        ("v.sample(-1)", ValueError, "size must be from 0"),
        ("v.sample(1, seed=0.5)", ValueError, "seed must be a whole number"),
        ("v.batches(0)", ValueError, "size must be from 1"),
        ("v.index([1, 2, 3])", ValueError, "have 8 moves"),
        ("jouseki.canonical([[[1]]])", ValueError, "the shape"),
        ("jouseki.canonical(range(9))", ValueError, "1 to 8 moves"),
        ("jouseki.symmetry([1.0, 2.0])", ValueError, "not float64"),
        ("jouseki.symmetry('h8 h9')", ValueError, "parse()"),
        ("jouseki.to_text([1, 256])", ValueError, "256 is off the 15x15 board"),
        ("jouseki.to_text([-1])", ValueError, "-1 is off"),
        ("jouseki.to_text([81], board=9)", ValueError, "off the 9x9 board"),
        ("jouseki.openings([[1, 2], [112, 112]])", ValueError, "position 1: h8"),
        ("jouseki.openings([1, 2], rule='rif')", ValueError, "no ending of 2"),
        ("jouseki.parse('h8 z9')", ValueError, "z9"),
        ("jouseki.parse(['h8', 'h8 h9'])", ValueError, "same number of moves"),
        ("jouseki.count('1,4')", ValueError, "odd"),
        ("jouseki.count(4)", ValueError, "must be a string"),
        ("jouseki.variants('rif', moves=4)", ValueError, "moves can be 5"),
        ("jouseki.variants('rif', board=8)", ValueError, "size 8"),
        ("jouseki.variants('no/such.h5')", ValueError, "no/such.h5"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(code, kind, cause):
    with pytest.raises(kind, match=re.escape(cause)):
        eval(code, {"jouseki": jouseki, "np": np, "v": jouseki.variants(EIGHT)})


def test_a_damaged_file_is_an_os_error(files, tmp_path):
    whole = (files / "some.h5").read_bytes()
    with h5py.File(files / "some.h5") as file:
        at = file["positions/5"].id.get_chunk_info(4).byte_offset + 9
    (tmp_path / "cut.h5").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "flipped.h5").write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
    for name in ("cut.h5", "flipped.h5"):
        with pytest.raises(OSError, match=name):
            jouseki.variants(tmp_path / name)[:]


def test_it_needs_no_mpi():
    assert "mpi" in subprocess.check_output(["ldd", BUILD / "jouseki"], text=True)
    assert "mpi" not in subprocess.check_output(["ldd", jouseki._core.__file__], text=True)


def test_the_examples_of_the_manual_print_what_they_say(tmp_path, monkeypatch, capsys):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    monkeypatch.chdir(tmp_path)
    run("enumerate", "rule-24", "--out", "runs/rule-24")
    names = {}
    for page in ("README.md", "docs/analysis.md"):
        examples = re.findall(
            r"```python\n(.*?)```\n\n```text\n(.*?)```", (ROOT / page).read_text(), re.S
        )
        assert len(examples) == (ROOT / page).read_text().count("```python") > 0
        for code, shown in examples:
            exec(code, names)
            assert capsys.readouterr().out.split() == shown.split(), code


def test_a_tally_is_that_of_the_properties_row_by_row(tmp_path):
    names = ["span", "gap", "symmetry", "black_threat", "white_threat"]
    points = jouseki.variants("7,3,9,5", board=9)[:]
    columns = [find(points, board=9) for find in (jouseki.span, jouseki.gap, jouseki.symmetry)]
    values = np.column_stack([*columns, jouseki.threats(points, board=9)])
    rows, counts = np.unique(values, axis=0, return_counts=True)
    tally = jouseki.tally("7,3,9,5", by=names, board=9)
    assert tally.dtype.names == ("moves", *names, "variants")
    assert tally.tolist() == [(4, *row, n) for row, n in zip(rows.tolist(), counts.tolist())]
    run("enumerate", "7,3,9,5", "--board", 9, "--by", ",".join(names), "--out", tmp_path)
    assert np.array_equal(jouseki.tally(tmp_path), tally)
    assert np.array_equal(stored(tmp_path, "tally"), tally)


def test_a_run_does_not_hide_the_rule_of_its_name_from_a_tally(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("enumerate", "1,3,5", "--out", "rif")
    assert jouseki.tally("rif", "span")["variants"].sum() == jouseki.count("rif")
    assert jouseki.tally("./rif", "span")["variants"].sum() == 26
    assert run_json("count", "rif")["variants"] == jouseki.count("rif")


def test_the_properties_of_one_position():
    position = jouseki.parse("h8 h9 i8 m9 j8")
    assert (jouseki.span(position), jouseki.gap(position)) == (6, 3)
    assert jouseki.threats(position).tolist() == [3, 1]


def test_counts_of_a_choice_and_of_shapes():
    line = ["count", EIGHT, "--opening", "D4", "--after", "h8h9i9g7", "--span", 6]
    choice = {"opening": "D4", "after": "h8 h9 i9 g7", "span": 6}
    assert jouseki.count(EIGHT, **choice) == run_json(*line)["variants"] > 0
    expected = [tuple(row.values()) for row in run_json(*line, "--by", "gap")["tally"]]
    assert jouseki.tally(EIGHT, "gap", **choice).tolist() == expected
    assert len(jouseki.tally("rif", "gap", span=1)) == 0
    assert jouseki.shapes("free-renju") == 495_971_427


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: jouseki.tally("rif"), "no property"),
        (lambda: jouseki.tally("rif", ["size"]), "not a property"),
        (lambda: jouseki.tally("rif", [3]), "string"),
        (lambda: jouseki.tally(EIGHT, "gap"), "enumerate --by"),
        (lambda: jouseki.count("rif", span=0), "from 1 to 15"),
        (lambda: jouseki.count("rif", after=""), "at least one move"),
        (lambda: jouseki.shapes("rif"), "whole board"),
        (lambda: jouseki.span(jouseki.variants("7,7", board=7)), "board=7"),
    ],
)
def test_bad_tallies_are_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
