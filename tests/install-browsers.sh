#!/bin/sh
# Makes sure that the tests have a Chromium and a Firefox: the machine's own, else Debian's, else Playwright's.
set -eu
cd "$(dirname "$0")/../extension"

has_any() {
  for name; do command -v "$name" >/dev/null && return; done
  return 1
}

install() {
  if [ "$(id -u)" = 0 ] && grep -qsx 'ID=debian' /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1" >/dev/null
  else
    npx playwright install --with-deps "$2"
  fi
}

has_any "${CHROMIUM:-chromium}" google-chrome || install chromium chromium
has_any "${FIREFOX:-firefox-esr}" firefox || install firefox-esr firefox
