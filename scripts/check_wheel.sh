#!/usr/bin/env bash
# Build a wheel, install it away from the checkout, and run every command from it.
# usage: check_wheel.sh PYTHON [lowest]. With `lowest`, each dependency is installed at its lower bound.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$1" -m venv "$work/venv"
export PATH="$work/venv/bin:$PATH"
pip wheel --quiet --no-deps --wheel-dir "$work" "$root"
lowest=()
if [ "${2:-}" = lowest ]; then
    mapfile -t lowest < <(sed -nE '/^dependencies/,/^]/s/^ *"([^>]+)>=([0-9.]+).*/\1==\2/p' "$root/pyproject.toml")
fi
pip install --quiet "$work"/persum-*.whl "${lowest[@]}"
"$root/scripts/try_commands.sh"
