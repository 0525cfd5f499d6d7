#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image. All that is slow happens here.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=cmake/packages.sh
source workbook/cmake/packages.sh
apt-get update
if [[ $(apt-cache show libtomlplusplus-dev 2>/dev/null) != *Filename:* ]]; then
  cat >&2 <<'END'
This base image is too old for the workbook, as Gradescope's default, Ubuntu 22.04, is. It lacks some
packages, and its OpenCL driver fails on newer processors. Use the Dockerfile in this zip:
    unzip autograder.zip -d autograder
    docker build --platform linux/amd64 --tag YOU/autograder autograder
    docker push YOU/autograder
Then choose "Manual Docker Configuration" on Gradescope. Keep the image private: it has your seed.
END
  exit 1
fi
# shellcheck disable=SC2046  # It is a list of words.
install_missing "${student_packages[@]}" $(packages_for grade) $(library_packages)
install_clang

# One compiler at a time needs the least memory.
cmake -S workbook -B /tmp/workbook-build -G Ninja -DWORKBOOK_ONLY="$(paste -sd';' exercises)"
cmake --build /tmp/workbook-build --parallel 1
cmake --install /tmp/workbook-build --prefix /opt/workbook >/dev/null
rm -rf /tmp/workbook-build
install -m 644 course.toml /opt/workbook
XDG_CACHE_HOME=/tmp/workbook-cache /opt/workbook/bin/workbook doctor
