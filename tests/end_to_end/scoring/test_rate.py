"""`rate`, against an engine that speaks the real protocol over pipes and misbehaves on request."""

import os
import resource
import shlex
import signal
import subprocess
from contextlib import contextmanager

import h5py
import pytest
from engines import Bench, wait_until
from harness import command, run, run_json
from runs import remarks

RULE = "1,3,5,7"
SMALL = "1,3,5"


@contextmanager
def started(*arguments, ranks=None):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    line = command(*arguments, ranks=ranks)
    with subprocess.Popen(line, text=True, start_new_session=True, **pipes) as job:
        try:
            yield job
        finally:
            job.kill()


def variant(rule, row):
    return (
        run("export", rule, "--format", "csv", "-o", "-").stdout.split("\n")[1:][row].split(",")[1]
    )


@pytest.mark.parametrize("rule", [RULE, "1,3,5,5,5:0,0,2,2", "1"])
def test_scores_are_for_black_whoever_is_to_move(bench, rule):
    outcome = run_json(*bench.rate(rule))
    assert outcome["complete"]
    assert len(bench.check()) == outcome["variants"] == run_json("count", rule)["variants"]


def test_a_small_board_is_announced_to_the_engine(bench):
    run(*bench.rate("5,5,5", "--crlf"), "--board", 5)
    bench.check()


def test_a_task_may_hold_many_records(bench):
    run(*bench.rate("1,3,5,7,7"), "--tasks", 1)
    assert len(bench.check()) > 2**14


def test_playable_reads_the_ratings(bench):
    done = run(*bench.rate(RULE))
    ratings = bench.out / "ratings.csv.gz"
    assert str(ratings) in done.stdout
    [row] = run_json("playable", RULE, "--ratings", ratings)["rules"]
    assert row["even"] == sum(abs(score) <= 100 for _, score in bench.check())
    for same in (bench.out, bench.out / "result.h5"):
        assert run_json("playable", RULE, "--ratings", same)["rules"] == [row]


def test_the_command_that_playable_suggests_scores_only_what_is_missing(bench, tmp_path):
    run("rate", "1,3", "--engine", bench.engine(), "--out", "scores", cwd=tmp_path)
    playable = ["playable", "1,5", "--ratings", "scores/ratings.csv.gz"]
    advice = run(*playable, status=2, cwd=tmp_path).stderr.splitlines()
    words = shlex.split(advice[-1])[1:]
    run(*[bench.engine() if word == "ENGINE" else word for word in words], cwd=tmp_path)
    asked = [event["moves"] for event in bench.events("board")]
    assert len(asked) == len(set(asked)) == 5
    run(*playable, *advice[-2].rstrip(":").split()[-2:], cwd=tmp_path)


def test_an_engine_that_keeps_its_stones_until_start_scores_each_position_alone(bench):
    run(*bench.rate(RULE, "--keep"), "--threads", 2)
    assert len(bench.events("launch")) == 2
    bench.check()


def test_an_engine_that_is_slow_to_start_is_not_told_again_and_again(bench):
    run(*bench.rate(SMALL, "--start-delay", 0.05), "--threads", 1)
    assert len(bench.check()) <= len(bench.events("start")) < 2 * len(bench.ratings())


@pytest.mark.parametrize("game, rule", [("renju", 4), ("Standard", 1), ("freestyle", 0)])
def test_the_game_reaches_the_engine_and_stays_with_the_run(bench, game, rule):
    run(*bench.rate(RULE, "--rule", rule), "--game", game, "--part", "0/2")
    other = "standard" if game == "renju" else "renju"
    refusal = run("rate", RULE, "--out", bench.out, "--game", other, status=2).stderr
    assert f"--game {game.lower()}, not --game {other}" in refusal
    run("resume", bench.out)
    bench.check()
    with h5py.File(bench.out / "result.h5") as result:
        assert result.attrs.get("engine_game", "renju") == game.lower()


