"""Jobs on three hosts that fail as real ones do. Each ends in the right rows, or in a refusal."""

import contextlib
import json
import os
import shutil
import signal

import pytest
from harness import run, run_json
from hosts import NAMES, three_hosts
from runs import (
    ENDLESS,
    SEVEN,
    contents,
    first_chunk,
    flip_bit,
    leftovers,
    pid_of_rank,
    segments,
    shards,
    wait_for,
)

# Work in tasks of milliseconds.
RULE = "13,13,13,13,13"
SPLIT = (RULE, "--split", "--tasks", 150)
SMALL = "9,9,9,9"
HASTY = ("--patience", "2s")


@pytest.fixture
def hosts(tmp_path_factory):
    with three_hosts(tmp_path_factory.mktemp("state")) as made:
        yield made


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    run("enumerate", *SPLIT, "--out", folder)
    assert run_json("verify", folder)["ok"]
    return folder


@pytest.fixture
def cached(hosts, tmp_path):
    """A folder as the hosts see it, each through a mount of its own, and as it really is."""
    seen, real = tmp_path / "mount", tmp_path / "server"
    seen.mkdir(), real.mkdir()
    hosts.mount_with_caches(real, seen)
    return seen / "run", real / "run"


def assert_same_result(folder, reference):
    assert sorted(os.listdir(folder / "segments")) == sorted(os.listdir(reference / "segments"))
    for path in [reference / "result.h5", *segments(reference)]:
        assert (folder / path.relative_to(reference)).read_bytes() == path.read_bytes(), path


@contextlib.contextmanager
def midway(job, folder):
    """Holds the leader once some tasks are done, so that the job cannot end before its fault."""
    wait_for(lambda: len(segments(folder) + shards(folder)) >= 6)
    leader = pid_of_rank(job.process.pid, 0)
    os.kill(leader, signal.SIGSTOP)
    yield
    with contextlib.suppress(ProcessLookupError):
        os.kill(leader, signal.SIGCONT)


def test_the_template_finds_the_program_and_the_log_has_each_hosts_share(
    hosts, reference, tmp_path
):
    hosts.template(RULE, tmp_path, *SPLIT[1:]).finish()
    assert_same_result(tmp_path, reference)
    (job,) = run_json("status", tmp_path)["jobs"]
    assert [rank["host"] for rank in job["ranks"]] == NAMES
    assert sum(rank["tasks"] for rank in job["ranks"]) == 150
    assert all(0 < rank["busy_seconds"] < job["seconds"] for rank in job["ranks"])
    assert "OK" in hosts.template("verify", tmp_path, "--quick").finish()


def test_a_killed_host_ends_the_job_and_the_next_finishes_the_run(hosts, reference, tmp_path):
    job = hosts.mpirun("enumerate", *SPLIT, "--out", tmp_path)
    with midway(job, tmp_path):
        hosts.crash("node03")
    job.finish(status=None)
    hosts.mpirun("resume", tmp_path).finish()
    assert_same_result(tmp_path, reference)


def test_the_job_finishes_without_a_stopped_rank(hosts, reference, tmp_path):
    job = hosts.mpirun("enumerate", *SPLIT, "--out", tmp_path, *HASTY, "--json")
    with midway(job, tmp_path):
        hosts.signal("node02", "jouseki", signal.SIGSTOP)
    assert json.loads(job.finish())["complete"]
    assert "rank 1 on node02 has not answered" in job.errors
    assert_same_result(tmp_path, reference)


def test_the_template_ends_with_its_job_across_a_cut_link(hosts, reference, tmp_path):
    job = hosts.template(RULE, tmp_path, *SPLIT[1:], *HASTY)
    with midway(job, tmp_path):
        hosts.call("cut", "node03")
    job.finish()
    assert "rank 2 on node03 has not answered" in job.errors
    assert_same_result(tmp_path, reference)


def test_the_template_stops_across_a_cut_link(hosts, tmp_path):
    job = hosts.template(SEVEN[0], tmp_path, *SEVEN[1:])
    with midway(job, tmp_path):
        hosts.call("cut", "node03")
    job.process.send_signal(signal.SIGUSR1)
    job.finish(status=75)
    assert "rank 2 on node03 has not answered" in job.errors and "To go on" in job.errors


def test_a_host_with_segments_of_its_own_is_refused(hosts, tmp_path):
    (tmp_path / "segments").mkdir()
    hosts.mount_scratch("node03", tmp_path / "segments")
    job = hosts.mpirun("enumerate", SMALL, "--split", "--out", tmp_path, impatient="node03")
    job.finish(status=2)
    assert "rank 2 on node03: it does not see the same" in job.errors


