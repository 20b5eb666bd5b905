#!/usr/bin/env bash
# Enumerates a rule, verifies a result or solves rules as one MPI job, which stops before its time
# limit and requeues itself until it is done. Options given to sbatch override those below.
#
#   sbatch --nodes=4 --cpus-per-task=64 jobs/slurm-requeue.sbatch RULE DIR [OPTION...]
#   sbatch --nodes=4 --cpus-per-task=64 jobs/slurm-requeue.sbatch verify DIR [OPTION...]
#   sbatch --nodes=4 --cpus-per-task=64 jobs/slurm-requeue.sbatch playable DIR RULE... --engine CMD [OPTION...]
#
# With a rule first, the options are those of `enumerate`, or with --engine those of `rate`. For
# `playable`, DIR is the store. Each node's cores are divided among as many ranks as suit the work.
# To choose for yourself, give sbatch --ntasks-per-node, or give --threads.
#
#   JOUSEKI     the program, if it is not on the PATH
#   MAX_STALLS  give up after so many jobs in a row that gained nothing (3)
#   GRACE       the seconds that mpirun has to stop after the warning; less than --signal's (25)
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
trap 'warned=true' USR1

# fail STATUS MESSAGE...
fail() {
  echo "${*:2}" >&2
  exit "$1"
}

report() { "$program" status "$folder" --json 2>/dev/null; }
progress() {
  report | awk -v RS=, -F: '/"(tasks_done|tasks_checked|searches)":/ { sum += $NF } END { print sum + 0 }'
}
verdicts() { report | grep -o '"finished_ms":[0-9]\+'; }

(($# >= 2)) || fail 2 "usage: sbatch slurm-requeue.sbatch RULE|verify|playable DIR [OPTION...]"
rule=$1 folder=$2
shift 2
command=(enumerate "$rule" --out "$folder")
if [[ " $*" == *" --engine"* ]]; then command[0]=rate; fi
if [[ $rule == verify ]]; then command=(verify "$folder"); fi
if [[ $rule == playable ]]; then command=(playable --store "$folder"); fi
program=${JOUSEKI:-jouseki} max_stalls=${MAX_STALLS:-3} grace=${GRACE:-25}
[[ $max_stalls =~ ^[1-9][0-9]*$ ]] || fail 2 "MAX_STALLS must be a whole number, from 1."
[[ $grace =~ ^[1-9][0-9]*$ ]] || fail 2 "GRACE must be a whole number of seconds, from 1."

# One thread at a time writes for a rank, and it keeps up with about two that compute. Counts and
# tallies only walk, so their threads scale. 0 stands for no limit.
case " ${command[0]} $* " in
  *" --threads"* | " playable "*) most_threads=0 ;;
  " rate "* | " verify "*) most_threads=8 ;;
  *" --counts-only "* | *" --by"[\ =]*) most_threads=32 ;;
  *) most_threads=2 ;;
esac
layout=() threads=${SLURM_CPUS_PER_TASK:-}
cores=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
if ((most_threads > 0 && cores > most_threads && ${SLURM_NTASKS_PER_NODE:-1} == 1)); then
  ranks=$(((cores - 1) / most_threads + 1))
  layout=(--map-by "ppr:$ranks:node" --oversubscribe)
  threads=${threads:+$(((cores - 1) / ranks + 1))}
fi

# A job that gained nothing leaves a count beside the folder, and the next job takes it.
note=$(realpath -m -- "$folder").stalls-${SLURM_JOB_ID:-}
stalls=$(cat "$note" 2>/dev/null)
rm -f "$note"
before=$(progress)
if [[ $rule == verify ]]; then earlier_verdicts=$(verdicts); fi

# A node that falls silent ends the job in half a minute, instead of eight minutes.
export OMPI_MCA_oob_tcp_keepalive_time=${OMPI_MCA_oob_tcp_keepalive_time:-10}
export OMPI_MCA_oob_tcp_keepalive_intvl=${OMPI_MCA_oob_tcp_keepalive_intvl:-5}
export OMPI_MCA_oob_tcp_keepalive_probes=${OMPI_MCA_oob_tcp_keepalive_probes:-3}

# When a job has ended without a node that is cut off, mpirun waits a quarter of an hour for it. So
# the end of such a job counts as the warning.
relay() {
  while IFS= read -r line; do
    printf '%s\n' "$line" >&2
    if [[ $line == *"now aborts with status"* ]]; then kill -USR1 $$; fi
  done
}

# In the background, so that the warning can end the wait.
exec 3> >(relay)
mpirun "${layout[@]}" --bind-to none "$program" "${command[@]}" \
  ${threads:+--threads "$threads"} "$@" 2>&3 3>&- &
launcher=$!
exec 3>&-
$warned || wait "$launcher"

if $warned && kill -USR1 "$launcher" 2>/dev/null; then
  if ! timeout "$grace" tail --pid="$launcher" --sleep-interval=0.1 -f /dev/null; then
    echo "The warning got no answer in $grace s. Killing mpirun." >&2
    kill -KILL "$launcher"
  fi
fi
wait "$launcher"
status=$?

# jouseki stops with 75. mpirun gives 205 if it loses a node, and if the warning comes while it is
# starting, it can give 0 or more than 128 with nothing done. A store does not say whether
# its job is finished, so in those cases one more job of `playable` finds that out.
if ((status == 205)) || { $warned && ((status == 0 || status > 128)); }; then
  if [[ $rule != verify ]]; then
    if [[ $(report) == *'"complete":true'* ]]; then exit 0; fi
  elif [[ $(verdicts) != "$earlier_verdicts" ]]; then
    report >/dev/null # It fails if the check has failed.
    exit
  fi
elif ((status != 75)); then
  exit "$status"
fi

if (($(progress) <= before)); then
  advice=", or start a new run with more --tasks, or with --split if the assembly takes too long"
  if [[ $rule == playable || $rule == verify ]]; then advice=; fi
  ((++stalls < max_stalls)) ||
    fail 1 "Giving up: $stalls jobs in a row gained nothing." \
      "Submit again with a longer --time$advice."
  { mkdir -p "${note%/*}" && echo "$stalls" >"$note"; } || fail 1 "Giving up: cannot write $note."
fi
echo "Requeueing job $SLURM_JOB_ID."
if ! scontrol requeue "$SLURM_JOB_ID"; then
  rm -f "$note"
  fail 1 "Slurm did not requeue the job. Submit it again to go on."
fi
exit 75