@pytest.mark.parametrize(
    "limit, nodes, turn_ms",
    [(["--nodes", "2,000"], 2000, None), (["--nodes", 5, "--turn-ms", 7], 5, 7), ([], None, 1000)],
)
def test_the_limits_reach_the_engine_and_are_recorded_with_it(bench, limit, nodes, turn_ms):
    run(*bench.rate(SMALL, limit=limit))
    told = {
        (e["info"].get("max_node"), e["info"].get("timeout_turn")) for e in bench.events("board")
    }
    assert told == {(nodes and str(nodes), turn_ms and str(turn_ms))}
    with h5py.File(bench.out / "result.h5") as result:
        assert shlex.split(result.attrs["engine"]) == shlex.split(bench.engine())
        assert result.attrs.get("engine_nodes") == nodes
        assert result.attrs.get("engine_turn_ms") == turn_ms


@pytest.mark.parametrize("ranks, threads", [(None, 1), (None, 3), (3, 2)])
def test_each_thread_keeps_one_engine_for_all_its_tasks(bench, ranks, threads):
    outcome = run_json(*bench.rate(RULE, "--delay", 0.002), "--threads", threads, ranks=ranks)
    assert outcome["tasks_total"] == 32
    assert len(bench.events("board")) == len(bench.check())
    assert len(bench.events("launch")) == len(bench.events("end")) == (ranks or 1) * threads
    for launch in bench.events("launch"):
        assert launch["descriptors"] == [0, 1, 2]
        assert "PATH" in launch["environment"]
        assert not [name for name in launch["environment"] if name.startswith(("OMPI_", "PMI"))]


def test_slower_searches_get_smaller_tasks(tmp_path):
    def tasks(nodes):
        (tmp_path / str(nodes)).mkdir()
        arguments = Bench(tmp_path / str(nodes)).rate("rule-3", limit=("--nodes", nodes))
        return run_json(*arguments, "--dry-run")["tasks_total"]

    assert tasks(1000) < tasks(100_000) * 0.1


def test_parts_add_up_and_status_follows_them(bench):
    assert not run_json(*bench.rate(RULE), "--part", "1/2")["complete"]
    status = run_json("status", bench.out)
    assert (status["tasks_done"], status["missing_parts"]) == (16, [0])
    assert status["variants"] == len(bench.events("board"))
    assert not (bench.out / "ratings.csv.gz").exists()
    assert run_json(*bench.rate(RULE), "--part", "0/2", ranks=2)["complete"]
    assert len(bench.check()) == len(bench.events("board"))


@pytest.mark.parametrize("ranks, resumed_ranks", [(None, 2), (2, None)])
def test_a_killed_run_resumes_without_repeating_finished_tasks(bench, ranks, resumed_ranks):
    gate = bench.log.with_name("gate")
    gate.touch()
    stall = ["--stubborn", "--fault", "hang", "--at", variant(RULE, 500), "--while", gate]
    arguments = bench.rate(RULE, *stall, limit=("--turn-ms", 600_000))
    with started(*arguments, "--threads", 2, ranks=ranks) as job:
        wait_until(lambda: bench.events("fault") and len(bench.shards()) >= 5)
        assert run_json("status", bench.out)["running"]
        job.kill()
        wait_until(lambda: not run_json("status", bench.out)["running"])
    wait_until(lambda: not bench.survivors())
    kept = run_json("status", bench.out)["variants"]
    asked = len(bench.events("board"))
    gate.unlink()
    assert run_json("resume", bench.out, ranks=resumed_ranks)["complete"]
    assert 0 < len(bench.events("board")) - asked == len(bench.check()) - kept


def test_engines_and_their_children_die_with_a_rank_that_is_killed(bench):
    stall = ["--stubborn", "--fault", "hang", "--at", "every move"]
    arguments = bench.rate(RULE, *stall, limit=("--turn-ms", 600_000))
    with started(*arguments, "--threads", 2, ranks=2) as job:
        wait_until(lambda: len(bench.events("fault")) == 4)
        assert len(bench.survivors()) == 8
        os.kill(bench.events("launch")[0]["parent"], signal.SIGKILL)
        assert job.wait(timeout=60) != 0
    wait_until(lambda: not bench.survivors())


def test_a_damaged_shard_is_scored_again(bench):
    run(*bench.rate(RULE), "--part", "0/2")
    data = bytearray(bench.shards()[3].read_bytes())
    data[40] ^= 1
    bench.shards()[3].write_bytes(data)
    assert "computed again" in run(*bench.rate(RULE), "--part", "1/2").stderr
    bench.check()


