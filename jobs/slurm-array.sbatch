#!/usr/bin/env bash
# Enumerates a rule as a job array with no MPI. The element that ends last assembles the result.
# The array may count from 0 or from 1. Options given to sbatch override those below.
#
#   sbatch --array=0-15 --cpus-per-task=16 jobs/slurm-array.sbatch RULE DIR [OPTION...]
#
# To run some parts again, give the number of parts that the run had. `jouseki status` lists them
# from 0, however the array counted. Add FIRST=1 to name elements of an array from 1 instead.
#
#   PARTS=16 sbatch --array=3,7 jobs/slurm-array.sbatch RULE DIR [OPTION...]
#   PARTS=16 FIRST=1 sbatch --array=4,8 jobs/slurm-array.sbatch RULE DIR [OPTION...]   # the same
#
# The options are those of `enumerate`, or with --engine those of `rate`.
#
# An array can also solve several rules with an engine. The elements take the rules in turn, and
# share the store DIR. To give one rule many nodes, use slurm-requeue.sbatch.
#
#   sbatch --array=0-1 jobs/slurm-array.sbatch playable DIR RULE RULE --engine CMD [OPTION...]
#
# JOUSEKI names the program, if it is not on the PATH.
#
#SBATCH --job-name=jouseki
#SBATCH --array=0-3
#SBATCH --ntasks=1
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

refuse() {
  echo "$*" >&2
  exit 2
}

(($# >= 2)) || refuse "usage: sbatch slurm-array.sbatch RULE|playable DIR [OPTION...]"
rule=$1 folder=$2
shift 2

element=$SLURM_ARRAY_TASK_ID parts=${PARTS:-$SLURM_ARRAY_TASK_COUNT}
[[ $parts =~ ^[1-9][0-9]*$ ]] || refuse "PARTS must be a whole number, from 1."
# Only an array that has every part shows where it counts from.
first=${FIRST:-$((${SLURM_ARRAY_TASK_MIN:-0} == 1 && SLURM_ARRAY_TASK_COUNT == parts))}
[[ $first == [01] ]] || refuse "FIRST must be 0 or 1."

lowest=${SLURM_ARRAY_TASK_MIN:-$element} highest=${SLURM_ARRAY_TASK_MAX:-$element}
if ((lowest < first || highest >= first + parts)); then
  refuse "Elements $lowest to $highest do not fit $parts parts that count from $first." \
    "Use an array from 0 or 1 with no gaps. To run only some parts, set PARTS to the number" \
    "that the run has, and FIRST=1 if the elements count from 1."
fi

part=$((element - first))
command=(enumerate "$rule" --out "$folder" --part "$part/$parts")
if [[ " $*" == *" --engine"* ]]; then command[0]=rate; fi
if [[ $rule == playable ]]; then
  command=(playable --no-mpi --store "$folder")
  for ((rules = 0; $# > 0; ++rules)); do
    [[ $1 != -* ]] || break
    if ((rules % parts == part)); then command+=("$1"); fi
    shift
  done
  ((rules > 0)) || refuse "Give the rules after DIR, and before the options."
  if ((part >= rules)); then
    echo "Element $element has nothing to do, as the array has more elements than rules." >&2
    exit 0
  fi
fi

exec "${JOUSEKI:-jouseki}" "${command[@]}" ${SLURM_CPUS_PER_TASK:+--threads "$SLURM_CPUS_PER_TASK"} "$@"
