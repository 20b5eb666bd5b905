"""`verify` as a job: stopped, resumed and in parts, and the record that it leaves for `status`."""

import contextlib
import json
import mmap
import os
import shutil
import signal
import subprocess

import h5py
import pytest
from harness import command, run, run_json
from runs import first_chunk, flip_bit, leftovers, segments, started

RULE = "1,3,5,7,9"
# Either result has four of verify's tasks.
LAYOUTS = {"split": ["--split", "--tasks", 4], "one file": ["--tasks", 600, "--prefix-depth", 1]}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    for layout, options in LAYOUTS.items():
        run("enumerate", RULE, "--out", folder / layout, *options)
    return folder


@pytest.fixture
def folder(originals, tmp_path):
    return shutil.copytree(originals / "split", tmp_path / "run")


def verified(folder, status=0):
    return run_json("status", folder, status=status)["verified"]


def one_task(folder, *options, status=75):
    return run_json("verify", folder, "--time-limit", 0, *options, status=status)


def flip_and_keep_time(path):
    before = path.stat()
    flip_bit(path, first_chunk(path).byte_offset + 3)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_loop_of_short_jobs_ends_and_the_next_check_starts_afresh(folder):
    assert not verified(folder)
    for done in range(1, 4):
        answer = one_task(folder)
        assert (answer["ok"], answer["tasks_checked"], answer["tasks_total"]) == (None, done, 4)
    assert not verified(folder) and "unfinished, with 3 of 4" in run("status", folder).stdout
    assert one_task(folder, status=0)["ok"] and verified(folder)
    assert "Verified: yes" in run("status", folder).stdout and leftovers(folder) == []
    assert one_task(folder)["tasks_checked"] == 1 and verified(folder / "result.h5")


@pytest.mark.parametrize("ranks", [None, 2])
def test_a_signal_stops_a_check_and_keeps_its_tasks(tmp_path, ranks):
    run("enumerate", "13,13,13,13,13", "--split", "--out", tmp_path)
    one_task(tmp_path)
    with started("verify", tmp_path, "--threads", 1, "--json", ranks=ranks) as job:
        assert "Resuming" in job.stderr.readline()
        job.send_signal(signal.SIGUSR1)
        output, errors = job.communicate(timeout=60)
    assert job.returncode == 75 and "repeat the command" in errors
    (check,) = run_json("status", tmp_path)["checks"]
    assert 0 < check["tasks_checked"] == json.loads(output)["tasks_checked"] < check["tasks_total"]


def test_only_the_last_part_speaks_for_the_result(folder):
    assert "OK" not in run("verify", folder, "--part", "0/3").stdout
    assert run_json("verify", folder, "--part", "2/3", ranks=2)["ok"] is None
    status = run_json("status", folder)
    assert not status["verified"] and status["checks"][0]["missing_parts"] == [1]
    assert run_json("verify", folder, "--part", "1/3")["ok"] and verified(folder)


def test_parts_at_the_same_time_make_one_check_each_time(folder):
    verdicts = set()
    for _ in range(3):
        jobs = [subprocess.Popen(command("verify", folder, "--part", f"{i}/4")) for i in range(4)]
        assert [job.wait(120) for job in jobs] == [0] * 4
        (check,) = run_json("status", folder)["checks"]
        verdicts.add(check["finished_ms"])
    assert len(verdicts - {None}) == 3


@pytest.mark.parametrize("layout", LAYOUTS)
def test_parts_find_a_fault_that_lies_only_where_their_shares_join(originals, tmp_path, layout):
    folder = shutil.copytree(originals / layout, tmp_path / "run")
    if layout == "split":
        with h5py.File(segments(folder)[1]) as one, h5py.File(segments(folder)[2], "r+") as other:
            other["positions/5"][0] = one["positions/5"][-1]
    else:
        with h5py.File(folder / "result.h5", "r+") as file:
            rows = file["positions/5"]
            join = 2 * 256 * rows.chunks[0]
            rows[join] = rows[join - 1]
    assert run_json("verify", folder, "--part", "1/2")["problems"] == []
    assert "does not come after" in run("verify", folder, "--part", "0/2", status=1).stdout
    assert "FAILED" in run("status", folder, status=1).stdout and not verified(folder, status=1)


def test_a_part_that_fails_is_on_record_and_fails_the_last_part(folder):
    with h5py.File(segments(folder)[0], "r+") as file:
        file["positions/5"][5] = file["positions/5"][4]
    assert "in this part" in run("verify", folder, "--part", "0/2", status=1).stdout
    assert "row 5 " in run_json("status", folder, status=1)["checks"][0]["problem"]
    verdict = run_json("verify", folder, "--part", "1/2", status=1)
    assert verdict["replaceable"] == [str(segments(folder)[0])]
    assert run_json("verify", folder, "--quick")["ok"] and not verified(folder, status=1)
    segments(folder)[0].unlink()
    run("resume", folder)
    assert not verified(folder) and run_json("verify", folder)["ok"] and verified(folder)


