"""The ability command, on files as players keep them."""

import gzip
import os
import random
import resource
from html.parser import HTMLParser
from pathlib import Path

import pytest
from harness import BUILD, ROOT, run, run_json

REPERTOIRE = ROOT / "docs/examples/repertoire.sgf"
SAMPLES = Path(os.environ.get("JOUSEKI_SAMPLES", "/nonexistent"))
RATINGS = SAMPLES.parent / "ratings/rif-zones.csv.gz"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="JOUSEKI_SAMPLES is not set")

LINES = ["h8 h9 j10 i7 g7 g8", "h8 i9 g6 g9 h9", "h8 h9 i9 g7 i7"]


def known(*arguments, **options):
    return run_json("ability", *arguments, **options)["known"]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def points(line):
    return [(ord(move[0]) - ord("a"), int(move[1:]) - 1) for move in line.split()]


def as_list(games):
    return "".join(" ".join(f"{chr(97 + x)}{y + 1}" for x, y in game) + "\n" for game in games)


def as_offsets(games):
    return "".join(", ".join(f"{x - 7},{y - 7}" for x, y in game) + "\n" for game in games)


def as_csv(games):
    return "row,moves\n" + "".join(f"{i},{as_list([game])}" for i, game in enumerate(games))


def as_sgf(games):
    def nodes(game):
        return (f";{'BW'[i % 2]}[{chr(97 + x)}{chr(111 - y)}]" for i, (x, y) in enumerate(game))

    return "".join(f"(;GM[4]SZ[15]\n{''.join(nodes(game))})\n" for game in games)


def as_psq(games):
    moves = ("".join(f"{x + 1},{15 - y},0\n" for x, y in game) for game in games)
    return "".join(f"Piskvorky 15x15, 11:11, 0\n{text}-1\n" for text in moves)


def as_rif(games):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<database>\n<players>\n'
        '<player id="0" name="First" surname="Player"/>\n'
        '<player id="1" name="Second" surname="Player"/>\n</players>\n<games>\n'
        + "".join(
            f'<game black="{i % 2}" white="9"><move>{as_list([game]).strip()}</move></game>\n'
            for i, game in enumerate(games)
        )
        + "</games>\n</database>\n"
    )


def as_playok(games):
    def pairs(game):
        moves = as_list([game]).split()
        return " ".join(
            f"{i // 2 + 1}. {' '.join(moves[i:i + 2])}" for i in range(0, len(moves), 2)
        )

    return "".join(f'[GameType "61,15"]\n\n{pairs(game)} 1-0\n\n' for game in games)


def as_sav(games):
    moves = ("".join(f"{14 - y} {x}\n" for x, y in game) for game in games)
    return "".join(f"15\n15\n{len(game)}\n{text}" for game, text in zip(games, moves))


def as_renlib(games):
    nodes = b"".join(
        bytes([(14 - y) << 4 | x + 1, 0x40 if i == len(game) - 1 else 0])
        for game in games
        for i, (x, y) in enumerate(game)
    )
    return b"\xffRenLib\xff\x03\x00".ljust(20, b"\xff") + nodes


TEXT_FORMATS = [as_list, as_offsets, as_csv, as_sgf, as_psq, as_rif, as_playok, as_sav]
GAMES = [points(line) for line in LINES]


@needs_samples
@pytest.mark.parametrize(
    "name, figures",
    [
        ("all-openings.lib", [26, 537, 539, 539]),
        ("yusei-analysis.lib", [1, 38, 45, 45]),
        ("yamaguchi-fifths.sgf", [26, 1002, 1002, 1002]),
        ("collection.sgf", [2, 2, 2, 2]),
        ("empty-last-node.sgf", [1, 1, 1, 1]),
        ("wrong-charset.sgf", [1, 0, 0, 0]),
    ],
)
def test_real_files_give_their_known_figures(name, figures):
    rules = ["1,3,5", "rule-3", "rif", "free-renju"]
    assert [known(rule, SAMPLES / name) for rule in rules] == figures


