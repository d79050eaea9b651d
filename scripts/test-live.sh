#!/usr/bin/env bash
# Tests retrieval and synthesis against real llama.cpp servers on loopback.
# usage: scripts/test-live.sh [embed] [chat]
#   STAB_LIVE_CHAT_MODEL, STAB_LIVE_EMBED_MODEL  a GGUF file to use instead
#   STAB_LIVE_TRAIN, STAB_LIVE_BYTES             how many train problems to sample, and bytes of each to keep
#   STAB_LIVE_PROBLEMS, STAB_LIVE_TOKENS         demo problems (2), and tokens in a reply (600)
#   STAB_LIVE_THREADS                            the server's threads (all cores)
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$PWD/.tools
chat_model=${STAB_LIVE_CHAT_MODEL:-HuggingFaceTB/SmolLM2-135M-Instruct}
embed_model=${STAB_LIVE_EMBED_MODEL:-sentence-transformers/all-MiniLM-L6-v2}
threads=${STAB_LIVE_THREADS:-$(getconf _NPROCESSORS_ONLN)}
server_pid=

fail() {
	echo "test-live: $*" >&2
	exit 1
}

# find_server sets server to the path of llama-server.
find_server() {
	server=$(command -v llama-server) && return
	server=$tools/llama/bin/llama-server
	[ -x "$server" ] && return
	command -v micromamba >/dev/null || fail "put llama-server (from llama.cpp) or micromamba on PATH"
	local package=llama.cpp
	[ "$(uname)" = Darwin ] || package='llama.cpp=*=cpu*'
	micromamba create --yes --quiet --prefix "$tools/llama" --channel conda-forge "$package"
}

# find_model sets model to a GGUF file: the one named, or one converted from the hub's weights.
find_model() {
	model=$1
	[ -f "$model" ] && return
	local folder=$tools/models/${1##*/} python=$tools/gguf/bin/python
	model=$folder.gguf
	[ -f "$model" ] && return
	[ -x "$python" ] || python3 -m venv "$tools/gguf"
	"$python" -m pip install --quiet --disable-pip-version-check gguf==0.19.0 safetensors huggingface_hub
	"$tools/gguf/bin/hf" download "$1" config.json model.safetensors tokenizer.json tokenizer_config.json --local-dir "$folder"
	"$python" scripts/to_gguf.py "$folder" "$model"
}

# start_server LOG FLAG... serves model on a free port, and sets url once it answers.
start_server() {
	local log=$tools/$1.log port
	shift
	port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
	LLAMA_API_KEY=$STAB_LIVE_KEY "$server" --model "$model" --host 127.0.0.1 --port "$port" --threads "$threads" --parallel 1 "$@" >"$log" 2>&1 &
	server_pid=$!
	url=http://127.0.0.1:$port/v1
	for _ in $(seq 120); do
		curl --silent --fail --noproxy '*' --output /dev/null "http://127.0.0.1:$port/health" && return
		kill -0 "$server_pid" 2>/dev/null || fail "llama-server stopped: see $log"
		sleep 1
	done
	fail "llama-server did not answer in two minutes: see $log"
}

stop_server() {
	if [ -n "$server_pid" ] && kill "$server_pid" 2>/dev/null; then
		wait "$server_pid" || true
	fi
	server_pid=
}

# run_tests MODEL PACKAGE
run_tests() {
	STAB_LIVE_URL=$url STAB_LIVE_MODEL=${1##*/} go test -count 1 -timeout 2h -v -run '^TestLive' "$2"
}

trap stop_server EXIT
mkdir -p "$tools/models"
STAB_LIVE_KEY=$(python3 -c 'import secrets; print(secrets.token_hex())')
export STAB_LIVE_KEY
[ $# -gt 0 ] || set -- embed chat
find_server
"$server" --version 2>&1 | grep '^version'
for part in "$@"; do
	case $part in
	embed)
		find_model "$embed_model"
		start_server embed --embeddings --ctx-size 512 --batch-size 512 --ubatch-size 512
		run_tests "$embed_model" ./stages/retrieve
		;;
	chat)
		find_model "$chat_model"
		start_server chat --ctx-size 8192
		run_tests "$chat_model" ./stages/synthesize
		;;
	*) fail "unknown part $part: use embed or chat" ;;
	esac
	stop_server
done
