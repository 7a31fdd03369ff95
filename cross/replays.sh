#!/usr/bin/env bash
# Checks the golden replays in the build of the preset that is given. Then that build and this machine's each record
# every bundled scene, and verify the other's. Run it from the root, with both configured.
set -euo pipefail

for preset in default "$1"; do cmake --build --preset "$preset" --target golden_tests; done
replays=$(mktemp -d)
trap 'rm -rf "$replays"' EXIT
mkdir "$replays"/{here,there}

TICKSCOPE_OWN_REPLAYS=$replays/here ctest --preset default -R '^golden\.Exchange\.Records'
TICKSCOPE_OWN_REPLAYS=$replays/there TICKSCOPE_OTHER_REPLAYS=$replays/here \
  ctest --preset "$1" --parallel "$(nproc)" -R '^golden\.'
TICKSCOPE_OTHER_REPLAYS=$replays/there ctest --preset default -R '^golden\.Exchange\.Verifies'
