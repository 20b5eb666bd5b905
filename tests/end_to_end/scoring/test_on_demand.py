"""`playable`, `advise` and `repertoire` with a real engine process, real ranks and real signals."""

import csv
import os
import shutil
import signal

import pytest
from engines import Bench, wait_until
from harness import ROOT, run, run_json
from runs import pid_of_rank, started

# At this margin the toy engine makes most variants even, and leaves these rules fair.
SMALL = ("--board", 5, "--margin", 140)
RULE = "1,3,3,5:1,2,3"
PROTOCOLS = [
    RULE,
    "1,3,3,3,5:rif",
    "1,3,3,3,5:yamaguchi",
    "1,3,3,3,3:0,0,0,2:n-5th-moves",
    "1,3,3,3,3:swap2",
]
SETTLED = ("playable", "winner", "openings", "depths")


class Site:
    """A store, the toy engine, and the whole table of its scores for a rule."""

    def __init__(self, bench):
        self.bench = bench
        self.folder = bench.log.parent
        self.store = self.folder / "store"

    def engine(self, *options, nodes=100):
        return ["--engine", self.bench.engine(*options), "--nodes", nodes, "--store", self.store]

    def whole_table(self, rule, *options):
        """`rate` must give each position as the solver does, for the toy to score it the same."""
        other = self.folder / "whole"
        other.mkdir()
        bench = Bench(other)
        run(*bench.rate(rule, *options), "--board", 5)
        return ["--ratings", bench.out]

    def searched(self):
        return [event["moves"] for event in self.bench.events("board")]

    def stored(self):
        return run_json("status", self.store)["scores"] if self.has_batch() else 0

    def has_batch(self):
        return any(self.store.glob("scores-*.shard"))


@pytest.fixture
def site(bench):
    return Site(bench)


def settled(answer):
    return [{key: rule[key] for key in SETTLED} for rule in answer["rules"]]


@pytest.mark.parametrize("rule", PROTOCOLS)
def test_the_answer_on_demand_is_that_of_the_whole_table(site, rule):
    game = ["--rule", "1"] if "swap2" in rule else []
    whole = run_json("playable", rule, *SMALL, *site.whole_table(rule, *game))
    ranks, threads = (3, 2) if PROTOCOLS.index(rule) % 2 == 0 else (None, 3)
    line = ["playable", rule, *SMALL, *site.engine(*game), "--threads", threads]
    found = run_json(*line, ranks=ranks)

    assert settled(found) == settled(whole) and whole["rules"][0]["playable"] > 0
    low, high = found["rules"][0]["points"]
    assert low <= whole["rules"][0]["points"][0] <= high
    assert found["asked"] == len(set(site.searched())) == len(site.searched()) == site.stored()
    assert len({event["parent"] for event in site.bench.events("launch")}) == (ranks or 1)

    assert run_json(*line)["asked"] == 0
    assert settled(run_json("playable", rule, *SMALL, "--ratings", site.store)) == settled(whole)
    wait_until(lambda: not site.bench.survivors())


def test_kills_and_stops_change_no_answer_and_a_stop_loses_no_score(site):
    whole = run_json("playable", RULE, *SMALL, *site.whole_table(RULE))
    line = ["playable", RULE, *SMALL, *site.engine("--delay", 0.02), "--threads", 1]
    with started(*line) as job:
        wait_until(site.has_batch)
        job.kill()
    for number, ranks in [(signal.SIGINT, None), (signal.SIGUSR1, 2)]:
        wait_until(lambda: not site.bench.survivors())
        stored, searched = site.stored(), len(site.searched())
        with started(*line, ranks=ranks) as job:
            wait_until(lambda: len(site.searched()) > searched + 10)
            job.send_signal(number)
            _, errors = job.communicate(timeout=120)
        assert job.returncode == 75 and "repeat the command" in errors
        # Only a search that was under way is lost, and in another rank one that had just ended.
        lost = len(site.searched()) - searched - (site.stored() - stored)
        assert 0 <= lost <= (3 if ranks else 1)

    stored = site.stored()
    stopped = run_json(*line, "--time-limit", "1ms", status=75)
    assert stopped["rules"][0]["playable"] is None and stopped["asked"] > 0 and stopped["stopped"]
    assert site.stored() == stored + stopped["asked"]
    assert settled(run_json(*line, "--threads", 8, ranks=2)) == settled(whole)


