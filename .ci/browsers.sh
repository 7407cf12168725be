#!/usr/bin/env bash
# Installs the browsers and the PDF reader that the posted page is tested with, on Debian, as root.
set -euo pipefail

if ! { command -v chromedriver && command -v firefox-esr && command -v pdftotext; } > /dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        chromium chromium-driver firefox-esr poppler-utils fonts-dejavu-core
fi
