# shellcheck shell=bash
# Set-up shared by scripts/run and scripts/test. Source it from the repository's root.
# Each need_* function only looks and plans; install_missing then asks once and carries the plan out.

CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/waymark"
missing=()
packages=()
installers=()

# shellcheck source=scripts/lib/system.sh
source scripts/lib/system.sh
# shellcheck source=scripts/lib/rust.sh
source scripts/lib/rust.sh
# shellcheck source=scripts/lib/node.sh
source scripts/lib/node.sh

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# at_least VERSION MINIMUM
at_least() { [[ -n $1 && $(printf '%s\n' "$1" "$2" | sort -V | head -n 1) == "$2" ]]; }

# download URL FILE
download() {
  curl --fail --location --silent --show-error --retry 3 --output "$2" "$1" ||
    die "Could not download $1. Check the network and run this again."
}

# plan DESCRIPTION INSTALLER
plan() {
  missing+=("$1")
  installers+=("$2")
}

install_missing() {
  ((${#missing[@]})) || return 0
  say "Waymark needs these, and they are missing:"
  printf '      %s\n' "${missing[@]}" >&2
  has apt-get || die "Install them and run this again. Set-up is automatic on Debian and Ubuntu only."
  confirm "Install them now?" || die "Nothing was installed. Install them yourself and run this again."

  downloads=$(mktemp -d)
  trap 'rm -rf "$downloads"' EXIT
  install_packages
  local installer
  for installer in ${installers[@]+"${installers[@]}"}; do "$installer"; done
  rm -rf "$downloads"
  trap - EXIT
}

confirm() {
  [[ -t 0 && -z ${CI:-} ]] || return 0
  local answer
  read -r -p "$1 [Y/n] " answer && [[ -z $answer || $answer == [Yy]* ]]
}
