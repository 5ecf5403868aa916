"""A precision may be a default only while its verdicts are float32's."""

from functools import cache

import pytest
import torch

from borneout import Checker
from borneout.lab.datasets import read_examples

pytestmark = pytest.mark.slow

CPU_FEATURES = {"bfloat16": "avx512_bf16", "int8": "avx2"}
SAMPLE = pytest.param(("fever",), 100, id="sample")
WHOLE = pytest.param(("fever", "scifact", "fm2"), None, id="whole", marks=pytest.mark.exhaustive)


@cache
def outcomes(folder, limit, precision):
    """Each dev claim's verdict and label."""
    examples = read_examples(folder / "dev.jsonl")[:limit]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BORNEOUT_PRECISION", precision)
        findings = Checker(folder / "sources.jsonl").check_rows(example.row for example in examples)
        return [(finding.verdict, example.label) for (finding,), example in zip(findings, examples, strict=True)]


def false_supports(found):
    return sum(verdict == "supported" != label for verdict, label in found)


@pytest.mark.parametrize("precision", CPU_FEATURES)
@pytest.mark.parametrize(("sets", "limit"), [SAMPLE, WHOLE])
def test_a_default_precision_agrees_with_float32(data, sets, limit, precision):
    if not torch.cpu.get_capabilities().get(CPU_FEATURES[precision]):
        pytest.skip(f"this CPU has no fast {precision}")
    exact, fast = ([each for name in sets for each in outcomes(data / name, limit, p)] for p in ("float32", precision))
    same = sum(ours == theirs for ours, theirs in zip(fast, exact, strict=True))
    print(f"{precision}: {same} of {len(exact)} agree; false supports {false_supports(fast)}, {false_supports(exact)}")
    assert same >= 0.99 * len(exact)
    assert false_supports(fast) <= false_supports(exact)
