#!/usr/bin/env bash
# Enumerates a rule as one MPI job, which stops before its time limit and requeues itself until the
# run is done. Options given to sbatch override those below.
#
#   sbatch --nodes=4 --cpus-per-task=64 jobs/slurm-requeue.sbatch RULE DIR [OPTION...]
#
# The options are those of `enumerate`, or with --engine those of `rate`.
# JOUSEKI names the program, if it is not on the PATH.
#
#SBATCH --job-name=jouseki
#SBATCH --nodes=1
#SBATCH --ntasks-per-node=1
#SBATCH --time=01:00:00
#SBATCH --signal=B:USR1@40
#SBATCH --requeue
#SBATCH --open-mode=append
set -uo pipefail

# Slurm may warn up to a minute early, so the trap comes before anything else.
warned=false
launcher=
trap 'warned=true; [[ -z $launcher ]] || kill -USR1 "$launcher" 2>/dev/null' USR1

if (($# < 2)); then
  echo "usage: sbatch slurm-requeue.sbatch RULE DIR [OPTION...]" >&2
  exit 2
fi
rule=$1 folder=$2
shift 2
command=enumerate
if [[ " $*" == *" --engine"* ]]; then command=rate; fi

# In the background, because bash runs a trap only between commands or during a wait.
mpirun --bind-to none "${JOUSEKI:-jouseki}" "$command" "$rule" --out "$folder" \
  ${SLURM_CPUS_PER_TASK:+--threads "$SLURM_CPUS_PER_TASK"} "$@" &
launcher=$!
if $warned; then kill -USR1 "$launcher"; fi

wait "$launcher"
status=$?
if $warned && ((status > 128)); then  # The trap ended the wait, not mpirun.
  wait "$launcher"
  status=$?
fi

# A warning that comes while mpirun is starting kills it before jouseki can answer with 75.
if ((status == 75)) || { $warned && ((status > 128)); }; then
  echo "Requeueing job $SLURM_JOB_ID."
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