def test_a_time_limit_stops_with_progress_made(bench):
    arguments = [*bench.rate(RULE, "--delay", 0.002), "--threads", 1, "--time-limit", "1ms"]
    assert 0 < run_json(*arguments, status=75)["tasks_done"] < 32
    run("resume", bench.out, "--threads", 4)
    bench.check()


@pytest.mark.parametrize(
    "number, at",
    [(signal.SIGINT, "every move"), (signal.SIGTERM, "start"), (signal.SIGUSR1, "start")],
)
def test_a_signal_to_the_whole_group_ends_a_wait_and_is_no_crash(bench, number, at):
    stall = ["--stubborn", "--fault", "hang", "--at", at]
    with started(*bench.rate(RULE, *stall, limit=("--turn-ms", 600_000)), "--threads", 2) as job:
        wait_until(lambda: len(bench.events("fault")) == 2)
        os.killpg(job.pid, number)
        _, errors = job.communicate(timeout=60)
    assert job.returncode == 75
    (farewell,) = remarks(errors)
    assert "jouseki resume" in farewell
    assert len(bench.events("launch")) == 2
    wait_until(lambda: not bench.survivors())


@pytest.mark.parametrize("fault", ["hang", "crash", "no-score", "close-input"])
def test_an_engine_that_fails_once_is_restarted(bench, fault):
    once = ["--fault", fault, "--at", variant(SMALL, 9), "--times", 1]
    done = run(*bench.rate(SMALL, *once), "--threads", 1)
    assert "restarted at h8" in done.stderr
    assert len(bench.events("launch")) == 2
    bench.check()


@pytest.mark.parametrize("fault", ["drop", "drop-word"])
def test_an_engine_that_drops_a_command_after_its_move_is_not_restarted(bench, fault):
    done = run(*bench.rate(SMALL, "--keep", "--fault", fault, "--at", "every move"), "--threads", 1)
    assert len(bench.events("launch")) == 1 and remarks(done.stderr) == []
    bench.check()


def test_the_restarts_of_every_rank_reach_the_user(bench):
    arguments = bench.rate(RULE, "--delay", 0.002, "--fault", "close-input", "--at", "every move")
    errors = run(*arguments, "--sample", 40, "--tasks", 20, "--threads", 1, ranks=2).stderr
    for rank in (0, 1):
        own = [line for line in errors.splitlines() if line.startswith(f"rank {rank} on ")]
        assert len(own) == 3 and all("The engine is restarted" in line for line in own)
        assert own[-1].endswith("Further restarts are not shown.")
    bench.check()


def test_endless_talk_is_no_answer(bench):
    once = ["--fault", "babble", "--at", "every move", "--times", 1]
    assert "did not move within" in run(*bench.rate(SMALL, *once), "--threads", 1).stderr
    bench.check()


def test_a_flood_of_output_takes_no_memory(bench):
    once = ["--fault", "flood", "--at", "every move", "--times", 1]
    with started(*bench.rate(SMALL, *once, limit=("--turn-ms", 60_000)), "--threads", 1) as job:
        _, status, usage = os.wait4(job.pid, 0)
    assert status == 0
    # A child's peak starts from that of the process that launched it. The flood is 600 MB.
    assert usage.ru_maxrss < resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + 200_000
    assert len(bench.events("launch")) == 1
    bench.check()


@pytest.mark.parametrize(
    "fault, ranks, cause",
    [
        ("crash", None, "died of signal 9"),
        ("crash", 2, "died of signal 9"),
        ("exit", None, 'exited with status 1; its standard error ends with "no weights \ufffd[31m'),
        ("error", None, "ERROR not today"),
        ("no-score", None, "without printing a score"),
        ("late-score", None, "without printing a score"),
        ("illegal", None, "illegal move"),
    ],
)
def test_a_lasting_fault_is_reported_and_finished_work_is_kept(bench, fault, ranks, cause):
    gate = bench.log.with_name("gate")
    gate.touch()
    moves = variant(RULE, 500)
    lasting = ["--stubborn", "--fault", fault, "--at", moves, "--while", gate]
    errors = run(*bench.rate(RULE, *lasting), "--threads", 1, status=1, ranks=ranks).stderr
    report = errors[errors.index("jouseki: ") :]
    assert f"no score for {moves} in 3 tries" in report and cause in report
    assert "\x1b" not in errors
    assert len(bench.events("fault")) == 3
    assert bench.shards() and not [*bench.out.glob("ratings*"), *bench.out.glob("result*")]
    gate.unlink()
    run("resume", bench.out, "--threads", 1)
    bench.check()


