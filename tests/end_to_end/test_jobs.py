"""The job templates, run as Slurm would run them. scripts/test-slurm tries a real Slurm."""

import os
import shlex
import subprocess
import sys

import h5py
import pytest
from harness import LOCAL_MPI, PROGRAM, ROOT, run_json

RULE = "1,3,5,7"
ENGINE = shlex.join([sys.executable, "-BS", str(ROOT / "tests/end_to_end/toy_engine.py")])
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
