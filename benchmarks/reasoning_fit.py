"""How many IRAC reasonings are shown, and how many of those are relevant, with and without the filter.

python benchmarks/reasoning_fit.py DATA

The labels in reasoning_fit.json are model-labelled, each under a digest of its evidence and reasoning. Relevant means
that the reasoning makes the evidence's point, for the evidence's side. A pair with no label is printed, to be judged.
"""

import hashlib
import json
import sys
from pathlib import Path

from borneout.argument.detector import Detector
from borneout.argument.weights import SHIPPED, Weights
from borneout.lab.argument.labelled import read_labelled
from borneout.lab.argument.reproduction import read_banks
from borneout.records import Candidate
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import EMBEDDER

LABELS = json.loads(Path(__file__).with_suffix(".json").read_text())


def report(name: str, pairs: list[tuple[str, str | None]]) -> None:
    shown = [(text, reasoning) for text, reasoning in pairs if reasoning]
    relevant = 0
    for text, reasoning in shown:
        digest = hashlib.sha256(f"{text}\n{reasoning}".encode()).hexdigest()[:8]
        relevant += digest in LABELS["relevant"]
        if digest not in LABELS["relevant"] + LABELS["irrelevant"]:
            print(f"{digest} {text}\n  => {reasoning}")
    print(f"{name}: {len(shown)} of {len(pairs)} shown, {relevant} of them relevant")


def main(data: Path) -> None:
    # The 99 acceptable rows and one more. The filter was tuned on the rest.
    rows = sorted(read_labelled(data / "evidence-2020/six-topics.jsonl"), key=lambda row: not row.acceptable)[:100]
    irac, _ = read_banks(data)
    vectors = [load_encoder(EMBEDDER).embed([row.motion, row.text]) for row in rows]
    nearest = [irac.nearest(pair[0], pair[1:], m=1)[0][0].argument.reasoning for pair in vectors]
    report("The paper's retrieval", [(row.text, reasoning) for row, reasoning in zip(rows, nearest, strict=True)])
    judged = Detector(Weights.load(SHIPPED), irac).judge(Candidate("", row.motion, row.text) for row in rows)
    report("Filtered", [(evidence.text, evidence.reasoning) for evidence in judged])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