def test_an_engine_that_refuses_the_board_is_reported(bench):
    done = run(*bench.rate(SMALL, "--fault", "error", "--at", "start"), status=1)
    assert "refused START 15" in done.stderr


@pytest.mark.parametrize(
    "line, for_black",
    [
        ("MESSAGE Speed 1M | Depth 9-12 | Eval -35 | Node 1K", -35),
        ("message depth=3, eval=+12, nodes=40", 12),
        ("MESSAGE [Eval: 0]", 0),
        ("MESSAGE Eval +M7", 29993),
        ("MESSAGE Eval -M8", -29992),
        ("MESSAGE Eval -M*", -29500),
        ("MESSAGE dep 9-20 ev -12 nd 10k tm 8", -12),
        ("MESSAGE dep 9-20 ev +v7 nd 10k", 29993),
        ("MESSAGE ev -v8", -29992),
        ("MESSAGE dep ^J-\x10 ev 31 nd 10k", 31),
        ("MESSAGE ev 4^JDEBUG ev 5^Jstatic eval 6", 4),
        ("MESSAGE multipv 1 ev 40 n 9^JMESSAGE multipv 2 ev -5^JMESSAGE multipv 3 ev -610", 40),
        ("MESSAGE multipv 1 ev 7^JMESSAGE multipv 2 ev -5^JMESSAGE multipv 1 ev 40", 40),
        ("MESSAGE (1) 40 (W 55.0, D 0.0) | V 9^JMESSAGE (2) -610 (W 4.5, D 0.0) | V 1", 40),
        ("MESSAGE (1) +M5 | 9-12 | H8^JMESSAGE (10) -3 | 9-12 | H9", 29995),
        ("MESSAGE Eval 40^JMESSAGE [Pondering] Depth 3-4 | Eval -7", 40),
        ("MESSAGE depth 1-12 ev 53.2 n 400", None),
        ("MESSAGE Eval 0.53", None),
        ("MESSAGE Eval 1,204", None),
        ("MESSAGE Eval -VAL_INF", None),
        ("MESSAGE Eval --5", None),
        ("MESSAGE Eval 99999999999", None),
        ("MESSAGE Eval", None),
        pytest.param("MESSAGE " + "x" * 4080 + " Eval 12345", None, id="cut short"),
    ],
)
def test_the_last_evaluation_is_read_exactly_or_not_at_all(bench, line, for_black):
    done = run(*bench.rate("1,3", "--say", line), status=1 if for_black is None else 0)
    if for_black is None:
        assert "no whole number or mate" in done.stderr
    else:
        assert [score for _, score in bench.ratings()] == [for_black] * 2


def test_the_command_is_split_into_words_and_no_shell_sees_it(bench, tmp_path):
    typed = r""" 'a  b' "c \"d\" \e" f\ g '' it\'s $HOME ; touch x >y `id` * """
    run("rate", "1", "--out", bench.out, "--engine", bench.engine() + typed, cwd=tmp_path)
    words = ["a  b", 'c "d" \\e', "f g", "", "it's", "$HOME", ";", "touch", "x", ">y", "`id`", "*"]
    assert bench.events("launch")[0]["argv"][2:] == words
    assert sorted(os.listdir(tmp_path)) == ["log", "run"]


