#!/usr/bin/env bash
# Usage: dist.sh VERSION [OS/ARCH...]
# Writes an archive and a wheel for each platform, and their checksums, to $DIST_DIR (default: dist).
set -euo pipefail
cd "$(dirname "$0")/.."

version=${1:?usage: dist.sh VERSION [OS/ARCH...]}
shift
(($#)) || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
out=${DIST_DIR:-dist}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256)
# The builder's account means nothing where an archive is unpacked.
owner=(--uid 0 --gid 0)
[[ $(tar --version) != *GNU* ]] || owner=(--owner 0 --group 0)

for platform; do
  os=${platform%/*} arch=${platform#*/}
  name=stab-${version//\//-}-$os-$arch
  echo "building $name" >&2
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
    go build -trimpath="${TRIM_PATHS:-true}" -ldflags "-s -w -X stab/stages.version=$version" -o "$work/$name/stab" ./cmd/stab
  python3 scripts/pack_wheel.py "$work/$name/stab" "$version" "$platform" "$work"
  cp -R README.md docs "$work/$name/"
  chmod -R u+w,go=u-w "$work/$name"
  COPYFILE_DISABLE=1 tar -C "$work" --numeric-owner "${owner[@]}" -czf "$work/$name.tar.gz" "$name"
done

mkdir -p "$out"
mv "$work"/*.tar.gz "$work"/*.whl "$out/"
cd "$out"
"${checksum[@]}" stab-*.tar.gz stab-*.whl | tee SHA256SUMS
