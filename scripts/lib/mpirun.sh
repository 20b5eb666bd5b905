# shellcheck shell=bash
# Settings for an mpirun that stays on this machine. They need no ssh, and save the time that
# Open MPI would spend looking for networks.

use_local_mpi() {
  export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader HWLOC_COMPONENTS=-gl
  export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  # Open MPI 5 has no such launcher, and refuses loopback on a machine that has a network.
  if [[ $(mpirun --version) == *" 4."* ]]; then
    export OMPI_MCA_plm=isolated OMPI_MCA_oob_tcp_if_include=lo
  fi
}