def test_a_host_with_another_folder_is_refused_and_keeps_its_own_run(hosts, tmp_path):
    hosts.mount_scratch("node02", tmp_path)
    other = ["enumerate", "7,7,7,7", "--out", tmp_path / "run", "--tasks", 8, "--part", "0/2"]
    hosts.alone("node02", *other).finish()
    scratch = f"/proc/{hosts.pids('node02', 'sleep')[0]}/root{tmp_path}"
    before = contents(scratch)
    job = hosts.mpirun("enumerate", SMALL, "--out", tmp_path / "run", impatient="node02")
    job.finish(status=2)
    assert "rank 1 on node02: it does not see the same" in job.errors
    assert contents(scratch) == before and len(before) > 4
    assert not shards(tmp_path / "run")


@pytest.mark.parametrize("writable", [True, False])
def test_a_good_copy_on_another_host_cannot_vouch_for_a_damaged_file(hosts, tmp_path, writable):
    folder = tmp_path / "run"
    run("enumerate", SMALL, "--out", folder)
    if not writable:
        hosts.call("on", "node01", "mount", "--bind", "-o", "ro", folder, folder)
    assert "OK" in hosts.mpirun("verify", folder).finish()

    hosts.mount_scratch("node03", folder)
    shutil.copy2(folder / "result.h5", f"/proc/{hosts.pids('node03', 'sleep')[0]}/root{folder}")
    times = (folder / "result.h5").stat()
    flip_bit(folder / "result.h5", first_chunk(folder / "result.h5").byte_offset)
    os.utime(folder / "result.h5", ns=(times.st_atime_ns, times.st_mtime_ns))
    job = hosts.mpirun("verify", folder, impatient="node03")
    assert job.finish(status=2) == ""
    assert "rank 2 on node03: it does not see the same" in job.errors


@pytest.mark.parametrize("options", [[], ["--split"]])
def test_hosts_that_have_cached_a_failed_look_up_still_take_part(hosts, cached, options):
    seen, real = cached
    hosts.alone("node02", "status", seen).finish(status=2)
    job = hosts.mpirun("enumerate", "9,9,9,9,9", "--out", seen, *options, "--json")
    assert all(rank["tasks"] > 0 for rank in json.loads(job.finish())["jobs"][0]["ranks"])
    assert "OK" in hosts.mpirun("verify", seen).finish()
    assert run_json("verify", real)["ok"] and leftovers(real) == []


def test_a_segment_that_another_host_has_mended_is_not_taken_for_missing(hosts, cached):
    seen, real = cached
    run("enumerate", SMALL, "--split", "--out", real)
    segments(real)[3].unlink()
    assert "is missing" in hosts.alone("node01", "verify", seen).finish(status=1)
    hosts.alone("node02", "resume", seen).finish()
    assert "OK" in hosts.alone("node01", "verify", seen).finish()


def test_a_job_is_noticed_from_a_host_that_does_not_see_its_locks(hosts, cached):
    seen, real = cached
    first = hosts.alone(
        "node01", "enumerate", *ENDLESS, "--tasks", 2, "--out", seen, "--threads", 1
    )
    wait_for(lambda: list(real.glob("shards/counts-*")))
    drafts = list(real.glob("shards/counts-*"))
    assert json.loads(hosts.alone("node02", "status", seen, "--json").finish())["running"]
    second = hosts.alone("node02", "resume", seen)
    second.finish(status=2)
    assert "another job, on node01," in second.errors
    assert list(real.glob("shards/counts-*")) == drafts

    hosts.signal("node01", "jouseki", signal.SIGUSR1)
    first.finish(status=75)
    assert not json.loads(hosts.alone("node02", "status", seen, "--json").finish())["running"]


def test_parts_on_hosts_with_their_own_locks_make_one_result(hosts, cached):
    seen, real = cached
    line = ["enumerate", "9,9,9,9,9", "--out", seen, "--threads", 1, "--part"]
    for job in [hosts.alone(host, *line, f"{i}/3") for i, host in enumerate(NAMES)]:
        job.finish()
    assert run_json("verify", real)["ok"] and not (real / "shards").exists()


def test_parts_on_hosts_with_their_own_caches_make_one_check(hosts, cached):
    seen, real = cached
    run("enumerate", SMALL, "--split", "--out", real)
    for i, host in enumerate(NAMES):
        answer = hosts.alone(host, "verify", seen, "--part", f"{i}/3").finish()
    assert answer.startswith("OK")
