# shellcheck shell=bash
# The Debian packages that each script needs, and a function that installs the missing ones.
# shellcheck disable=SC2034

BUILD_PACKAGES=(
  g++ cmake ninja-build libopenmpi-dev openmpi-bin libtbb-dev libhdf5-dev libisal-dev
  libdeflate-dev libcli11-dev libfmt-dev nlohmann-json3-dev zlib1g-dev libicu-dev libxml2-dev
  liblz4-dev libevent-dev
)
MODULE_PACKAGES=(python3-dev python3-numpy pybind11-dev)
TEST_PACKAGES=(
  "${MODULE_PACKAGES[@]}" python3-dask python3-pandas lintian
  libgtest-dev libgmock-dev librapidcheck-dev
  python3 python3-pytest python3-h5py hdf5-tools util-linux mount iproute2 bindfs
  python3-matplotlib sgf2dg groff-base dpkg-dev file git strace nauty
  chromium chromium-driver python3-selenium fonts-dejavu-core
)
BENCH_PACKAGES=("${MODULE_PACKAGES[@]}" libbenchmark-dev python3-h5py time nauty)
FUZZ_PACKAGES=(
  clang libclang-rt-dev cmake ninja-build libfmt-dev zlib1g-dev libicu-dev libxml2-dev liblz4-dev
)
LINT_PACKAGES=(git clang-format clang-tidy shellcheck black flake8 mypy)

install_packages() {
  # Elsewhere, or with libraries from modules or conda, CMake says what it cannot find.
  if [[ -n ${JOUSEKI_NO_INSTALL:-} ]] || ! command -v apt-get >/dev/null; then return; fi

  local package missing=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi

  local as_root=()
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null || ! sudo true; then
      echo "These packages are missing. Ask an administrator to run:" >&2
      echo "  apt-get install ${missing[*]}" >&2
      echo "If the libraries come from elsewhere, set JOUSEKI_NO_INSTALL=1." >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}
