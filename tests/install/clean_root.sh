#!/usr/bin/env bash
# Checks ./dev's package list and the Debian package in two clean Debian 12 roots. Run it as root, from the
# checkout, through `./dev clean-root`. It checks the last commit.
set -euo pipefail

work=$(mktemp -d -p /var/tmp)
trap 'rm -rf --one-file-system "$work"' EXIT
mirror=$(apt-get indextargets --format "\$(REPO_URI)" 'Codename: bookworm' | head -n 1)
debootstrap --variant=minbase --include=git,ca-certificates bookworm "$work/builder" "$mirror"
# The same sources and proxy as this machine's.
rm "$work/builder/etc/apt/sources.list"
cp -r /etc/apt/sources.list* /etc/apt/apt.conf.d "$work/builder/etc/apt/"
cp -a "$work/builder" "$work/user"
inside() { chroot "$work/$1" env -u XDG_CACHE_HOME HOME=/root bash -euc "$2"; }

git clone -q --bare . "$work/builder/origin.git"
inside builder 'mkdir -p /work; git clone -q file:///origin.git /work/tickscope; cd /work/tickscope; ./dev package'
cp "$work"/builder/work/tickscope/build/*.deb "$work/user/"
inside user 'apt-get update -qq; apt-get install -y --no-install-recommends /tickscope_*.deb; cd /var/tmp
  tickscope record arena -o match.tickrec --ticks 600; tickscope verify match.tickrec
  tickscope render match.tickrec --shot 1 -o shot.png; test -s shot.png'
echo "clean-root: the package builds, installs and runs"
