"""`count` and `rules`, and the walk, against figures that were computed independently."""

import pytest
from harness import run, run_json
from runs import datasets

# board, squares, variants, raw variants, lines, raw lines
KNOWN = [
    (15, "1", 1, 1, 1, 1),
    (15, "15", 36, 225, 36, 225),
    (15, "1,3", 2, 8, 2, 8),
    (15, "15,15", 6405, 50400, 6405, 50400),
    (15, "1,3,5", 26, 184, 26, 184),
    (15, "9,3,5", 1872, 14580, 2175, 17064),
    (15, "15,15,15", 703934, 5619600, 1406265, 11239200),
    (15, "1,3,5,7", 998, 7848, 1070, 8464),
    (15, "1,3,5,15", 5070, 40232, 5142, 40848),
    (15, "15,15,15,15", 77994084, 623775600, 311904180, 2495102400),
    (15, "1,3,5,7,9", 65104, 519684, 81526, 651728),
    (15, "1,3,5,5,15", 90470, 722436, 111892, 894608),
    (15, "1,3,5,7,15", 206470, 1649796, 233950, 1870544),
    (15, "1,3,5,15,15", 1056870, 8450436, 1128822, 9027408),
    (15, "1,3,7,15,15", 2035984, 16280436, 2306574, 18447312),
    (15, "1,5,9,5,9", 104130, 828828, 414594, 3315312),
    (15, "1,5,7,9,9", 511302, 4085148, 847146, 6774768),
    (15, "1,5,7,9,15", 1866954, 14926620, 2431218, 19444464),
    (15, "9,7,5,3,1", 65104, 519684, 81526, 651728),
    (15, "7,7,7,7,7", 2386719, 19068840, 28604520, 228826080),
    (15, "9,9,9,9,9", 32039538, 256215960, 384331500, 3074591520),
    (15, "11,11,11,11,11", 248527980, 1987925940, 2981916630, 23855111280),
    (15, "15,15,15,15,15", 5744127669, 45951469200, 68927383980, 551417630400),
    (15, "1,3,5,15,15,15", 114449256, 915531440, 248257680, 1986029760),
    (15, "15,15,15,15,15,15", 421223570950, 3369774408000, 15163986637800, 121311878688000),
    (
        15,
        "15,15,15,15,15,15,15",
        23061909080595,
        184495148838000,
        3320912695300200,
        26567301432672000,
    ),
    (
        15,
        "15,15,15,15,15,15,15,15",
        1256873339786750,
        10054985611671000,
        723958964170041600,
        5791671712322496000,
    ),
    (5, "5,5,5,5,5", 66859, 531300, 797010, 6375600),
    (5, "3,5,3,5,3,5", 16360, 129360, 582120, 4656960),
    (7, "1,3,5,7,7", 33678, 268548, 47646, 380880),
    (9, "9,9,9", 32288, 255960, 64242, 511920),
]


@pytest.mark.parametrize("board, squares, variants, raw_variants, lines, raw_lines", KNOWN)
def test_count_gives_the_known_figures(board, squares, variants, raw_variants, lines, raw_lines):
    sides = [int(side) for side in squares.split(",")]
    ending = {"moves": len(sides), "squares": sides, "variants": variants}
    ending |= {"raw_variants": raw_variants, "lines": lines, "raw_lines": raw_lines}
    found = run_json("count", squares, "--board", board)
    if set(sides) == {board}:
        assert found.pop("shapes") == found["endings"][0].pop("shapes") <= variants
    assert found == {
        "rule": f"({squares}) 5-swap",
        "board": board,
        "variants": variants,
        "endings": [ending],
    }


@pytest.mark.parametrize("board, squares, variants", [r[:3] for r in KNOWN if r[1].count(",") < 6])
def test_the_walk_gives_the_known_figures(tmp_path, board, squares, variants):
    result = run_json("enumerate", squares, "--board", board, "--counts-only", "--out", tmp_path)
    assert (result["complete"], result["variants"]) == (True, variants)


def test_rules_lists_each_name_with_its_count():
    rules = {rule["name"]: rule for rule in run_json("rules")["rules"]}
    assert rules["rif"] == {"name": "rif", "rule": "(1,3,5,15,15) rif", "variants": 1056870}
    assert rules["taraguchi-10"]["variants"] == 206470
    assert rules["free-renju-single"]["variants"] == 5822832092


def test_rules_promises_only_what_fits_the_board():
    usual = run("rules").stdout
    assert "any N from 1 to 35" in usual and "soosyrv" in usual
    small = run("rules", "--board", 9)
    assert "rule-4" in small.stdout and "soosyrv" not in small.stdout
    assert "soosyrv-8" in small.stderr


@pytest.mark.parametrize("depth", [0, 2, 4])
@pytest.mark.parametrize("options", [[], ["--counts-only"]])
def test_the_prefix_counts_are_those_that_a_run_stores(tmp_path, depth, options):
    asked = ["(9,3,5,7,5)-<0,2,0,0>", "--board", 9, "--prefix-depth", depth]
    run("enumerate", *asked, "--out", tmp_path, *options)
    stored = datasets(tmp_path, "prefixes")
    endings = run_json("count", *asked)["endings"]
    assert len(endings) == 2
    for ending in endings:
        stones, counts = (stored[f"/prefixes/{ending['moves']}/{x}"] for x in ("stones", "count"))
        assert ending["prefixes"] == [
            {"stones": " ".join(f"{chr(97 + p % 9)}{p // 9 + 1}" for p in points), "variants": n}
            for points, n in zip(stones.tolist(), counts.tolist())
        ]


def test_the_prefixes_are_listed_for_people_with_their_first_rows():
    last = run("count", "1,3,5", "--prefix-depth", 2).stdout.splitlines()[-1]
    assert last.split() == ["h8", "i9", "13", "13"]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["count", "1,4"], "use 3 or 5"),
        (["count", "rif", "--board", "8"], "--board: a board cannot have size 8"),
        (["count", "rif", "--prefix-depth", "5"], "--prefix-depth: the depth must be from 0 to 4"),
        (["count", "free-renju", "--prefix-depth", "4"], "77,994,084 prefixes, and the limit"),
        (["count"], "RULE|RUN is required"),
        (["cuont"], "did you mean 'count'?"),
    ],
)
def test_bad_usage_exits_2_and_names_the_cause(arguments, cause):
    done = run(*arguments, status=2)
    assert cause in done.stderr and done.stdout == ""


def test_every_command_has_an_example_in_its_help():
    names = [line.split()[0] for line in run("--help").stdout.splitlines() if line[:2] == "  "]
    assert len(names) >= 14
    for name in names:
        assert f"jouseki {name}" in run(name, "--help").stdout.split("Example:")[1]


def test_one_rank_prints_under_mpirun():
    assert run_json("count", "rif", ranks=3)["variants"] == 1056870
    assert run("count", "1,4", ranks=3, status=2).stderr.count("use 3 or 5") == 1
