#!/usr/bin/env bash
# Tests stab submit on a real Slurm controller with two nodes, all on this machine, in namespaces of their own.
# It needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
#
#   scripts/test-slurm.sh [STAB]    STAB is the binary to test: bin/stab by default
#
# STAB_SLURM_PATIENCE is how many seconds it waits for any one step.
set -euo pipefail

fail() {
  echo "test-slurm: $*" >&2
  exit 1
}

root=$(cd "$(dirname "$0")/.." && pwd)
stab=$(realpath "${1:-$root/bin/stab}")
PATH=$PATH:/usr/sbin:/sbin

if [[ $$ != 1 ]]; then
  for program in slurmctld slurmd sbatch munged mungekey ip unshare flock python3; do
    command -v "$program" >/dev/null || fail "$program is missing: apt-get install slurmctld slurmd slurm-client munge iproute2 python3"
  done
  [[ -x $stab ]] || fail "$stab is missing: make build"
  [[ $EUID == 0 ]] || fail "slurmd must run as root: sudo $0"
  # No real cluster can be reached from in there, and every daemon ends with this script.
  exec unshare --net --pid --fork --kill-child --mount-proc "$0" "$stab"
fi

work=$(mktemp -d)
chmod 755 "$work"
clean_up() {
  local status=$?
  if ((status != 0)); then
    find "$work" -name '*.log' -exec tail -n 8 {} + >&2
  fi
  rm -rf "$work"
  exit "$status"
}
trap clean_up EXIT
trap 'exit 1' INT TERM

# await DESCRIPTION COMMAND... repeats the command until it succeeds.
await() {
  local deadline=$((SECONDS + ${STAB_SLURM_PATIENCE:-180}))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $1: $(squeue 2>&1)"
    sleep 0.2
  done
}

# prints PATTERN COMMAND... succeeds if a line of the command's output matches.
prints() { grep -qE -- "$1" <<<"$("${@:2}" 2>&1)"; }

expect() { prints "$@" || fail "no line like '$1' from: ${*:2}"; }

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

start_cluster() {
  local host node
  host=$(hostname -s)
  unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}"
  export SLURM_CONF=$work/slurm.conf
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # Without a second address, the lookup of names fails.
  mkdir "$work"/{state,n1,n2}
  cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket,cred_expire=5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$work/state
SlurmctldPidFile=$work/slurmctld.pid
SlurmdSpoolDir=$work/%n
SlurmdPidFile=$work/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=n1 NodeHostname=$host NodeAddr=127.0.0.1 Port=16821 CPUs=1
NodeName=n2 NodeHostname=$host NodeAddr=127.0.0.1 Port=16822 CPUs=1
PartitionName=cpu Nodes=n1,n2 State=UP
CONF
  mungekey --create --keyfile="$work/munge.key"
  munged --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" --log-file="$work/munged.log"
  slurmctld -D -c &>"$work/slurmctld.log" &
  for node in n1 n2; do
    slurmd -D -N "$node" &>"$work/$node.log" &
  done
  await "two idle nodes" prints '^2$' sinfo --noheader --states=idle --format=%D
}

# make_tools leaves Python as the only language, so that nothing is compiled.
make_tools() {
  local python program
  python=$(python3 -c 'import sys; print(sys.executable)')
  mkdir "$work/bin"
  ln -s "$python" "$work/bin/python3"
  for program in sbatch squeue scancel; do
    ln -s "$(command -v "$program")" "$work/bin/"
  done
}

stab() { PATH=$work/bin "$stab" "$@"; }

# same_tests DIR DIR compares the generated inputs and their expected outputs.
same_tests() {
  rm -rf one other
  stab export "$1" --format files --to one &>export.log
  stab export "$2" --format files --to other &>export.log
  [[ -n $(find one -name '*.ans') ]] || fail "$1 has no tests"
  diff -r one other || fail "the tests of $1 and $2 differ"
}

test_run() {
  local out="it's 100%j \$(false)" array
  local flags=(--data "$data" --tests 1)
  local submit=(stab submit run "${flags[@]}" --out "$out" --shards 3 --partition cpu --account lab --time 10)

  expect 'nvalid partition' stab submit run "${flags[@]}" --out refused --partition none

  # While this lock is held, shards wait for the centroids, whatever the speed of the machine.
  mkdir -p "$out/.locks"
  exec {gate}>"$out/.locks/once-stage-centroids"
  flock "$gate"
  array=$(OPENAI_API_KEY=sk-never-stored "${submit[@]}" | sed -nE 's/^shards +job ([0-9]+).*/\1/p')
  await "two shards" prints 'running, in 2 of 3 shards' stab status "$out"
  expect '^n1 cpu lab 10:00$' squeue --noheader --states=running --format='%N %P %a %l'
  expect '^n2 cpu lab 10:00$' squeue --noheader --states=running --format='%N %P %a %l'
  expect 'still queued or running' "${submit[@]}"

  scontrol requeue "${array}_0"
  scancel --signal=KILL --full "${array}_1"
  await "the requeue" prints interrupted cat "$out/slurm/shards-${array}_0.log"
  await "the kill" prints '^1/3 +stopped' stab status "$out"
  exec {gate}>&-
  await "the first submission" queue_is_empty
  expect '^0/3 +finished' stab status "$out"
  expect '^2/3 +finished' stab status "$out"
  expect 'not finished' stab status "$out"
  echo "a requeued shard went on, and a killed one held the last job back"

  "${submit[@]}" >resubmitted
  expect '^shards +job [0-9]+: 1 of 3$' cat resubmitted
  ! prints '^centroids' cat resubmitted || fail "the centroids were submitted again"
  await "the second submission" queue_is_empty
  expect ': finished$' stab status "$out"
  expect '^Nothing to submit' "${submit[@]}"
  [[ -s $out/report.html ]] || fail "there is no report"
  ! grep -r sk-never-stored "$out" || fail "the key is stored"
  stab run "${flags[@]}" --out local &>local.log
  same_tests local "$out"
  echo "only the missing shard was submitted again, and the tests are those of a local run"
}

test_ablate() {
  local submit=(stab submit ablate --data "$data" --tests 1 --variants 'full,base' --out ablation --shards 2 --partition cpu)
  "${submit[@]}" >/dev/null
  await "the ablation" queue_is_empty
  expect ': finished$' stab status ablation
  expect '^Nothing to submit' "${submit[@]}"
  same_tests local ablation/variant=full
  echo "an ablation finished"
}

data=$root/cmd/stab/testdata/small.jsonl
export XDG_CACHE_HOME=$work/cache
cd "$work"
make_tools
start_cluster
test_run
test_ablate
echo "test-slurm: ok"
