"""The job templates, run as Slurm would run them. scripts/test-slurm tries a real Slurm."""

import json
import os
import re
import shlex
import subprocess
import sys

import h5py
import pytest
from harness import LOCAL_MPI, PROGRAM, ROOT, run_json

RULE = "1,3,5,7"
ENGINE = shlex.join([sys.executable, "-BS", str(ROOT / "tests/end_to_end/toy_engine.py")])
NO_ANSWER = "The warning got no answer"
TEMPLATES = {
    "mpirun.sh": [(["hosts"], {})],
    "slurm-requeue.sbatch": [([], {})],
    "slurm-array.sbatch": [
        ([], {"SLURM_ARRAY_TASK_ID": part, "SLURM_ARRAY_TASK_COUNT": "2"}) for part in "10"
    ],
}


def submit(template, words, folder, settings):
    subprocess.run(
        [*LOCAL_MPI, ROOT / "jobs" / template, *words],
        env={**os.environ, "JOUSEKI": str(PROGRAM), "ASAN_OPTIONS": "detect_leaks=0", **settings},
        cwd=folder,
        stdin=subprocess.DEVNULL,
        check=True,
    )


@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_runs_either_command_with_the_users_threads(template, rated, tmp_path):
    (tmp_path / "hosts").write_text("localhost\n")
    options = ["--threads", "1", *(["--engine", ENGINE, "--nodes", "100"] if rated else [])]
    for words, settings in TEMPLATES[template]:
        words = [*words, RULE, "my run", *options]
        submit(template, words, tmp_path, {"SLURM_CPUS_PER_TASK": "3", **settings})

    assert run_json("verify", tmp_path / "my run")["variants"] == 998
    assert run_json("status", tmp_path / "my run")["threads"] == 1
    with h5py.File(tmp_path / "my run/result.h5") as result:
        assert ("scores" in result) == rated


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_solves_rules_with_an_engine(template, tmp_path):
    (tmp_path / "hosts").write_text("localhost\n")
    rules = ["1,3,5", "two=1,3", "3"]
    for words, settings in TEMPLATES[template]:
        words = [*words, "playable", "my store", *rules, "--engine", ENGINE, "--nodes", "100"]
        submit(template, words, tmp_path, {"SLURM_CPUS_PER_TASK": "1", **settings})

    solved = run_json("playable", *rules, "--ratings", tmp_path / "my store")["rules"]
    assert [rule["unscored"] for rule in solved] == [0, 0, 0]


