# shellcheck shell=bash
# The Rust toolchain, and the test tools that come through it.

RUST_MINIMUM=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
CARGO_BIN="${CARGO_HOME:-$HOME/.cargo}/bin"
PATH="$PATH:$CARGO_BIN"

rust_is_recent() { has cargo && at_least "$(rustc --version 2>/dev/null | cut -d ' ' -f 2)" "$RUST_MINIMUM"; }

# Affects this script only: the user's default toolchain stays as it is.
use_stable_rust() {
  export PATH="$CARGO_BIN:$PATH" RUSTUP_TOOLCHAIN=stable
}

need_rust() {
  # Merely asking for a version must not make rustup download a toolchain.
  export RUSTUP_AUTO_INSTALL=0
  rust_is_recent && return
  use_stable_rust
  rust_is_recent && return
  need_downloader
  plan "Rust $RUST_MINIMUM or later, through rustup (https://rustup.rs)" install_rust
}

install_rust() {
  local options=(--profile minimal --component "clippy,rustfmt")
  if has rustup; then
    rustup toolchain install stable --no-self-update "${options[@]}" >&2
  else
    download https://sh.rustup.rs "${downloads:?}/rustup.sh"
    sh "$downloads/rustup.sh" -y --no-modify-path --default-toolchain stable "${options[@]}" >&2
    say "Rust is in $CARGO_BIN. Add that to PATH to use cargo outside these scripts."
  fi
  hash -r
  rust_is_recent || die "rustup did not provide Rust $RUST_MINIMUM or later."
}

has_rust_linters() { cargo clippy --version &>/dev/null && cargo fmt --version &>/dev/null; }

need_rust_test_tools() {
  has_rust_linters || plan "clippy and rustfmt" install_rust_linters
  has tauri-driver || plan "tauri-driver (cargo install tauri-driver --version '^2.1' --locked)" install_tauri_driver
}

install_rust_linters() {
  has_rust_linters && return
  has rustup || die "This Rust did not come from rustup. Install clippy and rustfmt from where it did."
  rustup component add clippy rustfmt >&2
}

install_tauri_driver() { cargo install tauri-driver --version '^2.1' --locked; }
