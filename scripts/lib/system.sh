# shellcheck shell=bash
# What comes from the system's packages: a compiler, a browser, the webview and its test tools.

CHROME_DEB=https://dl.google.com/linux/direct/google-chrome-stable_current_amd64.deb

is_linux() { [[ $(uname -s) == Linux ]]; }

has_display() { ! is_linux || [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; }

# need DESCRIPTION DEBIAN_PACKAGE PROBE...
need() {
  "${@:3}" &>/dev/null && return
  [[ " ${packages[*]:-} " == *" $2 "* ]] && return
  missing+=("$1 (Debian package $2)")
  packages+=("$2")
}

need_downloader() {
  need "curl" curl has curl
  if has apt-get; then need "TLS root certificates" ca-certificates test -s /etc/ssl/certs/ca-certificates.crt; fi
}

need_compiler() { need "a C and C++ compiler" build-essential has c++; }

need_webview() {
  is_linux || return 0
  need "pkg-config" pkg-config has pkg-config
  need "WebKitGTK 4.1 with its headers" libwebkit2gtk-4.1-dev pkg-config --exists webkit2gtk-4.1
  need "the D-Bus library with its headers" libdbus-1-dev pkg-config --exists dbus-1
}

need_window_test_tools() {
  is_linux || die "The tests drive the window through WebKitWebDriver and Xvfb, so they need Linux."
  need "WebKitWebDriver" webkit2gtk-driver has WebKitWebDriver
  need "Xvfb" xvfb has Xvfb
  need "Openbox, a window manager" openbox has openbox
  need "xdotool" xdotool has xdotool
  need "xprop" x11-utils has xprop
  need "D-Bus, for private sessions" dbus has dbus-daemon
  need "the D-Bus tools" dbus has dbus-monitor
  need "the tray's library" libayatana-appindicator3-1 has_library libayatana-appindicator3.so.1
  need "OpenSSL, to make a bad certificate" openssl has openssl
}

need_key_and_sandbox_test_tools() {
  need "GNOME Keyring, to hold test keys" gnome-keyring has gnome-keyring-daemon
  need "bubblewrap" bubblewrap has bwrap
  need "the system's Python 3" python3 test -x /usr/bin/python3
}

need_search_test_tools() { need "searx, to search against" searx has searx-run; }

need_browser() {
  if is_linux; then need "a Chinese font" fonts-noto-cjk has_chinese_font; fi
  if has_browser; then return; fi
  if ! is_ubuntu; then
    need "Chrome, Chromium or Edge" chromium false
  elif [[ $(uname -m) == x86_64 ]]; then
    # Ubuntu's Chromium is a snap, which fails in containers and cannot use a profile in a hidden folder.
    need_downloader
    plan "Google Chrome, from dl.google.com (an installed Chromium or Edge would do too)" install_chrome
  else
    die "Install Chrome, Chromium or Edge, and run this again. Ubuntu offers Chromium only as a snap."
  fi
}

has_library() { [[ $(PATH=$PATH:/sbin ldconfig -p) == *"$1"* ]]; }

has_chinese_font() { [[ -n $(fc-list :lang=zh) ]]; }

is_ubuntu() { grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; }

has_browser() {
  local browser
  for browser in "${CHROME:-}" google-chrome{,-stable} chrome chromium{,-browser} microsoft-edge{,-stable} \
    /opt/google/chrome/chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" \
    "/Applications/Chromium.app/Contents/MacOS/Chromium" \
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"; do
    # Being on PATH proves little: Ubuntu's chromium-browser may be a stub for a snap that is not there.
    "$browser" --version &>/dev/null && return
  done
  [[ -e "/c/Program Files/Google/Chrome" || -e "/c/Program Files (x86)/Microsoft/Edge" ]]
}

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@")
  if [[ $(id -u) != 0 ]]; then
    has sudo || die "Installing packages needs root or sudo. Install the above as root, and run this again."
    command=(sudo "${command[@]}")
  fi
  "${command[@]}" >&2
}

# One broken third-party source fails the update, though the packages wanted may be fine.
refresh_package_lists() { apt_get update || say "Some package lists could not be refreshed; going on."; }

install_packages() {
  ((${#packages[@]})) || return 0
  refresh_package_lists
  # Newer releases renamed the driver's package.
  if apt-cache show webkitgtk-webdriver 2>/dev/null | grep '^Package:' >/dev/null; then
    packages=("${packages[@]/webkit2gtk-driver/webkitgtk-webdriver}")
  fi
  apt_get install -y --no-install-recommends "${packages[@]}" || die "apt-get could not install: ${packages[*]}"
}

install_chrome() {
  download "$CHROME_DEB" "${downloads:?}/chrome.deb"
  refresh_package_lists
  apt_get install -y --no-install-recommends "$downloads/chrome.deb" || die "apt-get could not install Google Chrome."
}
