#!/usr/bin/env bash
# Retakes the manual's pictures with the built programs. It needs Chromium, and no display.
set -euo pipefail
cd "$(dirname "$0")/.."

shoot() {
  local name=$1
  shift
  build/bin/aglens "$@" --screenshot "docs/images/$name.png"
}

shoot window resources/examples/budget.py --stage call_trees --command 'Step: Step' \
  --command 'Step: Step'
shoot flow-graph resources/examples/training.py --stage control_flow --command 'Theme: Dark' \
  --command 'Hide boilerplate' --command 'Control-flow graph' --command 'Enlarge or shrink this pane'
shoot all-stages resources/examples/budget.py --step 2 --size 1920x900 --command 'All stages'
shoot ops resources/examples/ops.pbtxt --step 3

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The sample's sources are put on disk, as they are for someone who has just recorded them.
unpack() {
  sed "s|/example|$scratch|g" "$1" >"$scratch/${1##*/}"
  python3 - "$scratch/${1##*/}" <<'PYTHON'
import json, pathlib, sys
for event in map(json.loads, open(sys.argv[1])):
    if event.get("event") == "file":
        pathlib.Path(event["path"]).write_text(event["text"])
PYTHON
}
unpack tests/app/window/samples/train.aglens
shoot recording "$scratch/train.aglens" --function clip_gradients --command 'Hide boilerplate'
unpack tests/core/replay/golden/walk.aglens
steps=()
for _ in {1..10}; do steps+=(--command step.over); done
shoot replay "$scratch/walk.aglens" --function total_of --command program.tracing "${steps[@]}"

build/bin/aglens-cli export resources/examples/budget.py --format html --step 10 \
  --output "$scratch/page.html"
# Chromium will not start its sandbox as root, and the page is our own.
chromium --headless --no-sandbox --user-data-dir="$scratch" --window-size=1440,860 \
  --screenshot=docs/images/page.png "file://$scratch/page.html" 2>/dev/null
