# shellcheck shell=bash
# Node and the npm packages. A Node that is too old is left alone, and a private one used instead.

NODE_RELEASES="${NODEJS_ORG_MIRROR:-https://nodejs.org/dist}/latest-v22.x"
PRIVATE_NODE="$CACHE/node"

# Vite's range: 20.19 or later within 20, otherwise 22.12 or later.
node_is_recent() {
  local version
  has npm && version=$(node --version 2>/dev/null) || return
  if [[ $version == v20.* ]]; then at_least "${version#v}" 20.19; else at_least "${version#v}" 22.12; fi
}

need_node() {
  node_is_recent && return
  PATH="$PRIVATE_NODE/bin:$PATH"
  node_is_recent && return
  need_downloader
  plan "Node 20.19+ or 22.12+ with npm (https://nodejs.org)" install_node
}

install_node() {
  local platform checksum archive
  case $(uname -m) in
    x86_64) platform=linux-x64 ;;
    aarch64) platform=linux-arm64 ;;
    *) die "Install Node 22 yourself: set-up knows no official build for $(uname -m)." ;;
  esac
  download "$NODE_RELEASES/SHASUMS256.txt" "${downloads:?}/checksums"
  read -r checksum archive < <(grep -E " node-v[0-9.]+-$platform\.tar\.gz$" "$downloads/checksums") ||
    die "$NODE_RELEASES lists no build for $platform."
  download "$NODE_RELEASES/$archive" "$downloads/$archive"
  sha256sum --check --status <<<"$checksum  $downloads/$archive" ||
    die "$archive does not match its published checksum, so it was not installed."

  # Unpacked aside first, so that an interruption leaves no half of a Node in use.
  rm -rf "$PRIVATE_NODE" "$PRIVATE_NODE.partial"
  mkdir -p "$PRIVATE_NODE.partial"
  tar -xzf "$downloads/$archive" -C "$PRIVATE_NODE.partial" --strip-components 1 --no-same-owner
  mv "$PRIVATE_NODE.partial" "$PRIVATE_NODE"
  hash -r
  node_is_recent || die "The Node in $PRIVATE_NODE does not run on this system."
  say "Node is in $PRIVATE_NODE, for these scripts alone."
}

# These stay inside the checkout, so nobody is asked.
sync_npm_packages() {
  local installed=node_modules/.package-lock.json
  [[ -e $installed && ! package-lock.json -nt $installed ]] && return
  say "Installing npm packages"
  npm ci --include=dev --no-audit --no-fund >&2
}
