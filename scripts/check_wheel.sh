#!/usr/bin/env bash
# Install PerSum away from the checkout, run every command from there, and say how large the installation is.
# usage: check_wheel.sh PYTHON [wheel|lowest|git]. `lowest` is the wheel with each dependency at its lower bound,
# and `git` is the last commit, by the checkout's git URL.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$1" -m venv "$work/venv"
export PATH="$work/venv/bin:$PATH"
if [ "${2:-}" = git ]; then
    pip install --quiet "git+file://$root"
else
    lowest=()
    if [ "${2:-}" = lowest ]; then
        mapfile -t lowest < <(sed -nE '/^dependencies/,/^]/s/^ *"([^>]+)>=([0-9.]+).*/\1==\2/p' "$root/pyproject.toml")
    fi
    pip wheel --quiet --no-deps --wheel-dir "$work" "$root"
    pip install --quiet "$work"/persum-*.whl "${lowest[@]}"
fi
"$root/scripts/try_commands.sh"
echo "The installation takes $(du -sm "$work/venv" | cut -f 1) MB."