@needs_samples
def test_a_game_of_go_is_an_error_alone_and_a_warning_among_others():
    assert "19x19" in run("ability", "rif", SAMPLES / "go-19.sgf", status=2).stderr
    assert "19x19" in run("ability", "rif", SAMPLES / "go-19.sgf", REPERTOIRE).stderr


@needs_samples
def test_the_rif_expert_is_a_beginner_on_playable_variants(tmp_path):
    options = ["rule-3", "--expert-of", "rif", "--ratings", RATINGS]
    answer = run_json("ability", *options, "--study", "next", "-o", tmp_path / "next.pos")
    assert (answer["known"], answer["variants"], answer["verdict"]) == (137, 32245, "beginner")
    studied = len((tmp_path / "next.pos").read_text().split())
    assert known(*options, tmp_path / "next.pos") == 137 + studied > 137


def test_ratings_leave_only_playable_variants_to_know_and_to_study(tmp_path):
    variants = run("export", "1,3,5", "--format", "pos", "-o", "-").stdout.split()
    rows = (f"{moves},{0 if i < 4 else 150}\n" for i, moves in enumerate(variants))
    ratings = write(tmp_path / "r.csv", "moves,score\n" + "".join(rows))
    mine = write(tmp_path / "mine.pos", f"{variants[0]}\n{variants[5]}\n")
    options = ["ability", "1,3,5", mine, "--ratings", ratings]

    outputs = ["--study", "next", "-o", tmp_path / "next.pos", "--report", tmp_path / "r.html"]
    answer = run_json(*options, *outputs)
    assert (answer["known"], answer["variants"]) == (1, 4)
    assert sum(opening["variants"] for opening in answer["openings"]) == 4
    assert (tmp_path / "next.pos").read_text().split() == variants[1:4]
    holes = {line.replace(" ", "") for hole in answer["holes"] for line in hole["learn"]}
    assert set(run(*options, "-o", "-").stdout.split()) == holes | set(variants[1:4])
    assert "1 of the 4 playable variants" in (tmp_path / "r.html").read_text()
    answer = run_json(*options, "--margin", 150)
    assert (answer["known"], answer["variants"]) == (2, 26)

    write(ratings, "moves,score\n" + "".join(f"{moves},500\n" for moves in variants))
    assert "second player can force a win" in run(*options, status=2).stderr


@pytest.mark.parametrize("format", ["hdf5", "csv", "pos", "offset", "sgf", "lib"])
@pytest.mark.parametrize(
    "rule", [["rule-3"], ["5,3,1,5"], ["1,3,5,7:1,2,3"], ["7,7,7", "--board", 7]]
)
def test_an_exported_rule_reads_back_whole(tmp_path, format, rule):
    run("export", *rule, "--format", format, "-o", tmp_path / "all")
    done = run("ability", *rule, tmp_path / "all")
    assert "Ability: 100%" in done.stdout and "nothing left" in done.stdout and not done.stderr
    packed = gzip.compress((tmp_path / "all").read_bytes(), 1)
    assert run_json("ability", *rule, input=packed, text=False)["ability"] == 1


@pytest.mark.parametrize("spell", [*TEXT_FORMATS, as_renlib])
def test_turning_and_reordering_lines_changes_nothing(tmp_path, spell):
    rng = random.Random(2006)
    square = [(x, y) for x in range(5, 10) for y in range(5, 10) if (x, y) != (7, 7)]
    games = [[(7, 7), *rng.sample(square, 6)] for _ in range(200)]
    turned = []
    for game in games:
        for _ in range(rng.randrange(4)):
            game = [(y, 14 - x) for x, y in game]
        game = [(y, x) for x, y in game] if rng.random() < 0.5 else list(game)
        game[0:5:2], game[1:5:2] = rng.sample(game[0:5:2], 3), rng.sample(game[1:5:2], 2)
        turned.append(game)

    plain = write(tmp_path / "plain", as_list(games))
    other = write(tmp_path / "turned", spell(turned))
    for rule in ["rule-3", "free-renju"]:
        assert known(rule, plain) == known(rule, other) == known(rule, plain, other) > 100


