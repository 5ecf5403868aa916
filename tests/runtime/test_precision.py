"""A precision may be a default only while its verdicts are float32's."""

import pytest

from borneout import Checker
from borneout.lab.datasets import read_examples
from borneout.runtime.precision import choose_precision

CLAIMS = 100


@pytest.mark.slow
def test_the_default_precision_agrees_with_float32(data, monkeypatch):
    default = choose_precision().name
    if default == "float32":
        pytest.skip("float32 is the default on this machine")
    examples = read_examples(data / "fever" / "dev.jsonl")[:CLAIMS]

    def verdicts(precision):
        monkeypatch.setenv("BORNEOUT_PRECISION", precision)
        checker = Checker(data / "fever" / "sources.jsonl")
        return [finding.verdict for (finding,) in checker.check_rows(example.row for example in examples)]

    def false_supports(found):
        return sum(verdict == "supported" != example.label for verdict, example in zip(found, examples, strict=True))

    exact, fast = verdicts("float32"), verdicts(default)
    assert sum(ours == theirs for ours, theirs in zip(fast, exact, strict=True)) >= 0.99 * CLAIMS
    assert false_supports(fast) <= false_supports(exact)
