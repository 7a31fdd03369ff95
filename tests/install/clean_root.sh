#!/usr/bin/env bash
# Checks the package lists, the Debian package and the installed program in two clean Debian 12 roots. Run it as
# root, from the checkout, through `./dev clean-root`. It checks the last commit.
set -euo pipefail

work=$(mktemp -d -p /var/tmp)
trap 'rm -rf --one-file-system "$work"' EXIT
cache=${CCACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/ccache}
mkdir -p "$cache"

# Runs a script in a root, with none of this machine's environment. Its mounts and processes end with it.
inside() {
  local root=$work/$1
  mkdir -p "$root/root/.cache/ccache"
  # shellcheck disable=SC2016
  unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" bash -euc '
    mount --rbind /dev "$1/dev"
    mount --bind "$2" "$1/root/.cache/ccache"
    exec chroot "$1" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/local/bin:/usr/sbin:/usr/bin \
      DEBIAN_FRONTEND=noninteractive NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt bash -euc "$3"' \
    inside "$root" "$cache" "$2"
}

debian_sources() { apt-get indextargets --format "$1" 'Origin: Debian' 'Identifier: Packages' "${@:2}" | sort -u; }

debootstrap --variant=minbase --include=git,ca-certificates bookworm "$work/builder" \
  "$(debian_sources "\$(REPO_URI)" 'Codename: bookworm' | sed -n 1p)"
# Debian's sources alone, reached through this machine's mirror, proxy and certificates.
debian_sources "deb \$(REPO_URI) \$(RELEASE) \$(COMPONENT)" >"$work/builder/etc/apt/sources.list"
cp -r /etc/apt/apt.conf.d "$work/builder/etc/apt/"
cp -r /usr/local/share/ca-certificates "$work/builder/usr/local/share/"
inside builder 'update-ca-certificates; apt-get update -qq'
cp -a "$work/builder" "$work/user"

git clone -q --bare . "$work/builder/origin.git"
inside builder 'git clone -q file:///origin.git /tickscope'

echo "clean-root: the libraries, with only the packages that docs/guides/install.md gives for any build"
packages=$(sed -nE 's/^\| Any build \| .(.*). \|$/\1/p' docs/guides/install.md)
inside builder "apt-get install -y --no-install-recommends $packages
  cmake -S /tickscope -B /tmp/server -G Ninja -DTICKSCOPE_BUILD_APP=OFF
  cmake --build /tmp/server; cmake --install /tmp/server --prefix /tmp/prefix"

echo "clean-root: ./dev package, test and lint"
inside builder 'cd /tickscope; ./dev package; ./dev test; ./dev lint engine/model/joint.cpp sdk/js/package.json'
cp "$work"/builder/tickscope/build/*.deb "$work/user/"

use='mkdir "/var/tmp/any folder"; cd "/var/tmp/any folder"
  tickscope record arena -o match.tickrec --ticks 600; tickscope verify match.tickrec
  tickscope render match.tickrec --shot 1 -o shot.png; test -s shot.png'
echo "clean-root: cmake --install, with the checkout gone"
inside builder "cmake --install /tickscope/build >/dev/null; rm -rf /tickscope /origin.git; $use"
echo "clean-root: the Debian package, with only its dependencies"
inside user "apt-get install -y --no-install-recommends /tickscope_*.deb; $use"
echo "clean-root: all passed"
