#!/bin/sh
# remote_shell.sh [OPTION...] HOST COMMAND...
# Stands in for ssh between the hosts of cluster.py. Like ssh, it passes on next to none of the environment.
set -eu
while [ "${1#-}" != "$1" ]; do
    shift
done
init=$(cat "/run/hosts/$1")
shift
exec nsenter --target "$init" --all env -i "PATH=$PATH" "HOME=$HOME" "TMPDIR=$TMPDIR" sh -c "$*"
