"""Several hosts on this machine, from scripts/hosts, with MPI over TCP between them."""

import contextlib
import os
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import OPEN_MPI_4, PROGRAM, ROOT
from runs import kill, wait_for

NAMES = ["node01", "node02", "node03"]
QUIET = {"stdin": subprocess.DEVNULL, "text": True}


class Job:
    """A command in the background, whose standard error can be read as it comes."""

    def __init__(self, line, folder):
        self.log = Path(tempfile.mkstemp(dir=folder)[1])
        with self.log.open("w") as errors:
            self.process = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=errors, **QUIET)

    @property
    def errors(self):
        return self.log.read_text()

    def finish(self, status=0):
        """Returns the standard output. A status of None is any but 0."""
        output, _ = self.process.communicate(timeout=180)
        found = self.process.returncode
        assert found != 0 if status is None else found == status, f"{found}\n{output}{self.errors}"
        return output


class Hosts:
    def __init__(self, state):
        self.state = state
        self.script = ["env", f"STATE={state}/hosts", f"NS=jk{os.getpid()}", ROOT / "scripts/hosts"]
        self.host_file = state / "hosts/hosts"
        self.jobs = []

    def call(self, *words):
        return subprocess.check_output([*self.script, *map(str, words)], **QUIET)

    def start(self, host, *words):
        line = [*self.script, "on", host, "env", "ASAN_OPTIONS=detect_leaks=0", *map(str, words)]
        self.jobs.append(Job(line, self.state))
        return self.jobs[-1]

    def alone(self, host, *arguments):
        return self.start(host, PROGRAM, *arguments)

    def mpirun(self, *arguments, impatient=None):
        """One rank on each host. The first is on node01, with mpirun.

        The host named by `impatient` soon gives up looking for the leader's files. The other
        hosts then have an hour's patience, so that the leader takes no slow rank for silent.
        """
        launcher = ["mpirun", "--hostfile", self.host_file, "--map-by", "ppr:1:node"]
        launcher += ["--bind-to", "none", "-x", "ASAN_OPTIONS"]
        if impatient:
            choose = f'[ "$(uname -n)" = {impatient} ] && patience=1s || patience=1h'
            launcher += ["sh", "-c", choose + '; exec "$0" "$@" --patience $patience']
        return self.start("node01", *launcher, PROGRAM, *arguments, "--threads", 1)

    def template(self, *words):
        """The same from jobs/mpirun.sh, with the program on the first host's PATH alone."""
        path = f"PATH={PROGRAM.parent}:{os.environ['PATH']}"
        script = ROOT / "jobs/mpirun.sh"
        return self.start("node01", path, script, self.host_file, *words, "--threads", 1)

    def pids(self, host, *name):
        return [int(pid) for pid in self.call("pids", host, *name).split()]

    def signal(self, host, name, number):
        (pid,) = self.pids(host, name)
        os.kill(pid, number)

    def crash(self, host):
        """Kills the host's processes, but for the one that keeps its name and mounts."""
        kill(set(self.pids(host)) - set(self.pids(host, "sleep")))

    def mount_scratch(self, host, folder):
        self.call("on", host, "mount", "-t", "tmpfs", "none", folder)

    def mount_with_caches(self, source, folder):
        """As NFS with `nolock`: each host has its own locks, and caches failed look-ups too."""
        caches = "attr_timeout=30,entry_timeout=30,negative_timeout=5"
        for host in NAMES:
            mount = self.start(host, "bindfs", "-f", "-o", caches, source, folder)
            is_mounted = [*self.script, "on", host, "mountpoint", "-q", folder]
            wait_for(lambda: mount.process.poll() is not None or subprocess.call(is_mounted) == 0)
            if mount.process.poll() is not None:
                pytest.skip("this machine does not let us mount with FUSE: " + mount.errors.strip())


@contextlib.contextmanager
def three_hosts(state):
    if not OPEN_MPI_4:
        pytest.skip("this machine lacks Open MPI 4, whose settings scripts/hosts has")
    hosts = Hosts(state)
    try:
        made = subprocess.run([*hosts.script, "up", str(len(NAMES))], capture_output=True, **QUIET)
        if made.returncode != 0:
            pytest.skip(
                "this machine does not let us make network namespaces: " + made.stderr.strip()
            )
        yield hosts
    finally:
        subprocess.run([*hosts.script, "down"], capture_output=True, **QUIET)
        for job in hosts.jobs:
            job.process.send_signal(signal.SIGKILL)
            job.process.wait()