@pytest.mark.parametrize("spell", TEXT_FORMATS)
def test_text_reads_the_same_however_it_was_saved(tmp_path, spell):
    text = spell(GAMES)
    saved = [
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + text).encode("utf-16-be"),
        text.replace("\n", "\r"),
        text.upper().replace("?XML VERSION", "?xml version").replace("ENCODING", "encoding"),
        text.replace("\n", "\n\n"),
        "我的定式 (2 of 3)\n" + text,
        text.replace(",", ";"),
    ]
    for content in saved:
        file = write(tmp_path / "my files/连珠 定式.txt", content)
        assert known("rule-3", file) == 3, content


def test_folders_files_and_standard_input_mix_and_are_accounted_for(tmp_path):
    write(tmp_path / "a/b/one.lib", as_renlib(GAMES[:1]))
    write(tmp_path / "a/photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    write(tmp_path / "a/.hidden/other.pos", "h8 h9 h10 h7 h6")
    (tmp_path / "a/b/circle").symlink_to(tmp_path / "a")
    write(tmp_path / "two.sgf", as_sgf(GAMES[1:2]))
    done = run("ability", "rule-3", "a", "two.sgf", "-", input=LINES[2] + "\nh8 h8", cwd=tmp_path)
    assert done.stdout.splitlines()[:7] == [
        "a/b/circle: skipped, in no known format",
        "a/b/one.lib: RenLib, 1 line read",
        "a/photo.png: skipped, in no known format",
        "two.sgf: SGF, 1 line read",
        "standard input: move list, 1 line read, 1 skipped",
        "",
        "You know 3 of the 65,104 variants of Rule 3: (1,3,5,7,9) 5-swap.",
    ]
    assert "a/photo.png, byte 8" in done.stderr
    assert "standard input, line 2: h8 is played twice" in done.stderr


def cap_memory():
    # The sanitizers reserve far more than they use.
    if "sanitize" not in BUILD.name:
        resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))


