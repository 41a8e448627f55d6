#!/usr/bin/env bash
# Installs what the tests need and pip cannot give: three browsers, nginx, git, npm and a Chinese font.
set -euo pipefail
PATH=$PATH:/usr/sbin

missing=()
.venv/bin/python -c 'from tabletop_odds.export.browser import find_browser; find_browser()' \
    2>/dev/null || missing+=(chromium)
for program in nginx git npm; do
    command -v $program >/dev/null || missing+=("$program")
done
if [[ $(uname) == Linux ]]; then
    command -v firefox-esr firefox >/dev/null || missing+=(firefox-esr)
    command -v WebKitWebDriver >/dev/null || missing+=(webkit2gtk-driver)
    command -v Xvfb >/dev/null || missing+=(xvfb)
    [[ -n $(fc-list :lang=zh 2>/dev/null) ]] || missing+=(fonts-wqy-microhei)
fi
((${#missing[@]})) || exit 0

echo "Installing ${missing[*]}"
if command -v apt-get >/dev/null; then
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" fonts-liberation >/dev/null
elif command -v brew >/dev/null; then
    brew install "${missing[@]/chromium/google-chrome}"
else
    echo "Neither apt-get nor brew is here. Install them, then run this again." >&2
    exit 1
fi
