"""export and show, and the Python example that draws a result."""

import csv
import io
import json
import os
import pty
import re
import resource
import signal
import subprocess
import sys
import time

import h5py
import numpy as np
import pytest

from harness import ROOT, command, run, run_json

# Several endings, and squares that shrink, so that row order is not the order of a tree.
MIXED = "5,5,3,3:0,2"
EIGHT = ",".join(["15"] * 8)
FORMATS = ["hdf5", "csv", "pos", "offset", "sgf", "lib"]


def name(column, row):
    return f"{chr(ord('a') + column)}{row + 1}"


def exported(source, *options):
    return run("export", source, "-o", "-", *options).stdout


def table(source, *options):
    return list(csv.DictReader(io.StringIO(exported(source, "--format", "csv", *options))))


def lines(source, *options):
    return [tuple(row["moves"].split()) for row in table(source, *options)]


def nodes_of(all_lines):
    return sorted({line[:n] for line in all_lines for n in range(1, len(line) + 1)})


def stored_lines(positions):
    return [tuple(name(point % 15, point // 15) for point in row) for row in positions[:].tolist()]


@pytest.fixture(scope="module")
def mixed_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "mixed"
    run("enumerate", MIXED, "--out", folder)
    return folder


@pytest.mark.parametrize("rule", [MIXED, "rule-4", "1,5,9,5", "3", "3,3,3,3,3,3,3,3"])
def test_a_rules_rows_are_the_rows_that_enumerate_wrote(rule, tmp_path):
    run("enumerate", rule, "--out", tmp_path / "run")
    with h5py.File(tmp_path / "run/result.h5") as result:
        for moves, positions in result["positions"].items():
            stored = stored_lines(positions)
            rows = table(rule, "--moves", moves)
            assert [tuple(row["moves"].split()) for row in rows] == stored
            assert [int(row["row"]) for row in rows] == list(range(len(stored)))
            for row in (0, len(stored) // 2, len(stored) - 1):
                assert run_json("show", *stored[row], "--rule", rule)["row"] == row


def test_the_text_formats_spell_the_same_lines():
    rows = ("--opening", "D3")
    assert exported("1,3,5", *rows) == "h8h9j10\n"
    assert exported("1,3,5", *rows, "--format", "offset") == "0,0, 0,1, 2,2\n"
    assert exported("1,3,5", *rows, "--format", "csv") == "row,moves,openings\n11,h8 h9 j10,D3\n"
    assert exported("1,3,5", *rows, "--board", 5) == "c3c4e5\n"
    offsets = [
        map(int, line.split(",")) for line in exported("15,15", "--format=offset").split("\n")[:-1]
    ]
    assert [(name(a + 7, b + 7), name(c + 7, d + 7)) for a, b, c, d in offsets] == lines("15,15")


def test_sgf_opens_in_sgf2dg_as_a_tree_of_the_same_lines(tmp_path):
    for options in (["--sample", 150], ["--opening", "I7"]):
        run("export", MIXED, "-o", tmp_path / "tree.sgf", *options)
        parsed = subprocess.run(
            ["sgf2dg", "-verbose", "-converter", "ASCII", "-absoluteVarNums", "tree.sgf"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=True,
        )
        line, nodes = (), []
        for x, y, colour, move in re.findall(
            r"Playing (.)(.), color=(.), move=(\d+)", parsed.stderr
        ):
            assert colour == "WB"[int(move) % 2]
            line = (*line[: int(move) - 1], name(ord(x) - ord("a"), ord("o") - ord(y)))
            nodes.append(line)
        assert sorted(nodes) == nodes_of(lines(MIXED, *options))


def test_a_renlib_library_is_a_tree_of_the_same_lines(tmp_path):
    run("export", MIXED, "-o", tmp_path / "tree.lib")
    data = (tmp_path / "tree.lib").read_bytes()
    assert data[:22] == b"\xffRenLib\xff\x03\x00" + b"\xff" * 10 + b"\0\0"
    line, waiting, nodes = (), [None], []
    for point, flags in zip(data[22::2], data[23::2]):
        if flags & 0x80:
            waiting.append(line)
        line = (*line, name(point % 16 - 1, 14 - point // 16))
        nodes.append(line)
        if flags & 0x40:
            line = waiting.pop()
    assert not waiting
    assert sorted(nodes) == nodes_of(lines(MIXED))


def test_an_hdf5_subset_has_its_rows_and_selection_and_passes_verify(mixed_run, tmp_path):
    part = tmp_path / "part.h5"
    options = ("--opening", "Kagetsu", "--sample", 5, "--seed", 7)
    assert run_json("export", mixed_run, "-o", part, *options)["variants"] == 5
    with h5py.File(part) as subset, h5py.File(mixed_run / "result.h5") as whole:
        assert subset.attrs["selection"] == "--opening D4 --sample 5 --seed 7"
        assert subset.attrs["format_version"] == 1
        assert set(subset) == {"counts", "point_order", "positions", "rows"}
        for moves, variants in subset["counts"][:].tolist():
            rows = subset[f"rows/{moves}"][:]
            assert rows.dtype == np.uint64 and len(rows) == variants
            assert np.array_equal(
                subset[f"positions/{moves}"], whole[f"positions/{moves}"][:][rows]
            )
    assert run_json("verify", part)["ok"]
    assert table(part, "--opening", "D4") == table(MIXED, *options)

    streamed = run("export", part, "--sample", 2, "--format", "hdf5", "-o", "-", text=False).stdout
    with h5py.File(io.BytesIO(streamed)) as subset:
        assert subset.attrs["selection"].endswith("--seed 7, then --sample 2 --seed 0")


def test_a_subset_of_many_chunks_reads_back(tmp_path):
    run("export", "rule-10", "--rows", "1000:", "-o", tmp_path / "part.h5")
    assert exported(tmp_path / "part.h5") == exported("rule-10", "--rows", "1000:")
    across = ("--rows", "263,000:263,500")
    assert table(tmp_path / "part.h5", *across) == table("rule-10", *across)


def test_scores_stay_with_their_rows(tmp_path):
    run("enumerate", "rule-10", "--out", tmp_path / "run")
    with h5py.File(tmp_path / "run/result.h5", "r+") as result:
        result["scores/3"] = 5 - np.arange(len(result["positions/3"]), dtype=np.int32)
    run("export", tmp_path / "run", "--sample", 300, "-o", tmp_path / "part.h5")
    for rows in (
        table(tmp_path / "run", "--rows", "60000:99000"),
        table(tmp_path / "run", "--opening", "I13"),
        table(tmp_path / "part.h5"),
    ):
        assert rows and all(int(row["score"]) == 5 - int(row["row"]) for row in rows)


def splitmix_sample(population, size, seed):
    """The recipe in docs/export.md."""
    chosen = set()
    while len(chosen) < size:
        z = seed = (seed + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        z ^= z >> 31
        if z >= 2**64 % population:
            chosen.add(z % population)
    return sorted(chosen)


def test_a_sample_follows_the_published_recipe():
    rows = [int(row["row"]) for row in table("free-renju", "--sample", 1000, "--seed", 2006)]
    assert rows == splitmix_sample(run_json("count", "free-renju")["variants"], 1000, 2006)


@pytest.mark.parametrize(
    "arguments, rows",
    [
        ("15,15,15,15,15,15 --opening D4", [6070600, 9090339, 10263499]),
        ("rule-4 --opening I7", [5533, 42093, 42914]),
        ("15,13,11,9,7,5", [8258667518, 12561681844, 13007906963]),
        ("free-renju-single", [879169231, 2119371637, 3970869968]),
    ],
)
def test_a_sample_is_the_one_that_release_1_0_drew(arguments, rows):
    sample = table(*arguments.split(), "--sample", 3, "--seed", 5)
    assert [int(row["row"]) for row in sample] == rows


def test_a_sample_of_eight_moves_verifies_and_a_wrong_row_number_does_not(tmp_path):
    file = tmp_path / "sample.h5"
    run("export", EIGHT, "--sample", 2000, "-o", file)
    assert run_json("verify", file)["ok"]
    with h5py.File(file, "r+") as sample:
        assert sample["rows/8"][:].tolist() == splitmix_sample(1256873339786750, 2000, 0)
        sample["rows/8"][1000] += np.uint64(1)
    assert "row 1000 of /positions/8 is not row" in run("verify", file, status=1).stdout


def test_a_sample_of_rare_matches_is_the_same_on_any_number_of_cores():
    options = [EIGHT, "--after", "h8h9i9g7", "--span", 9, "--sample", 200, "--format", "csv"]
    text = exported(*options)
    sample = list(csv.DictReader(io.StringIO(text)))
    assert len({row["row"] for row in sample}) == 200
    assert all(row["moves"].startswith("h8 h9 i9 g7 ") for row in sample)
    one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    alone = subprocess.check_output([*one_core, *command("export", *options, "-o", "-")], text=True)
    assert alone == text


@pytest.mark.parametrize(
    "arguments, rows",
    [
        (f"{EIGHT} --span 4", [64913325795, 944303196473148, 1064167860665849]),
        ("free-renju-single --after h8i9 --span 6", [2742207, 3252686, 4338506]),
        ("1,3,5,7,9,11 --opening I7 --after h8 --span 7", [3783226, 3785721, 3787693]),
    ],
)
def test_a_seed_keeps_its_sample_of_matches(arguments, rows):
    sample = table(*arguments.split(), "--sample", 3, "--seed", 5)
    assert [int(row["row"]) for row in sample] == rows


def test_an_opening_skips_the_rows_that_cannot_reach_it():
    # From here to the end of the direct openings, Black's second stone is too far out for these.
    rows = ["--rows", f"{run_json('show', 'h8 h9 h10 i8 h11 h7 i11 g8', '--rule', EIGHT)['row']}:"]
    assert not table(EIGHT, "--opening", "D4", *rows)
    found = table(EIGHT, "--opening", "I7", *rows, "--sample", 5)
    assert len(found) == 5 and all("I7" in row["openings"].split() for row in found)
    assert not table("15,15,15,15,15,15,15,1", "--opening", "D4", "--sample", 5)


def test_a_long_export_shows_its_progress_on_a_terminal():
    screen, terminal = pty.openpty()
    line = command("export", EIGHT, "--force", "--format", "pos", "-o", "/dev/null")
    with subprocess.Popen(line, stderr=terminal, env={**os.environ, "TERM": "xterm"}) as job:
        os.close(terminal)
        shown = b""
        while b" left" not in shown:
            shown += os.read(screen, 1000)
        job.kill()
    os.close(screen)
    assert b"Exporting [" in shown


@pytest.mark.parametrize(
    "options", [[], ["--opening", "D4"], ["--moves", 4, "--rows", "50:900"], ["--span", 3]]
)
def test_a_rule_and_its_runs_give_the_same_sample(options, mixed_run, tmp_path):
    run("enumerate", MIXED, "--out", tmp_path / "counts", "--counts-only", "--prefix-depth", 1)
    options = [*options, "--sample", 4]
    sample = table(MIXED, *options, "--seed", 1)
    assert len(sample) == 4 and sample != table(MIXED, *options, "--seed", 2)
    for source in (mixed_run, mixed_run / "result.h5", tmp_path / "counts"):
        assert table(source, *options, "--seed", 1) == sample


def test_a_sample_larger_than_the_rule_is_all_of_it_and_says_so():
    done = run("export", "1,3,5", "--sample", 100, "-o", "-")
    assert done.stdout == exported("1,3,5") and "all 26" in done.stderr


def test_an_opening_has_three_names_and_starts_every_line():
    rows = table("rule-4", "--opening", "D4")
    assert rows == table("rule-4", "--opening", "kagetsu") == table("rule-4", "--opening", "花月")
    assert all(row["moves"].startswith("h8 h9 i9 ") for row in rows)
    members = [row["row"] for row in table("rule-4") if "D4" in row["openings"].split()]
    assert [row["row"] for row in rows] == members
    assert run_json("show", rows[-1]["moves"], "--rule", "rule-4")["row"] == int(members[-1])


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_selection_makes_a_file_and_a_warning(format, tmp_path):
    done = run("export", "1,3", "--opening", "D1", "-o", tmp_path / f"none.{format}", "--json")
    assert '"variants":0' in done.stdout.replace(" ", "") and "no variant" in done.stderr
    assert os.listdir(tmp_path) == [f"none.{format}"]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("free-renju", "5,744,127,669 variants, or about 74.7 GB as pos"),
        ("free-renju --span 14", "that is 4,929,244,173 variants"),
        ("free-renju --format sgf", "--sample N, --opening NAME, --after POSITION"),
        ("free-renju-single --rows 0:5", "add --moves 2, 3, 4 or 5"),
        ("1,3,5 --moves 4", "--moves can be 3"),
        ("1,3,5 --rows 0:27", "has the rows 0:26"),
        ("1,3,5 --rows 9:3", "ends before it starts"),
        ("1,3,5 --rows 3-9", "not a range"),
        ("1,3,5 --sample 0", "at least 1"),
        ("1,3,5 --seed 3", "add --sample"),
        ("1,3,5 --opening Kagets", "D4 Kagetsu"),
        ("1,3,5 --format xls", "there is no format"),
        ("runs/missing", "No such file"),
        ("rule-44", "rule-4"),
    ],
)
def test_a_bad_request_names_its_cause_and_writes_nothing(arguments, cause, tmp_path):
    assert cause in run("export", *arguments.split(), "-o", "a.pos", status=2, cwd=tmp_path).stderr
    assert not os.listdir(tmp_path)


def test_a_bad_destination_is_refused(mixed_run, tmp_path):
    (tmp_path / "folder.csv").mkdir()
    for file, cause in [
        (tmp_path / "a.doc", "does not tell the format"),
        (tmp_path / "no/a.csv", "No such file"),
        (tmp_path / "folder.csv", "Is a directory"),
    ]:
        assert cause in run("export", mixed_run, "-o", file, status=2).stderr
    for file, cause in [
        (f"{tmp_path}/new/", "new/: Is a directory"),
        ("/dev/fd/9", "Bad file descriptor"),
        (mixed_run / "result.h5", "belongs to a run"),
    ]:
        assert cause in run("export", mixed_run, "--format", "pos", "-o", file, status=2).stderr
        assert cause in run("show", "h8", "--rule", mixed_run, "--svg", file, status=2).stderr
    assert "standard output" in run("export", mixed_run, "-o", "-", "--json", status=2).stderr


@pytest.mark.parametrize("format", FORMATS)
def test_a_failed_export_leaves_the_old_file_and_nothing_else(format, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    file = tmp_path / f"old.{format}"
    file.write_text("precious")
    done = run("export", "rule-10", "-o", file, status=1, preexec_fn=limit_file_size)
    assert f"cannot write {file}" in done.stderr
    assert os.listdir(tmp_path) == [file.name] and file.read_text() == "precious"


@pytest.mark.parametrize("format, stop", [("hdf5", signal.SIGTERM), ("csv", signal.SIGXCPU)])
def test_an_interrupted_export_leaves_nothing(format, stop, tmp_path):
    def dump_no_core():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    def has_begun():
        try:
            return any(file.stat().st_size > 10_000 for file in tmp_path.iterdir())
        except FileNotFoundError:
            return False

    arguments = command("export", "rule-25", "-o", tmp_path / f"a.{format}")
    with subprocess.Popen(arguments, preexec_fn=dump_no_core) as job:
        while job.poll() is None and not has_begun():
            time.sleep(0.005)
        job.send_signal(stop)
    assert job.returncode == -stop and not os.listdir(tmp_path)


def test_a_closed_pipe_ends_an_export_quietly():
    arguments = command("export", "free-renju", "--force", "-o", "-")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
        assert job.stdout.readline() == b"h8h9i8h7g8\n"
        job.stdout.close()
        assert job.stderr.read() == b""
    assert job.returncode == 0


def test_a_named_pipe_and_a_link_are_written_through(tmp_path):
    os.mkfifo(tmp_path / "pipe.pos")
    with subprocess.Popen(command("export", "1,3", "-o", tmp_path / "pipe.pos")):
        assert (tmp_path / "pipe.pos").read_text() == "h8h9\nh8i9\n"
    (tmp_path / "real").touch()
    (tmp_path / "link.pos").symlink_to("real")
    run("export", "1,3", "-o", tmp_path / "link.pos")
    assert (tmp_path / "real").read_text() == "h8h9\nh8i9\n"


def test_a_link_to_a_new_file_stays_a_link(tmp_path):
    (tmp_path / "link.pos").symlink_to("new")
    run("export", "1,3", "-o", tmp_path / "link.pos")
    assert (tmp_path / "link.pos").is_symlink() and (tmp_path / "new").read_text() == "h8h9\nh8i9\n"


@pytest.mark.parametrize("format", ["hdf5", "csv"])
def test_a_replaced_file_keeps_its_permissions(format, tmp_path):
    file = tmp_path / f"private.{format}"
    file.touch(0o600)
    run("export", "1,3", "-o", file)
    assert file.stat().st_size > 0 and file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "file, descriptor",
    [("/dev/stdout", 1), ("/proc/self/fd/1", 1), ("/dev/stderr", 2), ("/dev/fd/3", 3)],
)
def test_an_open_descriptor_is_written_where_the_shell_would(file, descriptor, tmp_path):
    script = f'{{ echo before >&{descriptor}; "$@"; echo after >&{descriptor}; }} {descriptor}>log'
    export = command("export", "1", "--format", "pos", "-o", file)
    subprocess.run(["sh", "-c", script, "sh", *export], cwd=tmp_path, check=True)
    assert (tmp_path / "log").read_text() == "before\nh8\nafter\n"


def test_show_gives_the_same_facts_for_any_orientation_and_order():
    facts = run_json("show", "h8 h9 i9", "--rule", "1,3,5")
    assert facts == run_json("show", "G7G8H8", "--rule", "1,3,5")
    assert facts["canonical"] == "h8 h9 i9" and facts["openings"] == ["D4"] and facts["in_rule"]
    assert lines("1,3,5")[facts["row"]] == ("h8", "h9", "i9")


@pytest.mark.parametrize(
    "moves, symmetries",
    [
        ("h8 h9", ["vertical axis"]),
        ("h8 i8", ["horizontal axis"]),
        ("h8 i9", ["rising diagonal"]),
        ("h8 g9", ["falling diagonal"]),
        ("i10 h8 g6", ["half turn"]),
        ("h8 h9 i9", []),
    ],
)
def test_show_names_a_positions_own_symmetry(moves, symmetries):
    assert run_json("show", moves)["symmetries"] == symmetries


def test_show_says_why_a_position_is_not_a_variant():
    facts = run_json("show", "h8 a1 h9", "--rule", "1,3,5")
    assert (facts["in_rule"], facts["row"], facts["openings"]) == (False, None, [])
    assert "fits the squares (1,3,5)" in run("show", "h8 a1 h9", "--rule", "1,3,5").stdout
    assert "does not end after 1 move" in run("show", "h8", "--rule", "1,3,5").stdout
    assert "played twice" in run("show", "h8", "h8", status=2).stderr


# Computed independently. Each is a row of so many free moves as it has.
KNOWN_ROWS = {
    60174795850: "h10 i12 c7 o10 n10 c15",
    421223570949: "o15 o2 a1 n1 a15 o1",
    0: "h8 h9 i8 h7 g8 i9 i7",
    3294558440085: "i9 l13 e7 a5 d8 n1 b6",
    20755718172531: "j13 j12 e3 l6 o1 b4 a15",
    179553334255250: "i9 m7 m5 b4 m14 b3 a5 o1",
    1131186005808075: "j13 e5 g2 l5 j2 f13 o6 m2",
    1256873339786749: "o15 n15 o1 n1 a1 b1 a15 b15",
}


@pytest.mark.parametrize("row, moves", KNOWN_ROWS.items())
def test_any_row_of_a_huge_rule_is_found_with_no_run(row, moves):
    rule = ",".join("15" for _ in moves.split())
    assert lines(rule, "--rows", f"{row}:{row + 1}") == [tuple(moves.split())]
    done = run("show", moves, "--rule", rule, "--json")
    assert json.loads(done.stdout)["row"] == row and done.stderr == ""


def test_show_draws_an_svg(tmp_path):
    run("show", "h8 h9", "--svg", tmp_path / "a.svg")
    assert "<svg" in (tmp_path / "a.svg").read_text()
    for file in ("-", "/dev/stdout"):
        assert run("show", "h8 h9", "--svg", file).stdout == (tmp_path / "a.svg").read_text()


def test_a_closed_pipe_ends_an_svg_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        arguments = command("show", "h8", "--svg", "-")
        done = subprocess.run(arguments, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_python_example_finds_where_the_stones_fall(mixed_run, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    import plot_result

    with h5py.File(mixed_run / "result.h5") as result:
        stored = plot_result.stored_positions(result, 3)
        shares = plot_result.stone_shares(stored, len(result["positions/3"]), 15)
        black_on_centre = (result["positions/3"][:, ::2] == 112).any(axis=1).mean()
    assert shares.sum(axis=(1, 2)) == pytest.approx([2, 1])
    assert shares[0, 7, 7] == pytest.approx(black_on_centre)
    assert np.count_nonzero(shares[1]) == 25


def test_the_python_example_says_when_it_draws_a_sample_and_scales_to_it(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    import plot_result

    run("export", "free-renju", "--sample", 20_000, "-o", tmp_path / "sample.h5")
    with h5py.File(tmp_path / "sample.h5") as result:
        assert "a sample of 20,000 variants" in plot_result.title(result, 5, 20_000)
        maps = [a.images[0] for a in plot_result.draw(result, 5, 20_000).axes if a.images]
    assert len(maps) == 2
    for image in maps:
        assert image.get_clim() == pytest.approx((image.get_array().min(), image.get_array().max()))


@pytest.mark.parametrize("options", [[], ["--split"]])
def test_every_dataset_says_what_it_holds(tmp_path, options):
    run("enumerate", "1,3,5:1", "--out", tmp_path, *options)
    run("export", "1,3", "--ratings", ROOT / "docs/examples/scores.h5", "-o", tmp_path / "a.h5")
    for path in tmp_path.rglob("*.h5"):
        with h5py.File(path) as file:
            names = []
            file.visit(names.append)
            sets = [file[name] for name in names if isinstance(file[name], h5py.Dataset)]
            kinds = {re.sub(r"\d", "", dataset.name) for dataset in sets}
            assert len({dataset.attrs["description"] for dataset in sets}) == len(kinds) > 0


def test_the_python_example_reads_segments_and_notices_a_wrong_one(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    import plot_result

    def shares(folder):
        with h5py.File(folder / "result.h5") as result:
            return plot_result.stone_shares(plot_result.stored_positions(result, 3), 26, 15)

    run("enumerate", "1,3,5", "--out", tmp_path / "plain")
    run("enumerate", "1,3,5", "--split", "--tasks", 2, "--out", tmp_path / "split")
    assert np.array_equal(shares(tmp_path / "split"), shares(tmp_path / "plain"))
    first, second = sorted(tmp_path.glob("split/segments/*"))
    second.replace(first)
    with pytest.raises(ValueError, match="another run or task"):
        shares(tmp_path / "split")


def test_the_python_example_draws_a_run_a_count_and_a_subset(mixed_run, tmp_path):
    run("enumerate", "rule-4", "--out", tmp_path / "counts", "--counts-only")
    run("export", MIXED, "--moves", 3, "-o", tmp_path / "part.h5")
    for source in (mixed_run, tmp_path / "counts", tmp_path / "part.h5"):
        picture = tmp_path / f"{source.stem}.png"
        script = ROOT / "scripts/plot_result.py"
        subprocess.run([sys.executable, script, source, "-o", picture], check=True)
        assert picture.read_bytes().startswith(b"\x89PNG")
