#!/usr/bin/env bash
# Enumerates a rule as a job array with no MPI. The element that ends last assembles the result.
# Options given to sbatch override those below.
#
#   sbatch --array=0-15 --cpus-per-task=16 jobs/slurm-array.sbatch RULE DIR [OPTION...]
#
# To run some elements again, give the number of parts that the run had:
#
#   PARTS=16 sbatch --array=3,7 jobs/slurm-array.sbatch RULE DIR [OPTION...]
#
# The options are those of `enumerate`, or with --engine those of `rate`.
# JOUSEKI names the program, if it is not on the PATH.
#
#SBATCH --job-name=jouseki
#SBATCH --array=0-3
#SBATCH --ntasks=1
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

if (($# < 2)); then
  echo "usage: sbatch slurm-array.sbatch RULE DIR [OPTION...]" >&2
  exit 2
fi
rule=$1 folder=$2
shift 2
command=enumerate
if [[ " $*" == *" --engine"* ]]; then command=rate; fi

exec "${JOUSEKI:-jouseki}" "$command" "$rule" --out "$folder" \
  --part "$SLURM_ARRAY_TASK_ID/${PARTS:-$SLURM_ARRAY_TASK_COUNT}" \
  ${SLURM_CPUS_PER_TASK:+--threads "$SLURM_CPUS_PER_TASK"} "$@"
