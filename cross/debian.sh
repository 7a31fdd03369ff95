#!/usr/bin/env bash
# Fetches Debian's packages into a build folder, from this machine's own apt sources. It needs no root, and
# changes nothing of the machine's apt.
#
#   debian.sh sources FOLDER PACKAGE...         unpacks each source package as FOLDER/PACKAGE
#   debian.sh root ARCHITECTURE FOLDER PACKAGE...  unpacks the packages and all that they need into FOLDER
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,archives/partial,none}
touch "$work/status"

apt_get() {
  apt-get -qq -o Dir::State="$work" -o Dir::State::status="$work/status" -o Dir::Cache="$work" \
    -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/none" \
    -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none -o Acquire::Retries=3 "$@"
}

# Takes deb or deb-src, and options for apt. It lists those of the machine's sources that are Debian's.
read_lists() {
  # shellcheck disable=SC2016
  apt-get indextargets --format "$1"' $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Identifier: Packages' |
    sort -u >"$work/sources.list"
  if [[ ! -s $work/sources.list ]]; then
    echo "debian.sh: apt knows none of Debian's sources; run apt-get update" >&2
    exit 1
  fi
  apt_get "${@:2}" update
}

sources() {
  local folder=$1 package missing=()
  for package in "${@:2}"; do [[ -d $folder/$package ]] || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  echo "Fetching the sources of ${missing[*]}" >&2
  read_lists deb-src
  mkdir -p "$folder"
  for package in "${missing[@]}"; do
    mkdir "$work/$package"
    (cd "$work/$package" && apt_get source --only-source --download-only "$package" >/dev/null)
    # apt has checked them against the archive's signature. The folder gets its name only once it is whole.
    rm -rf "$folder/$package.partial"
    dpkg-source --no-check --no-copy -x "$work/$package"/*.dsc "$folder/$package.partial" >/dev/null
    mv "$folder/$package.partial" "$folder/$package"
  done
}

root() {
  local folder=$2 file only=(-o APT::Architecture="$1" -o APT::Architectures="$1")
  [[ ! -f $folder/packages || $(<"$folder/packages") != "${*:3}" ]] || return 0
  echo "Fetching ${*:3} for $1" >&2
  read_lists deb "${only[@]}"
  apt_get "${only[@]}" install --download-only --no-install-recommends "${@:3}"
  mkdir -p "$folder"
  for file in "$work"/archives/*.deb; do dpkg-deb -x "$file" "$folder"; done
  # A link to /lib must stay inside the folder.
  while read -r file; do ln -sfnr "$folder$(readlink "$file")" "$file"; done < <(find "$folder" -lname '/*')
  echo "${*:3}" >"$folder/packages"
}

case ${1:-} in
  sources | root) "$@" ;;
  *) exit 2 ;;
esac