@pytest.mark.parametrize("engine", ["./my engine", "'./my engine' word", "sh 'my engine'"])
def test_relative_paths_hold_when_the_run_resumes_elsewhere(bench, tmp_path, engine):
    script = tmp_path / "my engine"
    script.write_text(f"#!/bin/sh\nexec {bench.engine()}\n")
    script.chmod(0o755)
    run("rate", RULE, "--out", "run", "--engine", engine, "--part", "0/2", cwd=tmp_path)
    run("resume", bench.out, cwd="/", ranks=2)
    bench.check()


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ([RULE, "--engine", "./missing"], "cannot run ./missing: No such file"),
        ([RULE, "--engine", "./log"], "cannot run ./log: Permission denied"),
        ([RULE, "--engine", "./"], "Is a directory"),
        ([RULE, "--engine", "log"], "give its path, './log'"),
        ([RULE, "--engine", "sh 'open"], "quote is not closed"),
        ([RULE, "--engine", " "], "empty"),
        ([RULE, "--engine", "sh", "--game", "go"], "is not renju, standard or freestyle"),
        ([RULE, "--engine", "sh", "--span", 1], "the selection is empty"),
        (["free-renju", "--engine", "sh", "--after", "h8 h8"], "--after: h8 is played twice"),
        (["free-renju", "--engine", "sh", "--span", 12], "more than 100,000,000 variants"),
        ([RULE], "needs --engine"),
        ([RULE, "--engine", "sh", "--nodes", 0], "--nodes must be from 1"),
        ([RULE, "--engine", "sh", "--turn-ms", 10**12], "--turn-ms must be from 1"),
        (["free-renju", "--engine", "sh", "--nodes", 1], "--force"),
        (["rif", "--engine", "sh", "--turn-ms", 3_600_000], "lower --nodes or --turn-ms"),
    ],
)
def test_bad_input_is_refused_before_the_folder_is_made(bench, tmp_path, arguments, cause):
    assert cause in run("rate", *arguments, "--out", bench.out, status=2, cwd=tmp_path).stderr
    assert not bench.out.exists()


def test_force_starts_a_job_of_years(bench):
    arguments = bench.rate(RULE, limit=("--turn-ms", 86_400_000))
    run(*arguments, status=2)
    assert run_json(*arguments, "--force")["complete"]


def test_a_run_inherits_its_engine_and_limits_and_refuses_others(bench):
    run(*bench.rate(RULE), "--part", "0/2")
    again = ["rate", RULE, "--out", bench.out]
    for other in (["--nodes", 101], ["--turn-ms", 5], ["--engine", bench.engine("--crlf")]):
        assert f"not {shlex.join(map(str, other))};" in run(*again, *other, status=2).stderr
    assert "'rate'" in run("enumerate", RULE, "--out", bench.out, status=2).stderr
    run(*again)
    assert {event["info"]["max_node"] for event in bench.events("board")} == {"100"}
    bench.check()


def test_a_result_without_its_plan_does_not_pass_for_other_limits(bench):
    run(*bench.rate(SMALL))
    (bench.out / "jouseki-plan.txt").unlink()
    assert "already finished" in run(*bench.rate(SMALL)).stderr
    assert "not --nodes" in run(*bench.rate(SMALL, limit=("--nodes", 5)), status=2).stderr


def test_a_task_is_scored_and_assembled_in_pieces_across_endings(bench):
    run(*bench.rate("1,3,5,5,9:1,1,1"), "--tasks", 1)
    assert len(bench.check()) > 16_384


def test_a_run_that_has_lost_its_plan_keeps_its_tasks_from_any_other(bench):
    line = [*bench.rate("1,3,5,7"), "--tasks", 4]
    run(*line, "--part", "0/2")
    (bench.out / "jouseki-plan.txt").unlink()
    for other in ([*line, "--nodes", 7], ["enumerate", "1,3,5,7", "--out", bench.out]):
        assert "has no plan" in run(*other, status=2).stderr
    assert "has no plan" in run(*line, cwd=bench.out.parent, status=2).stderr
    run(*line)
    assert len(bench.check()) == len(bench.events("board")) == 998


def test_the_table_replaces_a_link_and_spares_its_target(bench, tmp_path):
    run(*bench.rate("1,3,5"), "--tasks", 2, "--part", "0/2")
    (tmp_path / "mine.txt").write_text("mine")
    (bench.out / "ratings.csv.gz").symlink_to(tmp_path / "mine.txt")
    run("resume", bench.out)
    assert len(bench.check()) == 26 and (tmp_path / "mine.txt").read_text() == "mine"
