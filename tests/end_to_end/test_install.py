"""The installed program, library and man page, and the Debian package."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from board.server import Server
from harness import BUILD, ROOT, mpirun, run, run_json

SETTINGS = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M))
release_only = pytest.mark.skipif(
    SETTINGS["CMAKE_BUILD_TYPE"] != "Release", reason="only release builds are shipped"
)


def call(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def check_main_job(prefix, folder, under=()):
    program = prefix / "bin/jouseki"
    call(*under, *mpirun(2), program, "enumerate", "rule-4", "--out", "run", cwd=folder)
    checked = json.loads(call(*under, program, "verify", "run", "--json", cwd=folder))
    assert checked["ok"] and checked["variants"] == 65104


def check_board(prefix, folder, under=()):
    words = [*under, prefix / "bin/jouseki", "explore", "rif", "--no-open", "--json", "--port", "0"]
    with Server(words, cwd=folder) as server:
        assert "jouseki/explorer/main.js" in server.fetch(server.url).read().decode()
        assert server.get("view", steps="h8 h9 i9")["points"] == [204, 204]


def without_the_checkout():
    """The start of a command line that sees neither the source nor the build."""
    hide = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
    hidden = ["unshare", "--map-root-user", "--mount", "sh", "-c", hide, "sh", BUILD, ROOT]
    if subprocess.run([*hidden, "true"], capture_output=True).returncode != 0:
        pytest.skip("this machine does not let us mount a file system")
    assert call(*hidden, "ls", "-A", ROOT) == ""
    return hidden


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that has been moved, as one copied to a cluster would be."""
    folder = tmp_path_factory.mktemp("install")
    call("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


def test_the_installation_does_not_refer_to_the_checkout(prefix):
    texts = [file.read_text() for file in prefix.rglob("*.cmake")]
    links = call("readelf", "--dynamic", prefix / "bin/jouseki")
    assert "${_IMPORT_PREFIX}/" in "".join(texts) and "(NEEDED)" in links
    for text in [*texts, links]:
        assert f"{ROOT}/" not in text and f"{BUILD}/" not in text


def test_the_installation_works_with_the_checkout_gone(prefix, tmp_path):
    check_main_job(prefix, tmp_path, under=without_the_checkout())
    check_board(prefix, tmp_path, under=without_the_checkout())


def test_the_job_templates_are_installed(prefix):
    installed = os.listdir(prefix / "share/jouseki/jobs")
    assert installed and sorted(installed) == sorted(os.listdir(ROOT / "jobs"))


def test_the_documented_programs_build_against_the_package(prefix, tmp_path):
    page = (ROOT / "docs/install.md").read_text()
    (visit, share), (project,), (visited, shared) = (
        re.findall(rf"```{kind}\n(.*?)```", page, re.S) for kind in ["cpp", "cmake", "text"]
    )
    (tmp_path / "visit.cpp").write_text(visit)
    (tmp_path / "share.cpp").write_text(share)
    # A third program uses every header, and the part of the library that needs HDF5.
    headers = sorted(os.listdir(ROOT / "include/jouseki"))
    (tmp_path / "read.cpp").write_text(
        "".join(f"#include <jouseki/{header}>\n" for header in headers)
        + """int main(int, char** argv) {
               const jouseki::Result result(argv[1]);
               return result.positions(3, 0, 26).size() != count_variants(result.rule());
             }"""
    )
    (tmp_path / "CMakeLists.txt").write_text(
        project
        + "".join(
            f"add_executable({name} {name}.cpp)\ntarget_link_libraries({name} jouseki::jouseki)\n"
            for name in ["share", "read"]
        )
    )
    call("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    call("cmake", "--build", "build", cwd=tmp_path)
    assert call(tmp_path / "build/visit") == visited
    whole, inner = (run_json("count", rule)["variants"] for rule in ["15,15,15", "13,13,13"])
    assert call(tmp_path / "build/share") == shared == f"{whole - inner}\n"
    run("enumerate", "1,3,5", "--out", tmp_path / "run")
    run("enumerate", "1,3,5", "--out", tmp_path / "split", "--split", "--tasks", 3)
    for folder in ["run", "split"]:
        call(tmp_path / "build/read", tmp_path / folder)


@pytest.mark.parametrize("version, found", [("1.6", True), ("2", True), ("99", False)])
def test_a_project_that_asks_for_an_earlier_release_finds_this(prefix, tmp_path, version, found):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(ask LANGUAGES CXX)\n"
        f'find_package(jouseki {version})\nmessage(STATUS "found: ${{jouseki_FOUND}}")\n'
    )
    said = call("cmake", "-G", "Ninja", "-B", "b", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    assert f"found: {int(found)}" in said


def test_the_man_page_has_every_command_and_option_and_no_faults(prefix):
    page = prefix / "share/man/man1/jouseki.1"
    shown = subprocess.run(
        ["groff", "-Kutf8", "-man", "-Tutf8", "-ww", "-P-cbou", "-rLL=300n", page],
        capture_output=True,
        text=True,
    )
    assert (shown.returncode, shown.stderr) == (0, "")
    sections = dict(re.findall(r"^   jouseki (\w+)(.*?)(?=^ {0,3}\S)", shown.stdout, re.M | re.S))
    commands = re.findall(r"^  (\w+)", run("--help").stdout, re.M)
    assert list(sections) == commands and "export" in commands
    groups = re.findall(r"^For (.*):\n  (\w+)", run("--help").stdout.upper(), re.M | re.I)
    assert [users for users, _ in groups] == ["PLAYERS", "RULE DESIGNERS", "CLUSTER USERS"]
    for users, first in groups:
        assert f"COMMANDS FOR {users}\n   jouseki {first.lower()} " in shown.stdout
    for name in commands:
        options = set(re.findall(r"--[a-z-]+", run(name, "--help").stdout)) - {"--help"}
        assert options <= set(re.findall(r"--[a-z-]+", sections[name]))


def test_every_link_of_the_installed_manual_leads_somewhere(prefix):
    pages = list((prefix / "share/doc/jouseki").glob("*.md"))
    assert len(pages) > 10
    for page in [*pages, ROOT / "README.md"]:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)# ]*)#?([^) ]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if anchor:
                titles = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
                anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                assert anchor in anchors, (page.name, file, anchor)


@pytest.mark.parametrize(
    "typed, offered",
    [
        ("re", "repertoire referee resume"),
        ("explain s", "soosyrv-8 super-taraguchi-10 sakata swap swap2 swap-after-first"),
        ("export free", "free-renju free-renju-single"),
        ("export rif --s", "--sample --seed --span --score"),
        ("export rif -o free", ""),
        ("ladder rule-3 soo", "soosyrv-8"),
        ("show --rule yama", "yamaguchi"),
        ("advise rif --symmetry ", "shape board"),
        ("resume r", ""),
    ],
)
def test_bash_completes_commands_options_and_rules(prefix, typed, offered):
    script = """source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
                _jouseki jouseki "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
    file = prefix / "share/bash-completion/completions/jouseki"
    assert call("bash", "-c", script, file, "jouseki", *typed.split(" ")).split() == offered.split()


@release_only
@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="this machine is not Debian")
def test_the_debian_package_names_its_dependencies_and_runs_the_main_job(tmp_path):
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("jouseki_*.deb")
    depends = call("dpkg-deb", "--field", package, "Depends")
    for needed in (
        "openmpi-bin",
        "libopenmpi",
        "libhdf5",
        "libtbb",
        "libisal",
        "libxml2",
        "libicu",
        "libevent",
    ):
        assert needed in depends
    call("dpkg-deb", "--extract", package, tmp_path / "root")
    check_main_job(tmp_path / "root/usr", tmp_path)
    call("lintian", "--fail-on", "error", package)
    if SETTINGS["JOUSEKI_PYTHON_MODULE"] == "ON":
        assert "python3-numpy" in depends
        code = "import jouseki; print(jouseki.count('rule-4'))"
        found = call(
            sys.executable, "-Bc", code, cwd=tmp_path / "root/usr/lib/python3/dist-packages"
        )
        assert found == "65104\n"
    shutil.rmtree(tmp_path / "root/usr/share/doc")  # Many systems leave that folder out.
    check_board(tmp_path / "root/usr", tmp_path, under=without_the_checkout())