@pytest.mark.parametrize("change", ["copied", "replaced", "mended", "flipped"])
def test_a_record_vouches_only_for_the_files_that_were_read(folder, tmp_path, change):
    run("verify", folder)
    run("verify", folder, "--part", "0/2")
    segment = segments(folder)[0]
    if change == "copied":
        folder = shutil.copytree(folder, tmp_path / "copy")
        assert "changed, moved or copied" in run("status", folder).stdout
    elif change == "replaced":
        shutil.copy2(segment, tmp_path / "other").rename(segment)
    elif change == "mended":
        segment.unlink()
        run("resume", folder)
    else:
        flip_and_keep_time(segment)
    status = run_json("status", folder, status=int(change == "flipped"))
    assert not status["verified"] and status["checks"] == []
    assert run_json("verify", folder, "--part", "1/2")["tasks_checked"] == 2


def test_a_quick_check_counts_for_nothing_in_a_full_one(folder):
    run("verify", folder, "--quick", "--part", "0/2")
    assert run_json("verify", folder, "--part", "1/2")["ok"] is None
    assert run_json("verify", folder, "--quick", "--part", "1/2")["ok"] and not verified(folder)
    assert "Verified: no. A full check is unfinished" in run("status", folder).stdout


def test_a_damaged_record_costs_only_work(folder):
    run("verify", folder, "--part", "0/2")
    (shard,) = (folder / "jouseki-verified").iterdir()
    flip_bit(shard, shard.stat().st_size // 2)
    assert one_task(folder)["tasks_checked"] == 1 and run_json("verify", folder)["ok"]
    (verdict,) = (folder / "jouseki-verified").iterdir()
    flip_bit(verdict, 9)
    assert not verified(folder) and run_json("verify", folder)["ok"] and verified(folder)


def test_a_result_that_changes_during_its_check_gets_no_verdict(tmp_path):
    run("enumerate", "13,13,13,13,13", "--split", "--out", tmp_path)
    one_task(tmp_path)
    with started("verify", tmp_path, "--threads", 1) as job:
        assert "Resuming" in job.stderr.readline()
        flip_and_keep_time(segments(tmp_path)[0])
        output, errors = job.communicate(timeout=60)
    assert (job.returncode, output) == (1, "") and "changed while it was being checked" in errors


@contextlib.contextmanager
def decay_of(path):
    """Gives a function that flips a bit of the file, and leaves all its times as they are."""
    offset = first_chunk(path).byte_offset + 3
    with open(path, "r+b") as file, mmap.mmap(file.fileno(), 0) as data:
        data[offset] = data[offset]  # Only the first write to a page changes the times.

        def flip():
            data[offset] ^= 1

        yield flip


def test_a_failure_ends_an_earlier_pass_for_good(folder):
    with decay_of(segments(folder)[0]) as flip:
        run("verify", folder)
        flip()
        run("verify", folder, "--quick", status=1)
        flip()
        assert "checksum" in run_json("status", folder, status=1)["damaged"][0]
        assert run_json("verify", folder, "--quick")["ok"] and not verified(folder)


def test_a_check_does_not_pass_over_damage_that_another_has_found_meanwhile(tmp_path):
    run("enumerate", "13,13,13,13,13", "--split", "--out", tmp_path)
    with decay_of(segments(tmp_path)[0]) as flip:
        one_task(tmp_path)
        with started("verify", tmp_path, "--threads", 1) as job:
            assert "Resuming" in job.stderr.readline()
            job.send_signal(signal.SIGSTOP)
            flip()
            run("verify", tmp_path, "--quick", status=1)
            job.send_signal(signal.SIGCONT)
            output, errors = job.communicate(timeout=60)
    assert (job.returncode, output) == (1, "") and "verify it again" in errors


def test_without_a_record_a_whole_check_works_and_a_share_is_refused(folder, tmp_path):
    run("export", "1,3,5", "-o", folder / "some.h5")
    bare = shutil.copytree(folder, tmp_path / "bare", ignore=shutil.ignore_patterns("jouseki-*"))
    before = sorted(tmp_path.rglob("*"))
    for path in [bare, folder / "some.h5"]:
        assert run_json("verify", path)["ok"]
        for options in [["--part", "0/2"], ["--time-limit", "1h"]]:
            assert "no record" in run("verify", path, *options, status=2).stderr
    assert sorted(tmp_path.rglob("*")) == before


def test_a_read_only_folder_is_checked_whole(folder):
    run("verify", folder, "--part", "0/2")
    script = 'mount --bind -o ro "$0" "$0" && exec "$@"'
    line = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    if subprocess.run([*line, "true"]).returncode != 0:
        pytest.skip("this machine does not let us mount a file system")
    whole, part = (
        subprocess.run([*line, *command("verify", folder, *options)], capture_output=True)
        for options in ([], ["--part", "1/2"])
    )
    assert whole.stdout.startswith(b"OK") and whole.stderr == b""
    assert part.returncode == 2 and b"Read-only file system" in part.stderr


def test_the_record_is_one_of_the_runs_own_files(folder):
    run("verify", folder)
    run("export", "1,3", "-o", folder / "jouseki-verified/full.txt", status=2)
    for name in ["result.h5", "jouseki-plan.txt"]:
        (folder / name).unlink()
    run("enumerate", RULE, "--out", folder, *LAYOUTS["split"])
    assert not verified(folder)