def test_a_job_outlives_a_silent_rank(site):
    whole = run_json("playable", RULE, *SMALL, *site.whole_table(RULE))
    line = ["playable", RULE, *SMALL, *site.engine("--delay", 0.02), "--threads", 2]
    with started(*line, "--patience", "2s", ranks=3) as job:
        wait_until(lambda: len(site.bench.events("launch")) == 6)
        os.kill(pid_of_rank(job.pid, 2), signal.SIGSTOP)
        _, errors = job.communicate(timeout=120)
    assert job.returncode == 0 and f"rank 2 on {os.uname().nodename} has not answered" in errors
    assert settled(run_json("playable", RULE, *SMALL, "--ratings", site.store)) == settled(whole)


def test_two_jobs_share_a_store_at_once(site):
    rules = [RULE, "1,3,3,3,5:rif"]
    options = [*SMALL, *site.engine(), "--threads", 1]
    with started("playable", rules[0], *options) as one, started(
        "playable", rules[1], *options
    ) as two:
        assert one.wait(120) == two.wait(120) == 0
    assert run_json("playable", *rules, *options)["asked"] == 0


@pytest.mark.parametrize("ranks", [None, 2])
def test_an_engine_that_fails_ends_the_job_and_its_scores_are_kept(site, ranks):
    broken = site.folder / "broken"
    faults = ["--delay", 0.02, "--fault", "error", "--at", "every move", "--while", broken]
    with started(
        "playable", RULE, *SMALL, *site.engine(*faults), "--threads", 1, ranks=ranks
    ) as job:
        wait_until(lambda: len(site.searched()) > 20)
        broken.touch()
        _, errors = job.communicate(timeout=120)
    assert job.returncode == 1 and "not today" in errors
    assert site.stored() >= 18


def test_an_engine_that_fails_in_another_rank_ends_the_job(site):
    script = site.folder / "engine.sh"
    broken = site.bench.engine("--fault", "error", "--at", "every move")
    slow = site.bench.engine("--delay", 0.2)
    leads = f"grep -qz ^OMPI_COMM_WORLD_RANK=0 /proc/$PPID/environ && exec {slow}"
    script.write_text(f"{leads}\nexec {broken}\n")
    options = ["--engine", f"sh {script}", "--store", site.store, "--threads", 1]
    errors = run("playable", RULE, *SMALL, *options, ranks=2, status=1, timeout=60).stderr
    assert "jouseki: rank 1 on " in errors and "not today" in errors


def test_a_store_tells_models_apart_by_their_folders(site):
    line = ["playable", "1,3", *SMALL]
    run(*line, *site.engine("old/net.json"))
    assert "named other folders" in run(*line, *site.engine("new/net.json"), status=2).stderr
    (site.store / "jouseki-store.txt").unlink()
    assert run_json(*line, *site.engine("new/net.json"))["asked"] == 0
    assert run_json("status", site.store)["scores"] == 2


def test_a_store_refuses_another_engine_even_if_it_has_every_score(site):
    line = ["playable", "1,3", *SMALL]
    run(*line, *site.engine())
    assert "takes none from" in run(*line, *site.engine("--crlf"), status=2).stderr
    assert "none for the 7x7" in run(*line, *site.engine(), "--board", 7, status=2).stderr
    assert (
        "none for freestyle"
        in run(*line, "--ratings", site.store, "--game", "freestyle", status=2).stderr
    )
    (site.folder / "about").write_text('name="toy", version="2"')
    assert "answers ABOUT with" in run(*line, *site.engine(), status=2).stderr
    assert site.stored() == 2


def test_the_default_store_is_named_and_is_not_written_over(site):
    engine = ["--engine", site.bench.engine(), "--nodes", 100]
    assert "jouseki-scores" in run("advise", "1,3", *engine, cwd=site.folder).stderr
    record = "jouseki-scores/jouseki-store.txt"
    refused = run("export", "1,3", "-o", record, "--format", "csv", cwd=site.folder, status=2)
    assert "belongs to a store" in refused.stderr


def test_a_damaged_batch_is_named_and_its_scores_are_asked_for_again(site):
    line = ["playable", RULE, *SMALL]
    first = run_json(*line, *site.engine())
    batch = next(site.store.glob("*.shard"))
    batch.write_bytes(batch.read_bytes()[:-30])
    assert batch.name in run(*line, "--ratings", site.store, status=2).stderr
    assert batch.name in run("status", site.store, status=1).stdout
    again = run(*line, *site.engine(), "--json")
    assert batch.name in again.stderr and '"asked":0' not in again.stdout
    batch.unlink()
    assert settled(run_json(*line, "--ratings", site.store)) == settled(first)


