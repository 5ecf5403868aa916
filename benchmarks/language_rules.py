"""How often the quantity rules fire on true and on false claims, and how fast references are resolved.

python benchmarks/language_rules.py DATA
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path

from borneout.language.context import resolve
from borneout.language.quantities import mismatches
from borneout.reading.documents import read_documents


def main(data: Path) -> None:
    for name in ("fever", "fm2", "scifact"):
        started = time.process_time()
        documents = {document.id: document for document in read_documents(data / name / "sources.jsonl", name)}
        read = time.process_time()
        sentences = [sentence for document in documents.values() for sentence in resolve(document).sentences]
        seconds = time.process_time() - read
        reworded = sum(bool(sentence.rewording) for sentence in sentences) / len(sentences)
        print(
            f"{name}: {reworded:.0%} of sentences reworded, {len(sentences) / seconds:,.0f} a second,"
            f" {seconds / (read - started):.1f} times the time that reading them takes"
        )

        counts = {"supported": Counter[str](), "refuted": Counter[str]()}
        for line in (data / name / "dev.jsonl").read_text(encoding="utf-8").splitlines():
            row = json.loads(line)
            if row["label"] in counts:
                gold = [documents[id].sentences[number] for group in row["evidence"] for id, number in group]
                found = mismatches(row["claim"], [text for s in gold for text in (s.text, s.title)])
                vetoes = [mismatch for mismatch in found if not mismatch.derivable]
                counts[row["label"]].update(
                    claims=1, vetoed=int(bool(vetoes)), conflict=int(any(v.conflicts for v in vetoes))
                )
        for label, count in counts.items():
            print(f"  {label}: {dict(count)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
