#!/usr/bin/env bash
# Installs the browsers and the PDF reader that the posted page is tested with, on Debian, as root.
set -euo pipefail

bash "$(dirname "$0")/debian.sh" chromium chromium-driver firefox-esr poppler-utils fonts-dejavu-core