ENTITY_BOMB = (
    '<?xml version="1.0"?>\n<!DOCTYPE database [<!ENTITY e0 "h8">\n'
    + "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">\n' for i in range(12))
    + "]><database><games><game><move>&e12;</move></game></games></database>"
)
HOSTILE = {
    "cut.lib": (as_renlib(GAMES)[:27], ", byte 27: the library is cut short"),
    "cut.sgf": (as_sgf(GAMES)[:30], ", line 2, column 15: the file is cut short in this value"),
    "cut.rif": (as_rif(GAMES)[:210], ", line 8: the database is cut short"),
    "cut.gz": (gzip.compress(LINES[0].encode())[:15], ", byte 15: the gzip data is cut short"),
    "foreign.lib": (b"!<arch>\n\0\0", ", byte 0: there is no RenLib header"),
    "foreign": (b"!<arch>\n\0\0", ", byte 8: the file is not text"),
    "off.txt": ("h8 p16", ", line 1: 'p16' is off the 15x15 board"),
    "twice.sgf": ("(;B[hh];W[hh])", ", line 1, column 10: h8 is played twice"),
    "deep.sgf": ("(;" * 1_000_000, ", line 1, column 20001: brackets are nested deeper"),
    "bomb.rif": (ENTITY_BOMB, ", line 2: the XML declares an entity"),
    "long.gz": (gzip.compress(b"h" * 200_000_000, 1), ", line 1: the line is longer than"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_bad_file_gets_its_place_and_cause_in_little_memory(tmp_path, name):
    content, message = HOSTILE[name]
    write(tmp_path / name, content)
    done = run("ability", "free-renju", name, status=2, cwd=tmp_path, preexec_fn=cap_memory)
    assert name + message in done.stderr and not done.stdout


def test_an_external_entity_is_not_read(tmp_path):
    moves = write(tmp_path / "moves.txt", LINES[0])
    text = f'<!DOCTYPE database [<!ENTITY m SYSTEM "{moves}">]>'
    text += "<database><game><move>&m;</move></game></database>"
    assert "declares an entity" in run("ability", "rule-3", input=text, status=2).stderr


def test_a_damaged_or_foreign_hdf5_file_is_named(tmp_path):
    run("export", "rule-3", "-o", tmp_path / "all.h5")
    cut = write(tmp_path / "cut.h5", (tmp_path / "all.h5").read_bytes()[:3000])
    assert "cut.h5" in run("ability", "rule-3", cut, status=2).stderr
    other = run("ability", "1,3,5", tmp_path / "all.h5", "--board", 9, status=2)
    assert "try --board 15" in other.stderr


def test_an_expert_of_a_huge_rule_takes_little_memory_and_combines_with_files():
    options = ["ability", "free-renju", "--expert-of", "rif"]
    assert "1,056,870 of the 5,744,127,669" in run(*options, preexec_fn=cap_memory).stdout
    assert known(*options[1:], "-", input=LINES[0] + "\na1 a2 a3 a4 a5") == 1_056_871
    assert run_json("ability", "rule-3", "--expert-of", "rif")["verdict"] == "expert"


def test_a_tiny_share_reads_as_one_in_so_many():
    assert "Ability: 1 in 5.74 billion" in run("ability", "free-renju", input=LINES[0]).stdout


def test_versus_and_the_thresholds_decide_the_verdict(tmp_path):
    def verdict(*options):
        return run_json("ability", "rule-3", "-", *options, input=LINES[0])["verdict"]

    three = write(tmp_path / "three.txt", as_list(GAMES))
    assert verdict() == verdict("--versus", REPERTOIRE) == "beginner"
    assert verdict("--versus", three) == "intermediate"
    assert verdict("--versus", three, "--beginner-ratio", 3) == "beginner"
    assert verdict("--expert-at", 0.00001) == "expert"


def test_player_picks_games_and_suggests_near_names(tmp_path):
    database = write(tmp_path / "games.rif", as_rif(GAMES))
    assert known("rule-3", database, "--player", "player first") == 2
    done = run("ability", "rule-3", database, "--player", "Secnod Player", status=2)
    assert "the nearest name is 'Second Player'" in done.stderr


@pytest.mark.parametrize(
    "typed, spellings",
    [
        ("st tost", ["Șt Tõst", "S\u0326t To\u0303st", "ST TOST"]),
        ("тест еж", ["Тёст Ёж", "ТЁСТ ЁЖ", "Тест Еж"]),
    ],
)
def test_player_ignores_case_and_accents_in_any_script(typed, spellings):
    games = (as_sgf([g]).replace("SZ", f"PB[{name}]SZ") for g, name in zip(GAMES, spellings))
    assert known("rif", "--player", typed, input="".join(games)) == 3


def test_a_database_in_a_code_page_keeps_its_names(tmp_path):
    text = as_rif(GAMES).replace("First", "Первый").replace('"Player', '"Игрок')
    options = ["ability", "rule-3", tmp_path / "a.rif", "--player", "игрок первый"]

    write(tmp_path / "a.rif", text.replace("UTF-8", "windows-1251").encode("cp1251"))
    done = run(*options)
    assert "Player: Первый Игрок" in done.stdout and "know 2 " in done.stdout and not done.stderr

    write(tmp_path / "a.rif", text.encode("cp866"))
    assert "--encoding" in run(*options, status=2).stderr
    assert run(*options, "--encoding", "cp866").stdout == done.stdout


def test_every_command_that_reads_text_takes_an_encoding(tmp_path):
    moves = write(tmp_path / "moves.txt", "h8，h9".encode("big5"))
    scores = write(tmp_path / "scores.csv", "moves,score\nh8，h9,0\nh8，i9,0".encode("big5"))
    for line in (
        ["ability", "1,3", moves],
        ["referee", "1,3", moves],
        ["playable", "1,3", "--ratings", scores],
    ):
        assert "name its encoding with --encoding" in run(*line, status=2).stderr
        assert not run(*line, "--encoding", "big5").stderr
        assert "'klingon' is no encoding" in run(*line, "--encoding", "klingon", status=2).stderr


@pytest.mark.parametrize("extension", ["h5", "csv", "pos", "offset", "sgf", "lib"])
def test_studying_the_list_adds_exactly_its_variants(tmp_path, extension):
    file = tmp_path / f"next.{extension}"
    before = known("rule-3", REPERTOIRE, "-o", file)
    listed = known("rule-3", file)
    assert known("rule-3", REPERTOIRE, file) == before + listed
    assert f"{listed:,} unknown variants" in run("ability", "rule-3", REPERTOIRE).stdout


def test_a_file_that_is_read_is_never_written_over(tmp_path):
    mine = write(tmp_path / "mine.sgf", as_sgf(GAMES))
    for option in ["-o", "--report"]:
        assert "being read" in run("ability", "rif", tmp_path, option, mine, status=2).stderr
    with mine.open() as redirected:
        assert "being read" in run("ability", "rif", "-o", mine, stdin=redirected, status=2).stderr
    assert mine.read_text() == as_sgf(GAMES)


def test_two_names_for_one_output_are_refused(tmp_path):
    line = ["ability", "rif", REPERTOIRE, "-o", "a.sgf", "--report", "./a.sgf"]
    assert "-o and --report both write" in run(*line, status=2, cwd=tmp_path).stderr
    assert not os.listdir(tmp_path)


def test_the_report_stands_alone_and_keeps_names_as_text(tmp_path):
    class Page(HTMLParser):
        tags, attributes, text = [], set(), ""

        def handle_starttag(self, tag, attributes):
            self.tags.append(tag)
            self.attributes.update(name for name, _ in attributes)

        def handle_data(self, data):
            self.text += data

    name = "<img src=x><script>&amp;.txt"
    write(tmp_path / name, as_list(GAMES) + "<script>")
    run("ability", "rule-3", name, "--report", "r.html", cwd=tmp_path)
    page = Page()
    page.feed((tmp_path / "r.html").read_text())
    assert name in page.text and "3 of the 65,104" in page.text and "Kagetsu" in page.text
    assert "A full bar is 0.1%" in page.text
    assert page.tags.count("svg") == 3 and page.tags.count("tr") == 28
    assert not {"script", "img", "link"} & set(page.tags) and not {"src", "href"} & page.attributes


def test_the_report_has_the_variants_in_no_opening_and_both_players_faults(tmp_path):
    theirs = write(tmp_path / "theirs.txt", "h8 h9\nh8 h8")
    options = ["3,3,3", "-", "--versus", theirs, "--report", "-"]
    page = run("ability", *options, input="g7 g8 g9").stdout
    assert "in no opening, you know 1 of 30 " in page
    assert "theirs.txt, line 2: h8 is played twice" in page


@pytest.mark.parametrize(
    "options, message",
    [
        (["missing.lib"], "cannot read missing.lib: No such file"),
        ([], "standard input is empty"),
        ([REPERTOIRE, "--margin", 5], "--margin needs --ratings"),
        ([REPERTOIRE, "--shift", -1], "--shift cannot be negative"),
        ([REPERTOIRE, "--expert-at", 95], "such as 0.95"),
        (["-", "--versus", "-"], "only once"),
    ],
)
def test_a_mistake_in_the_command_is_named(options, message):
    assert message in run("ability", "rule-3", *options, status=2).stderr


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_a_report_on_standard_output_has_it_to_itself(name):
    line = ("ability", "rule-4", REPERTOIRE, "--report", name)
    done = run(*line)
    assert done.stdout.rstrip().endswith("</html>") and "Verdict" in done.stderr
    assert "a place of their own" in run(*line, "--json", status=2).stderr
    assert "a place of their own" in run(*line, "-o", "/dev/fd/1", status=2).stderr
