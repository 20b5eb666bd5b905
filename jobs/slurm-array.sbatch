#!/usr/bin/env bash
# Enumerates a rule, or verifies a result, as a job array with no MPI. The part that ends last writes
# the result or gives the verdict. The array may count from 0 or from 1. Options given to sbatch
# override those below.
#
#   sbatch --array=0-15 --cpus-per-task=16 jobs/slurm-array.sbatch RULE DIR [OPTION...]
#   sbatch --array=0-15 --cpus-per-task=16 jobs/slurm-array.sbatch verify DIR [OPTION...]
#
# An element with more cores than one process can use for the work runs several parts side by side.
# With PARTS or --threads, each element is one part.
#
# To run some parts again, take both numbers from `jouseki status`, and not from the first array.
# For "Of 128 parts, these are missing: 24 to 31", use either of these. FIRST=1 counts from 1.
#
#   PARTS=128 sbatch --array=24-31 jobs/slurm-array.sbatch RULE DIR [OPTION...]
#   PARTS=128 FIRST=1 sbatch --array=25-32 jobs/slurm-array.sbatch RULE DIR [OPTION...]
#
# With a rule, the options are those of `enumerate`, or with --engine those of `rate`.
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

(($# >= 2)) || refuse "usage: sbatch slurm-array.sbatch RULE|verify|playable DIR [OPTION...]"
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
command=(enumerate "$rule" --out "$folder")
if [[ " $*" == *" --engine"* ]]; then command[0]=rate; fi
if [[ $rule == verify ]]; then command=(verify "$folder"); fi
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

# One thread at a time writes for a rank, and it keeps up with about two that compute. Counts and
# tallies only walk, so their threads scale. 0 stands for no limit.
case " ${command[0]} $* " in
  *" --threads"* | " playable "*) most_threads=0 ;;
  " rate "* | " verify "*) most_threads=8 ;;
  *" --counts-only "* | *" --by"[\ =]*) most_threads=32 ;;
  *) most_threads=2 ;;
esac
threads=${SLURM_CPUS_PER_TASK:-} cores=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
line=("${JOUSEKI:-jouseki}" "${command[@]}")
if [[ -n ${PARTS:-} ]] || ((most_threads == 0 || cores <= most_threads)); then
  if [[ $rule != playable ]]; then line+=(--part "$part/$parts"); fi
  exec "${line[@]}" ${threads:+--threads "$threads"} "$@"
fi

each=$(((cores - 1) / most_threads + 1)) processes=()
trap 'kill -USR1 "${processes[@]}" 2>/dev/null || true' USR1 INT TERM
for ((i = 0; i < each; ++i)); do
  "${line[@]}" --part "$((part * each + i))/$((parts * each))" \
    --threads "$(((cores - 1) / each + 1))" "$@" &
  processes+=($!)
done

# A failure outweighs a stop. A signal can end a wait early, or make it lose the status of a part
# that has just ended, so this waits only for parts that are gone.
status=0
for process in "${processes[@]}"; do
  while kill -0 "$process" 2>/dev/null; do sleep 0.05 || true; done
  wait "$process" && ended=0 || ended=$?
  if ((ended != 0 && (status == 0 || status == 75))); then status=$ended; fi
done
exit "$status"
