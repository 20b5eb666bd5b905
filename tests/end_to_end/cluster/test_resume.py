"""Stopping and resuming, parts, damaged checkpoints, and full disks."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess

import pytest
from harness import OPEN_MPI_4, PROGRAM, run, run_json
from runs import (
    ENDLESS,
    LONG,
    assert_same,
    children,
    contents,
    datasets,
    flip_bit,
    kill,
    leftovers,
    remarks,
    shards,
    small_disk,
    started,
    tasks_computed,
    wait_for,
)

RULE = "(7,7,7,7,7)-<0,2,0,0>"
VARIANTS = run_json("count", RULE)["variants"]
KINDS = {"positions": [], "counts": ["--counts-only"]}


@pytest.fixture(scope="module")
def references(tmp_path_factory):
    folder = tmp_path_factory.mktemp("references")
    for kind, options in KINDS.items():
        run("enumerate", RULE, "--out", folder / kind, *options)
    return {kind: datasets(folder / kind) for kind in KINDS}


def half_done(folder, kind="positions", rule=RULE):
    result = run_json(
        "enumerate", rule, "--out", folder, "--tasks", 8, "--part", "0/2", *KINDS[kind]
    )
    assert (result["complete"], result["tasks_done"], result["tasks_total"]) == (False, 4, 8)
    return result


@pytest.mark.parametrize("kind", KINDS)
def test_a_moved_folder_resumes_on_other_ranks_and_keeps_its_shards(references, tmp_path, kind):
    half_done(tmp_path / "old", kind)
    folder = (tmp_path / "old").rename(tmp_path / "it's 新")
    done = run("resume", folder, "--threads", 3, ranks=3)
    assert f"{kind}-000004.shard to {kind}-000007.shard." in done.stderr
    assert tasks_computed(run_json("status", folder)) == 8
    assert_same(datasets(folder), references[kind])


def test_enumerate_resumes_and_inherits_what_is_left_out(tmp_path):
    run(
        "enumerate",
        "5,5,5,5",
        "--board",
        5,
        "--out",
        tmp_path,
        "--counts-only",
        "--tasks",
        6,
        "--part",
        "0/2",
    )
    result = run_json("enumerate", "(5,5,5,5) 5-swap", "--out", tmp_path)
    assert (result["complete"], result["tasks_total"], result["board"]) == (True, 6, 5)
    groups = {name.split("/")[1] for name in datasets(tmp_path)}
    assert groups == {"counts", "point_order", "prefixes"}


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(
    "arguments",
    [
        ["rif"],
        ["7,7,7,7,7"],
        [RULE, "--board", 9],
        [RULE, "--counts-only"],
        [RULE, "--tasks", 9],
        [RULE, "--prefix-depth", 1],
    ],
)
def test_another_run_is_refused_and_nothing_changes(tmp_path, arguments, finished):
    half_done(tmp_path)
    if finished:
        run("resume", tmp_path)
    before = contents(tmp_path)
    assert "holds a run of" in run("enumerate", *arguments, "--out", tmp_path, status=2).stderr
    assert contents(tmp_path) == before


def test_resuming_a_finished_run_changes_nothing(tmp_path):
    run("enumerate", RULE, "--out", tmp_path)
    before = contents(tmp_path)
    assert run_json("resume", tmp_path, ranks=2)["variants"] == VARIANTS
    assert run_json("enumerate", RULE, "--out", tmp_path)["complete"]
    assert contents(tmp_path) == before


def test_a_damaged_result_is_not_taken_for_a_finished_run(tmp_path):
    run("enumerate", RULE, "--out", tmp_path)
    result = tmp_path / "result.h5"
    result.write_bytes(result.read_bytes()[:5000])
    assert "move the file away and resume" in run("resume", tmp_path, status=1).stderr
    result.unlink()
    assert run_json("resume", tmp_path)["complete"]


def test_a_folder_without_a_run_cannot_be_resumed(tmp_path):
    for name in ["resume", "status"]:
        assert "holds no run" in run(name, tmp_path, status=2).stderr


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("damage", ["missing", "empty", "truncated", "flipped", "foreign"])
def test_a_bad_shard_is_named_and_computed_again(references, tmp_path, kind, damage):
    half_done(tmp_path / "run", kind)
    shard = shards(tmp_path / "run", kind)[0]
    size = shard.stat().st_size
    if damage == "missing":
        shard.unlink()
    elif damage == "flipped":
        flip_bit(shard, size // 2)
    elif damage == "foreign":
        half_done(tmp_path / "other", kind, "7,7,7,7,7")
        shutil.copy(shards(tmp_path / "other", kind)[0], shard)
    else:
        shard.write_bytes(shard.read_bytes()[: size // 2 if damage == "truncated" else 0])
    status = run_json("status", tmp_path / "run", status=1)
    assert status["tasks_done"] == 3 and len(status["damaged"]) == 1
    assert shard.name in run("resume", tmp_path / "run").stderr
    assert_same(datasets(tmp_path / "run"), references[kind])


def test_a_part_of_eight_moves_writes_its_rows_with_no_counting_first(tmp_path):
    rule = "7,7,7,7,7,7,7,7"
    line = ["enumerate", rule, "--out", tmp_path, "--tasks", 1000, "--force", "--part", "700/1000"]
    assert run_json(*line)["tasks_done"] == 1
    assert [shard.name for shard in shards(tmp_path)] == ["positions-000700.shard"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_last_part_mends_another_parts_shard(references, tmp_path, kind):
    half_done(tmp_path, kind)
    shard = shards(tmp_path, kind)[1]
    flip_bit(shard, shard.stat().st_size // 2)
    assert shard.name in run("resume", tmp_path, "--part", "1/2").stderr
    assert_same(datasets(tmp_path), references[kind])


def test_a_damaged_plan_is_named_and_can_be_replaced(references, tmp_path):
    half_done(tmp_path)
    flip_bit(tmp_path / "jouseki-plan.txt", 8)
    assert "jouseki-plan.txt is damaged" in run("resume", tmp_path, status=2).stderr
    assert "jouseki-plan.txt is damaged" in run("status", tmp_path, status=1).stderr
    (tmp_path / "jouseki-plan.txt").unlink()
    done = run("enumerate", RULE, "--out", tmp_path, "--tasks", 8)
    assert "computed: positions-000004.shard" in done.stderr
    assert_same(datasets(tmp_path), references["positions"])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("parts, tasks", [(4, 20), (6, 3)])
def test_parts_share_a_folder_at_the_same_time(references, tmp_path, kind, parts, tasks):
    line = [
        PROGRAM,
        "enumerate",
        RULE,
        "--out",
        tmp_path / "run",
        "--tasks",
        str(tasks),
        *KINDS[kind],
    ]
    jobs = [subprocess.Popen([*line, "--part", f"{i}/{parts}"]) for i in range(parts)]
    assert [job.wait(120) for job in jobs] == [0] * parts
    assert_same(datasets(tmp_path / "run"), references[kind])
    assert not (tmp_path / "run/shards").exists()


def test_status_gives_partial_counts_and_the_missing_parts(tmp_path):
    for part in ["0/4", "2/4"]:
        latest = run_json("enumerate", RULE, "--out", tmp_path, "--part", part)
    status = run_json("status", tmp_path)
    assert not status["complete"] and not status["running"] and status["missing_parts"] == [1, 3]
    assert 0 < status["variants"] == latest["variants"] < VARIANTS
    assert "missing: 1, 3" in run("status", tmp_path).stdout
    run("resume", tmp_path)
    for path in [tmp_path, tmp_path / "result.h5"]:
        status = run_json("status", path)
        assert status["complete"] and status["variants"] == VARIANTS
        assert status["tasks_done"] == status["tasks_total"] == 32


def test_a_second_job_is_refused_until_the_first_is_dead(tmp_path):
    with started(
        "enumerate", *ENDLESS, "--out", tmp_path, "--tasks", 500000, "--threads", 1
    ) as job:
        wait_for(lambda: shards(tmp_path))
        status = run_json("status", tmp_path)
        assert status["running"] and status["variants"] > 0 and status["seconds_left"] > 0
        assert "another job" in run("resume", tmp_path, "--part", "1/2", status=2).stderr
        job.kill()
    run("resume", tmp_path, "--time-limit", 0, status=75)


def test_ranks_that_outlive_their_mpirun_do_not_block_a_resume(tmp_path):
    with started("enumerate", *LONG, "--out", tmp_path, "--threads", 1, ranks=2) as job:
        wait_for(lambda: shards(tmp_path))
        ranks = children(job.pid)
        job.kill()
        run("resume", tmp_path, "--time-limit", 0, status=75)
        kill(ranks)


@pytest.mark.parametrize(
    "ranks, number, status",
    [
        (None, signal.SIGUSR1, 75),
        (None, signal.SIGINT, 75),
        (None, signal.SIGTERM, 75),
        (2, signal.SIGUSR1, 75),
        (2, signal.SIGTERM, 1),
    ],
)
def test_a_signal_drops_the_unfinished_task_and_says_how_to_go_on(tmp_path, ranks, number, status):
    line = ["enumerate", *ENDLESS, "--tasks", 2, "--out", tmp_path / "a b"]
    with started(*line, ranks=ranks, grace=1) as job:
        wait_for(lambda: list(tmp_path.glob("a b/shards/counts-*")))
        job.send_signal(number)
        _, errors = job.communicate(timeout=60)
    assert job.returncode == status
    if OPEN_MPI_4 or status == 75:  # Under Open MPI 5, SIGTERM loses the message.
        assert f"jouseki resume '{tmp_path}/a b'" in errors
    assert not list(tmp_path.glob("a b/shards/*"))


def test_a_signal_to_one_rank_stops_them_all(tmp_path):
    with started("enumerate", *ENDLESS, "--tasks", 3, "--out", tmp_path, "--json", ranks=3) as job:
        wait_for(lambda: len(list(tmp_path.glob("shards/counts-*"))) == 3)
        os.kill(max(children(job.pid)), signal.SIGUSR1)
        output, _ = job.communicate(timeout=60)
    assert job.returncode == 75 and not json.loads(output)["complete"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_loop_of_jobs_with_no_time_at_all_ends(references, tmp_path, kind):
    line = ["enumerate", RULE, "--out", tmp_path, "--tasks", 5, "--time-limit", "0s", *KINDS[kind]]
    for done in range(1, 6):
        assert run_json(*line, status=75)["tasks_done"] == done
    assert run_json(*line)["complete"]
    assert_same(datasets(tmp_path), references[kind])


def test_a_job_computes_a_missing_task_before_it_reads_any_shard(tmp_path):
    half_done(tmp_path)
    for shard in shards(tmp_path):
        shard.write_bytes(b"")
    run("resume", tmp_path, "--time-limit", 0, status=75)
    written = [shard.name for shard in shards(tmp_path) if shard.stat().st_size]
    assert written == ["positions-000004.shard"] and len(shards(tmp_path)) == 5


@pytest.mark.parametrize("kind", KINDS)
def test_a_folder_that_lost_its_plan_keeps_the_tasks_of_a_job_of_another_size(tmp_path, kind):
    line = ["enumerate", "9,9,9,9,9", "--out", tmp_path, *KINDS[kind]]
    first = run_json(*line, "--part", "5/36")
    plan = tmp_path / "jouseki-plan.txt"
    text = plan.read_text()
    plan.unlink()
    status = run_json(*line, ranks=2)
    assert status["complete"] and plan.read_text() == text
    assert tasks_computed(status) == first["tasks_total"] == 256


def test_many_shards_with_a_flipped_bit_are_all_computed_again(references, tmp_path):
    run("enumerate", RULE, "--out", tmp_path, "--tasks", 20, "--part", "0/2")
    for shard in shards(tmp_path):
        flip_bit(shard, shard.stat().st_size // 2)
    assert run("resume", tmp_path).stderr.count("computed again") == 10
    assert_same(datasets(tmp_path), references["positions"])


# The result is about 700 kB. The smaller room ends among the shards, the larger in the assembly.
@pytest.mark.parametrize("room, file", [(150_000, ".shard"), (1_100_000, "result.h5")])
@pytest.mark.parametrize("ranks", [None, 3])
def test_a_full_disk_gives_one_error_and_the_run_resumes(references, tmp_path, room, file, ranks):
    with small_disk(tmp_path, 4_000_000) as disk:
        (disk / "filler").write_bytes(bytes(4_000_000 - room))
        line = ["enumerate", RULE, "--out", disk / "run", "--tasks", 4]
        assert "not enough space" in run(*line, status=2).stderr
        errors = run(*line, "--force", status=1, ranks=ranks).stderr
        assert errors.count("jouseki: ") == 1
        assert ranks or len(remarks(errors)) == 1, errors  # mpirun adds a notice of its own.
        assert re.search(rf"{file}(, /positions/\d)?: No space left on device", errors)
        assert leftovers(disk / "run") == ["jouseki-lock"] and not (disk / "run/result.h5").exists()
        (disk / "filler").unlink()
        run("resume", disk / "run")
        assert_same(datasets(disk / "run"), references["positions"])


@pytest.mark.parametrize("limit", [2_000, 60_000, 200_000])
def test_a_failed_write_gives_one_error_and_the_run_resumes(references, tmp_path, limit):
    def restrict():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    errors = run("enumerate", RULE, "--out", tmp_path, status=1, preexec_fn=restrict).stderr
    (error,) = remarks(errors)
    assert error.endswith("File too large")
    run("resume", tmp_path)
    assert_same(datasets(tmp_path), references["positions"])