class Site:
    """A folder in which the templates run with stand-ins for the programs that they call."""

    def __init__(self, folder):
        self.folder = folder
        self.bin = folder / "bin"
        self.runs = folder / "runs"
        self.bin.mkdir()
        (folder / "hosts").write_text("localhost\n")
        self.stand_in("scontrol")
        self.stand_in("mpirun")
        self.stand_in("jouseki", "cat status.json")

    def stand_in(self, name, body=""):
        """Makes a program that records its arguments, then runs the shell code in `body`."""
        (self.bin / name).write_text(f'#!/bin/bash\necho "$*" >>"$0.calls"\n{body}\n')
        (self.bin / name).chmod(0o755)

    def calls(self, name):
        record = self.bin / f"{name}.calls"
        return record.read_text().splitlines() if record.exists() else []

    def run(self, template, *words, status=0, **settings):
        done = subprocess.run(
            [ROOT / "jobs" / template, *words],
            env={"PATH": f"{self.bin}:{os.environ['PATH']}", "SLURM_JOB_ID": "7", **settings},
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def job(self, launcher, status, **settings):
        """Runs the requeueing job once, with the shell code in `launcher` as its mpirun."""
        self.stand_in("mpirun", launcher)
        return self.run("slurm-requeue.sbatch", RULE, "runs/my run/", status=status, **settings)

    def element(self, array, element, status=0, **settings):
        slurm = {"ID": element, "COUNT": len(array), "MIN": min(array), "MAX": max(array)}
        settings.update({f"SLURM_ARRAY_TASK_{key}": str(value) for key, value in slurm.items()})
        return self.run("slurm-array.sbatch", RULE, "run", status=status, **settings)


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def leaves(**status):
    """Shell code after which the stand-in for `jouseki status` gives these keys."""
    return f"echo '{json.dumps(status, separators=(',', ':'))}' >status.json"


def answers_the_warning(code):
    """An mpirun that has its job warned, and then runs `code`."""
    return f"trap {shlex.quote(code)} USR1; kill -USR1 $PPID; while sleep 0.02; do :; done"


def test_a_job_that_never_starts_gives_up_and_leaves_nothing(site):
    for _ in range(2):
        site.job("exit 75", 75)
        assert not (site.runs / "my run").exists()
    reason = site.job("exit 75", 1).stderr

    assert all(words in reason for words in ("3 jobs", "--time", "--tasks", "--split"))
    assert site.calls("scontrol") == ["requeue 7"] * 2
    assert list(site.runs.iterdir()) == []


@pytest.mark.parametrize(
    "gain", [{"tasks_done": 10}, {"tasks_done": 9, "tasks_checked": 1}], ids=str
)
def test_a_gain_starts_the_count_again(site, gain):
    site.job(f"{leaves(tasks_done=9)}; exit 75", 75, MAX_STALLS="2")
    site.job("exit 75", 75, MAX_STALLS="2")
    site.job(f"{leaves(**gain)}; exit 75", 75, MAX_STALLS="2")
    site.job(f"{leaves(**gain, tasks_total=99)}; exit 75", 75, MAX_STALLS="2")
    site.job("exit 75", 1, MAX_STALLS="2")


def test_each_job_has_its_own_count(site):
    site.job("exit 75", 75, MAX_STALLS="2")
    site.job("exit 75", 75, MAX_STALLS="2", SLURM_JOB_ID="8")
    site.job("exit 75", 1, MAX_STALLS="2")


def test_the_real_programs_status_shows_a_gain(site):
    start = f'"$JOUSEKI" enumerate {RULE} --out "runs/my run" --tasks 4 --part 0/2; exit 75'
    settings = {"JOUSEKI": str(PROGRAM), "MAX_STALLS": "1"}
    site.job(start, 75, **settings)
    site.job(start, 1, **settings)


@pytest.mark.parametrize("status", [0, 1, 2, 139])
def test_a_job_that_ends_for_good_keeps_its_status_and_leaves_nothing(site, status):
    site.job("exit 75", 75)
    site.job(f"exit {status}", status)
    assert site.calls("scontrol") == ["requeue 7"]
    assert list(site.runs.iterdir()) == []


@pytest.mark.parametrize(
    "launcher, status",
    [
        (answers_the_warning("sleep 0.2; exit 75"), 75),
        (answers_the_warning("exit 1"), 1),
        (answers_the_warning(f"{leaves(complete=True)}; exit 0"), 0),
        (answers_the_warning("exit 0"), 75),
        ("kill -USR1 $PPID; exec sleep 600", 75),
        ("exit 205", 75),
    ],
    ids=["stops", "fails", "finishes", "does nothing", "dies of the warning", "loses a node"],
)
def test_a_job_is_requeued_if_it_was_only_interrupted(site, launcher, status):
    assert NO_ANSWER not in site.job(launcher, status).stderr
    assert site.calls("scontrol") == (["requeue 7"] if status == 75 else [])


def test_a_warning_before_the_launch_is_not_lost(site):
    site.stand_in("jouseki", 'kill -USR1 "$(<job.pid)"')
    site.stand_in("mpirun", "exec sleep 600")
    script = ROOT / "jobs/slurm-requeue.sbatch"
    site.stand_in("job", f'echo $$ >job.pid; exec "{script}" "$@"')
    site.run(site.bin / "job", RULE, "run", status=75, GRACE="1")
    assert site.calls("scontrol") == ["requeue 7"]


def test_a_launcher_that_ignores_the_warning_is_killed(site):
    done = site.job("trap '' USR1; kill -USR1 $PPID; exec sleep 600", 75, GRACE="1")
    assert f"{NO_ANSWER} in 1 s" in done.stderr
    assert site.calls("scontrol") == ["requeue 7"]


@pytest.mark.parametrize("complete, status", [(True, 0), (False, 75)])
def test_a_launcher_that_outlives_its_job_is_killed(site, complete, status):
    last_words = f"echo 'so the job now aborts with status {status}.' >&2"
    launcher = f"trap '' USR1; {leaves(complete=complete)}; {last_words}; exec sleep 600"
    assert "now aborts" in site.job(launcher, status, GRACE="1").stderr
    assert len(site.calls("scontrol")) == (0 if complete else 1)


def test_a_refused_requeue_is_a_failure_that_leaves_nothing(site):
    site.stand_in("scontrol", "exit 1")
    assert "Submit it again" in site.job("exit 75", 1).stderr
    assert list(site.runs.iterdir()) == []


def test_a_job_that_cannot_keep_its_count_is_not_requeued(site):
    site.runs.write_text("not a folder")
    assert "cannot write" in site.job("exit 75", 1).stderr
    assert site.calls("scontrol") == []


@pytest.mark.parametrize("job", [["mpirun.sh", "hosts"], ["slurm-requeue.sbatch"]], ids=str)
@pytest.mark.parametrize("name, expected", [("time", "60 5 3"), ("probes", "10 5 60")])
def test_the_keepalive_is_short_except_as_the_user_has_set_it(site, job, name, expected):
    site.stand_in("mpirun", "echo $(printenv OMPI_MCA_oob_tcp_keepalive_{time,intvl,probes})")
    done = site.run(*job, RULE, "run", **{f"OMPI_MCA_oob_tcp_keepalive_{name}": "60"})
    assert done.stdout.strip() == expected


@pytest.mark.parametrize("settings", [{}, {"JOUSEKI": "bin/jouseki"}], ids=str)
def test_mpirun_gets_the_programs_full_path(site, settings):
    site.run("mpirun.sh", "hosts", RULE, "run", **settings)
    (line,) = site.calls("mpirun")
    assert line.endswith(f" {site.bin}/jouseki enumerate {RULE} --out run")
    assert re.findall(r"-x (\S+)", line) == ["PATH"]


def test_mpirun_gets_the_users_settings(site):
    settings = {"RANKS_PER_NODE": "4", "JOUSEKI_ISA": "portable", "LD_LIBRARY_PATH": "lib"}
    site.run("mpirun.sh", "hosts", "verify", "run", "--quick", **settings)
    (line,) = site.calls("mpirun")
    assert line.endswith("/jouseki verify run --quick")
    assert "ppr:4:node" in line
    assert all(f"-x {name} " in line for name in ("PATH", "LD_LIBRARY_PATH", "JOUSEKI_ISA"))


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_verifies_a_real_run(template, tmp_path):
    (tmp_path / "hosts").write_text("localhost slots=9\n")
    run_json("enumerate", RULE, "--out", tmp_path / "my run", "--split", "--tasks", 6)
    for words, settings in TEMPLATES[template]:
        assert not run_json("status", tmp_path / "my run")["verified"]
        words = [*words, "verify", "my run"]
        submit(template, words, tmp_path, {"SLURM_CPUS_PER_TASK": "9", **settings})
    assert run_json("status", tmp_path / "my run")["verified"]


@pytest.mark.parametrize(
    "words, ranks",
    [
        ([RULE, "run"], 32),
        ([RULE, "run", "--counts-only"], 2),
        ([RULE, "run", "--by", "gap"], 2),
        ([RULE, "run", "--by=gap"], 2),
        ([RULE, "run", "--engine", "rapfi"], 8),
        (["verify", "run"], 8),
        (["playable", "store", RULE, "--engine", "rapfi"], 1),
        ([RULE, "run", "--threads", "64"], 1),
    ],
    ids=str,
)
def test_each_template_divides_a_nodes_cores_to_suit_the_work(site, words, ranks):
    (site.folder / "hosts").write_text("# slots=1\nnode01 slots=96\nnode02 slots=64\n")
    site.stand_in("jouseki")
    slurm = {"SLURM_ARRAY_TASK_ID": "0", "SLURM_ARRAY_TASK_COUNT": "3", "SLURM_CPUS_PER_TASK": "64"}
    rest = " ".join(["", f"--threads {64 // ranks}", *words[3 if words[0] == "playable" else 2 :]])

    site.run("slurm-array.sbatch", *words, **slurm)
    parts = site.calls("jouseki")
    assert len(parts) == ranks and all(line.endswith(rest) for line in parts)
    if words[0] != "playable":
        shares = {line.split("--part ")[1].split()[0] for line in parts}
        assert shares == {f"{i}/{3 * ranks}" for i in range(ranks)}

    site.run("mpirun.sh", "hosts", *words)
    site.run("slurm-requeue.sbatch", *words, **slurm)
    by_hosts, by_slurm = site.calls("mpirun")
    assert f"ppr:{ranks}:node" in by_hosts
    assert re.findall(r"ppr:(\d+)", by_slurm) == ([str(ranks)] if ranks > 1 else [])
    assert f"--threads {64 // ranks}" in by_slurm


@pytest.mark.parametrize("other, status", [(0, 75), (1, 1)])
def test_an_element_passes_a_stop_on_to_its_parts_and_gives_their_worst_status(site, other, status):
    waits = answers_the_warning("sleep 0.1; exit 75").replace(
        "kill", "until [[ -e ready ]]; do sleep 0.01; done; kill"
    )
    site.stand_in(
        "jouseki", f'if [[ $* == *1/2* ]]; then trap "" USR1; >ready; exit {other}; fi; {waits}'
    )
    site.element([0], 0, status=status, SLURM_CPUS_PER_TASK="4")


@pytest.mark.parametrize("finished_ms, sound, status", [(1, 0, 75), (2, 0, 0), (2, 1, 1)])
def test_a_check_that_loses_a_node_is_over_only_if_it_has_a_new_verdict(
    site, finished_ms, sound, status
):
    (site.folder / "status.json").write_text('{"complete":true,"finished_ms":1}')
    site.stand_in("jouseki", f"cat status.json; exit {sound}")
    site.stand_in("mpirun", f"{leaves(complete=True, finished_ms=finished_ms)}; exit 205")
    site.run("slurm-requeue.sbatch", "verify", "run", status=status)


@pytest.mark.parametrize(
    "job, name, value",
    [
        (["mpirun.sh", "hosts"], "JOUSEKI", "no-such-program"),
        (["mpirun.sh", "hosts"], "JOUSEKI", "bin/no-such-program"),
        (["mpirun.sh", "hosts"], "RANKS_PER_NODE", "0"),
        (["slurm-requeue.sbatch"], "MAX_STALLS", "many"),
        (["slurm-requeue.sbatch"], "GRACE", "0"),
    ],
)
def test_a_bad_setting_is_named_before_anything_starts(site, job, name, value):
    assert name in site.run(*job, RULE, "run", status=2, **{name: value}).stderr
    assert site.calls("mpirun") == []


def test_a_missing_host_file_is_named(site):
    assert "no-hosts" in site.run("mpirun.sh", "no-hosts", RULE, "run", status=2).stderr


@pytest.mark.parametrize(
    "array, settings, parts",
    [
        ([0, 1, 2], {}, "0/3 1/3 2/3"),
        ([1, 2, 3], {}, "0/3 1/3 2/3"),
        ([1], {}, "0/1"),
        ([1, 2, 3], {"PARTS": "3"}, "0/3 1/3 2/3"),
        ([3, 7], {"PARTS": "16"}, "3/16 7/16"),
        ([1, 2], {"PARTS": "16"}, "1/16 2/16"),
        ([1, 16], {"PARTS": "16", "FIRST": "1"}, "0/16 15/16"),
    ],
    ids=str,
)
def test_each_element_of_an_array_does_its_part(site, array, settings, parts):
    site.stand_in("jouseki")
    for element in array:
        site.element(array, element, **settings)
    assert [line.split("--part ")[1] for line in site.calls("jouseki")] == parts.split()


@pytest.mark.parametrize(
    "array, settings",
    [
        ([0, 2, 4], {}),
        ([1, 2, 4], {}),
        ([2, 3, 4], {}),
        ([3], {}),
        ([3, 16], {"PARTS": "16"}),
        ([0, 3], {"PARTS": "16", "FIRST": "1"}),
        ([2, 3], {"PARTS": "16", "FIRST": "2"}),
        ([0, 1], {"PARTS": "two"}),
    ],
    ids=str,
)
def test_every_element_of_an_unclear_array_is_refused(site, array, settings):
    for element in array:
        reason = site.element(array, element, status=2, **settings).stderr
        assert "PARTS" in reason or "FIRST" in reason
    assert site.calls("jouseki") == []
