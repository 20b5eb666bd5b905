#!/usr/bin/env bash
# Enumerates a rule on the nodes of a host file, verifies the result, or solves rules with an engine.
# Run it again to resume.
#
#   jobs/mpirun.sh HOSTFILE RULE DIR [OPTION...]
#   jobs/mpirun.sh HOSTFILE verify DIR [OPTION...]
#   jobs/mpirun.sh HOSTFILE playable DIR RULE... --engine CMD [OPTION...]
#
# With a rule, the options are those of `enumerate`, or with --engine those of `rate`. For `playable`,
# DIR is the store. DIR, the program and any engine must have the same path on every node. To stop
# cleanly, send this process SIGUSR1.
#
#   JOUSEKI         the program, if it is not on the PATH
#   RANKS_PER_NODE  the ranks that share each node's cores. The default suits the work, and is 1
#                   if --threads is given. The cores are the host file's slots, or this machine's.
set -euo pipefail

refuse() {
  echo "$*" >&2
  exit 2
}

(($# >= 3)) || refuse "usage: $0 HOSTFILE RULE|verify|playable DIR [OPTION...]"
hosts=$1 rule=$2 folder=$3
shift 3
[[ -r $hosts ]] || refuse "Cannot read the host file $hosts."
command=(enumerate "$rule" --out "$folder")
if [[ " $*" == *" --engine"* ]]; then command[0]=rate; fi
if [[ $rule == verify ]]; then command=(verify "$folder"); fi
if [[ $rule == playable ]]; then command=(playable --store "$folder"); fi

# One thread at a time writes for a rank, and it keeps up with about two that compute. Counts and
# tallies only walk, so their threads scale. 0 stands for no limit.
case " ${command[0]} $* " in
  *" --threads"* | " playable "*) most_threads=0 ;;
  " rate "* | " verify "*) most_threads=8 ;;
  *" --counts-only "* | *" --by"[\ =]*) most_threads=32 ;;
  *) most_threads=2 ;;
esac
cores=$(sed -nE 's/^[^#]*\bslots *= *([1-9][0-9]*).*/\1/p' "$hosts" 2>/dev/null | sort -n | sed 1q) || true
cores=${cores:-$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)}
ranks=${RANKS_PER_NODE:-$((most_threads ? (cores - 1) / most_threads + 1 : 1))}
[[ $ranks =~ ^[1-9][0-9]*$ ]] || refuse "RANKS_PER_NODE must be a whole number, from 1."

# Other nodes start with a bare environment, so they need the program's full path, and these.
program=$(type -P "${JOUSEKI:-jouseki}") ||
  refuse "Cannot find the program ${JOUSEKI:-jouseki}. Put it on the PATH, or set JOUSEKI."
[[ $program == /* ]] || program=$PWD/$program
passed=(-x PATH ${LD_LIBRARY_PATH:+-x LD_LIBRARY_PATH} ${JOUSEKI_ISA:+-x JOUSEKI_ISA})

# A node that falls silent ends the job in half a minute, instead of eight minutes.
export OMPI_MCA_oob_tcp_keepalive_time=${OMPI_MCA_oob_tcp_keepalive_time:-10}
export OMPI_MCA_oob_tcp_keepalive_intvl=${OMPI_MCA_oob_tcp_keepalive_intvl:-5}
export OMPI_MCA_oob_tcp_keepalive_probes=${OMPI_MCA_oob_tcp_keepalive_probes:-3}

# Unless told otherwise, mpirun binds a rank to one core, and its threads with it.
exec 3>&1
exec 4< <(exec mpirun --hostfile "$hosts" --map-by "ppr:$ranks:node" --oversubscribe --bind-to none \
  "${passed[@]}" "$program" "${command[@]}" "$@" 2>&1 >&3 3>&-)
launcher=$!
trap 'kill -USR1 "$launcher"' USR1 INT
trap 'kill -TERM "$launcher"' TERM HUP

# When a job has ended without a node that is cut off, mpirun waits a quarter of an hour for it.
while IFS= read -r line <&4; do
  printf '%s\n' "$line" >&2
  if [[ $line =~ "now aborts with status "([0-9]+) ]] && ! timeout 5 cat <&4 >&2; then
    kill -KILL "$launcher" 2>/dev/null || true
    exit "${BASH_REMATCH[1]}"
  fi
done
wait "$launcher"
