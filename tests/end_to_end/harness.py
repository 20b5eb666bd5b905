"""Runs the built program as a user would, alone or under mpirun on loopback."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JOUSEKI_BUILD", ROOT / "build"))
PROGRAM = BUILD / "jouseki"
OPEN_MPI_4 = " 4." in subprocess.check_output(["mpirun", "--version"], text=True)


def local_mpi_settings():
    """What the scripts set, as NAME=VALUE, so that mpirun stays on this machine."""
    line = ["bash", "-c", 'source "$0" && use_local_mpi && env', ROOT / "scripts/lib/mpirun.sh"]
    settings = subprocess.check_output(line, text=True, errors="replace").splitlines()
    return [setting for setting in settings if setting.startswith(("OMPI_", "HWLOC_"))]


LOCAL_MPI = ["env", *local_mpi_settings()]


def mpirun(ranks, grace=0):
    """The start of a command line that runs so many ranks on this machine.

    `grace` is the seconds between SIGTERM and SIGKILL for the ranks of a job that is ending.
    """
    return [
        *LOCAL_MPI,
        *("mpirun", "--oversubscribe", "--bind-to", "none"),
        *("--mca", "odls_base_sigkill_timeout", str(grace)),
        *("-x", "ASAN_OPTIONS=detect_leaks=0"),
        *("-np", str(ranks)),
    ]


def command(*arguments, ranks=None, grace=0):
    return [*(mpirun(ranks, grace) if ranks else []), str(PROGRAM), *map(str, arguments)]


def run(*arguments, status=0, ranks=None, **options):
    """Runs jouseki and checks its exit status, or a choice. Other options go to subprocess.run."""
    options = {"text": True, "timeout": 600, **options}
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run(command(*arguments, ranks=ranks), capture_output=True, **options)
    allowed = status if isinstance(status, tuple) else (status,)
    assert done.returncode in allowed, f"status {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)
