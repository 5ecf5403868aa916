"""How well motions are told from topics, open questions, requests and unfinished motions.

python benchmarks/motion_check.py DATA
"""

import json
import sys
from collections.abc import Collection
from pathlib import Path

from borneout.argument.motions import WEIGHTS, takes_side
from borneout.lab.argument.labelled_texts import LABELS
from borneout.lab.argument.motion_check import MOTION, written_inputs


def motions_in(path: Path) -> set[str]:
    rows = map(json.loads, path.read_bytes().splitlines())
    return {each.get("motion") or each["claim"] for row in rows for each in row.get("motions", [row])}


def report(name: str, texts: Collection[str], *, are_motions: bool) -> None:
    wrong = sorted(text for text in texts if takes_side(text) != are_motions)
    print(f"{name}: {len(wrong)} of {len(texts)} wrongly {'refused' if are_motions else 'passed'} {wrong}")


def main(data: Path) -> None:
    dev = written_inputs("inputs-dev.toml")
    for kind in dict.fromkeys(dev.values()):
        report(kind, [text for text in dev if dev[text] == kind], are_motions=kind == MOTION)
    public = [data / name / "dev.jsonl" for name in ("evidence-2018", "evidence-2020", "stance")]
    for path in (*sorted(LABELS.glob("*.jsonl")), WEIGHTS.with_name("reasonings.jsonl"), *public):
        report(f"{path.parent.name}/{path.name}", motions_in(path), are_motions=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
