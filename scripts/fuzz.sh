#!/usr/bin/env bash
# Runs every fuzz target in turn, for the time given.
# By default Go spends up to a minute shrinking each new input, which leaves a short run no time to search.
set -euo pipefail
cd "$(dirname "$0")/.."

git grep -oE '^func Fuzz[A-Za-z0-9_]+' -- '*_test.go' | while IFS=: read -r file declaration; do
  go test "./$(dirname "$file")" -run '^$' -fuzz "^${declaration#func }\$" -fuzztime "${1:-30s}" -fuzzminimizetime 20x
done
