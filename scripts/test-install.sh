#!/usr/bin/env bash
# Installs stab from the wheel, from the archive and by make install, and has each check programs outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Without -trimpath the build shares what make build has compiled.
DIST_DIR=$work/dist TRIM_PATHS=false scripts/dist.sh v0.0.1-test "$(go env GOOS)/$(go env GOARCH)" >/dev/null
make --silent install PREFIX="$work/clone"
cp docs/example/pairs.txt docs/example/sorting.py "$work/"
cd "$work"
python3 -m venv wheel
wheel/bin/pip install --quiet --no-index --disable-pip-version-check dist/*.whl
mkdir -p archive/bin
tar -C archive/bin --strip-components 1 -xzf dist/*.tar.gz

for way in wheel archive clone; do
  "$way/bin/stab" check pairs.txt sorting.py --tests 1 --max-input-bytes 10KB --out "$way/found" --cache-dir cache 2>log >verdicts ||
    { cat log verdicts; exit 1; }
  grep -qx 'sorting.py: ok' verdicts
  echo "ok: stab from the $way"
done