def test_deepening_asks_only_for_shallow_scores_that_are_in_doubt(site):
    shallow = site.whole_table(RULE)
    line = ["playable", RULE, *SMALL, *shallow]
    whole = run_json(*line)
    assert run_json(*line, *site.engine(nodes=1000))["asked"] == 0
    assert run_json(*line, *site.engine(nodes=100), "--error", 20)["asked"] == 0
    assert not site.store.exists() and not site.bench.events("launch")

    doubtful = run_json(*line, "--error", 20)["rules"][0]["doubtful"]
    deep = run_json(*line, *site.engine(nodes=1000), "--error", 20)
    assert 0 < deep["asked"] <= doubtful and settled(deep) == settled(whole)
    assert deep["rules"][0]["doubtful"] == 0
    assert run_json(*line, *site.engine(nodes=1000), "--error", 20)["asked"] == 0

    unused = run(*line, *site.engine(nodes=1000))
    assert f"the store has {deep['asked']} scores from deeper searches" in unused.stderr
    assert unused.stdout.index("store (") < unused.stdout.index("over those")


def test_advice_and_a_repertoire_on_demand(site):
    table = site.whole_table(RULE)
    line = ["advise", RULE, "c3", "c4", "keep", *SMALL]
    found, whole = run_json(*line, *site.engine()), run_json(*line, *table)

    def values(advice):
        steps = {step["step"]: step["value"] for step in advice["steps"]}
        return advice["value"], steps, [mistake["number"] for mistake in advice["mistakes"]]

    assert values(found) == values(whole) and found["unjudged"] == 0 and found["asked"] > 0
    mine = site.folder / "mine.sgf"
    assert run_json("repertoire", RULE, *SMALL, *site.engine(), "-o", mine)["variants"] > 0
    assert run_json("ability", RULE, mine, *SMALL, *table)["ready"] == {
        "first": True,
        "second": True,
    }


def test_depth_settles_less_and_writes_its_positions(site):
    whole = run_json("playable", RULE, *SMALL, *site.whole_table(RULE))["rules"][0]
    line = ["playable", RULE, *SMALL, *site.engine()]
    start = run_json(*line, "--depth", 0)
    assert settled(start) == [{"playable": None, "winner": "none", "openings": None, "depths": []}]
    assert start["asked"] < whole["variants"] / 2
    assert "no score for" in run("playable", RULE, *SMALL, "--ratings", site.store, status=2).stderr

    two = run_json(*line, "--depth", 2, "-o", site.folder / "two.txt", "--format", "pos")
    assert two["rules"][0]["depths"] == whole["depths"][:2]
    lines = (site.folder / "two.txt").read_text().splitlines()
    assert len(lines) == whole["depths"][1]["positions"] and {len(line) for line in lines} == {4}


def test_a_store_is_exported_whole(site):
    found = run_json("playable", RULE, *SMALL, *site.engine())
    text = run("export", site.store, "--format", "csv", "-o", "-").stdout
    rows = list(csv.DictReader(text.splitlines()))
    assert sorted(row["moves"] for row in rows) == sorted(site.searched())
    assert {row["effort_nodes"] for row in rows} == {"100"}
    run("export", site.store, "-o", site.folder / "all.h5")
    again = run_json("playable", RULE, *SMALL, "--ratings", site.folder / "all.h5")
    assert settled(again) == settled(found)


def test_a_store_does_not_hide_the_rule_of_its_name(site):
    run("advise", "1,3", "--engine", site.bench.engine(), "--store", "rif", cwd=site.folder)
    for source, variants in [("rif", 5), ("./rif", 2)]:
        line = ["export", source, "--sample", 5, "-o", "-"]
        assert run(*line, cwd=site.folder).stdout.count("\n") == variants


def test_a_stored_store_opens_whole(tmp_path):
    """The files under tests/stored never change."""
    store = shutil.copytree(ROOT / "tests/stored/store-1", tmp_path / "store")
    status = run_json("status", store)
    assert status["scores"] == 28 and status["searches"] == 30
    assert [effort["nodes"] for effort in status["efforts"]] == [100, 1000]
    assert run_json("playable", "1,3,5", "--ratings", store)["rules"][0]["unscored"] == 0


@pytest.mark.parametrize(
    "options, words",
    [
        (["--store", "x"], "--store needs --engine"),
        (["--nodes", 5], "needs --engine"),
        (["--time-limit", "1s"], "--time-limit needs --engine"),
        (["--engine", "true", "--depth", 9], "from 0 to 8"),
        (["--engine", "true", "--depth", 0, "-o", "x.csv"], "from 1 to 5"),
        (["--engine", "true", "--store", ROOT / "docs"], "is not a store"),
        (["--engine", "true", "--error", 5, "--doubtful", "x.h5"], "leave out --doubtful"),
        (["RIF=rule-4", "--engine", "true"], "two rules have the name"),
        (["=rif", "--engine", "true"], "has no name"),
    ],
)
def test_options_that_make_no_sense_are_refused(tmp_path, options, words):
    assert words in run("playable", "rif", *options, cwd=tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())
