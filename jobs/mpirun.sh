#!/usr/bin/env bash
# Enumerates a rule on the nodes of a host file. Run it again to resume.
#
#   jobs/mpirun.sh HOSTFILE RULE DIR [OPTION...]
#
# The options are those of `enumerate`, or with --engine those of `rate`.
# DIR and the program must have the same path on every node. JOUSEKI names the program, if it is
# not on the PATH. To stop cleanly, send this process SIGUSR1.
set -euo pipefail

if (($# < 3)); then
  echo "usage: $0 HOSTFILE RULE DIR [OPTION...]" >&2
  exit 2
fi
hosts=$1 rule=$2 folder=$3
shift 3
command=enumerate
if [[ " $*" == *" --engine"* ]]; then command=rate; fi

# Unless told otherwise, mpirun binds a rank to one core, and its threads with it.
exec mpirun --hostfile "$hosts" --map-by ppr:1:node --bind-to none \
  "${JOUSEKI:-jouseki}" "$command" "$rule" --out "$folder" "$@"
