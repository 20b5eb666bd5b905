"""CMake accepts the versions of a library that jouseki can be built with, and no others."""

import subprocess

import pytest
from harness import ROOT


@pytest.mark.parametrize(
    "version, verdict",
    [("1.10.7", "accepted"), ("1.12.0", "lacks H5Pset_file_locking"), ("1.12.1", "accepted")],
)
def test_hdf5_must_have_file_locking(tmp_path, version, verdict):
    (tmp_path / "FindHDF5.cmake").write_text(f"set(HDF5_FOUND ON)\nset(HDF5_VERSION {version})")
    (tmp_path / "FindTBB.cmake").write_text('message(FATAL_ERROR "accepted")')  # It comes next.
    line = ["cmake", f"-DCMAKE_MODULE_PATH={tmp_path}", "-P", ROOT / "cmake/Dependencies.cmake"]
    assert verdict in subprocess.run(line, capture_output=True, text=True).stderr.split("\n")[1]
