#!/usr/bin/env bash
# Runs one fuzzer for some seconds, from the tests' own files. Part of `./dev fuzz`; run it from the root.
# What it has learnt stays in build-fuzz/corpus, and each fault that it finds goes to build-fuzz/faults.
set -euo pipefail

target=$1
seconds=$2
corpus=build-fuzz/corpus/$target
seeds=build-fuzz/seeds/$target
rm -rf "$seeds"
mkdir -p "$corpus" "$seeds" build-fuzz/faults

case $target in
  scene) cp assets/scenes/*.json assets/scenes/glitches/* tests/data/every-joint.json tests/data/fuzz/scene-* "$seeds" ;;
  rube) cp tests/data/rube-cart.json tests/data/fuzz/rube-* "$seeds" ;;
  jsonl | tickrec)
    cp tests/data/shots/*.jsonl tests/data/format1/*.jsonl tests/data/format2/*.jsonl "$seeds"
    find tests/data/fuzz -name '*.jsonl' ! -name '*-refused.*' -exec cp {} "$seeds" \;
    ;;
  match) find tests/data/fuzz -name '*.logs' ! -name '*-refused.*' -exec cp {} "$seeds" \; ;;
  *)
    echo "fuzz: the targets are scene, rube, jsonl, tickrec and match" >&2
    exit 2
    ;;
esac
export FUZZ_TARGET=$target
if [[ -w /dev/shm ]]; then export TMPDIR=/dev/shm; fi
if [[ $target == jsonl ]]; then
  cp tests/data/fuzz/*.log "$seeds"
  for packer in gzip xz; do "$packer" <tests/data/format2/rollback.jsonl >"$seeds/$packer"; done
fi
if [[ $target == tickrec || $target == match ]]; then FUZZ_SEEDS=$seeds build-fuzz/tests/fuzzer -runs=0 2>/dev/null; fi
if [[ $target == tickrec ]]; then
  rm "$seeds"/*.jsonl
  cp tests/data/format1/*.tickrec tests/data/golden/derived-contacts.tickrec "$seeds"
fi

# The words of the formats, taken from their readers.
grep -rohE '"[a-zA-Z_-]+"' engine/format engine/model engine/sim engine/games engine/store/match |
  sort -u | sed -E 's/"(.*)"/"\\"\1\\""/' >"$seeds.dict"
printf '"%s"\n' null true 1e6 1e12 3e38 1e-30 4294967295 9007199254740992 -0.0 3221225472 18446744073709551615 1e308 \
  '\x1b[0m' '\x0c' '\x00\x00' '[info] ' '{\"log\":\"' >>"$seeds.dict"

build-fuzz/tests/fuzzer "$corpus" "$seeds" -dict="$seeds.dict" -max_total_time="$seconds" -max_len=16384 \
  -timeout=25 -rss_limit_mb=4096 -print_final_stats=1 -artifact_prefix="build-fuzz/faults/$target-" "${@:3}"
