from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from borneout.errors import BorneoutError
from borneout.siser.cues import CUES
from borneout.siser.features import Batch, Features
from borneout.siser.network import Siser
from borneout.siser.semantic_graph import COREFERENCE, RELATIONS
from borneout.siser.settings import Settings
from borneout.siser.stored import load_verifier

D = 12
SMALL = Settings(width=8, heads=2, encoding="pairs")
SWITCHES = ["semantic_graph", "coreference", "selective_graph", "sequence", "prompt", "cues"]


def features(sentences, d=D):
    words = 4 * sentences
    arcs = [[n - 1, n, n % len(RELATIONS) if n % 4 else COREFERENCE] for n in range(1, words)]
    vectors = (torch.randn(d), torch.randn(d), torch.randn(3), torch.randn(sentences, d), torch.randn(sentences, CUES))
    return Features(*vectors, torch.randn(words, d), torch.tensor(arcs, dtype=torch.long).view(-1, 3))


def network(settings=SMALL):
    torch.manual_seed(0)
    return Siser(torch.randn(3, D), settings).eval()


@given(st.lists(st.integers(0, 5), min_size=1, max_size=4), st.sets(st.sampled_from(SWITCHES)))
def test_padding_and_batch_mates_change_nothing(counts, off):
    siser = network(replace(SMALL, **dict.fromkeys(off, False)))
    each = [features(count) for count in counts]
    together = siser(Batch.of(each))
    assert together.logits.isfinite().all()
    for place, (own, count) in enumerate(zip(each, counts, strict=True)):
        alone = siser(Batch.of([own]))
        torch.testing.assert_close(together.logits[place], alone.logits[0], atol=1e-4, rtol=1e-4)
        if "selective_graph" not in off:
            torch.testing.assert_close(together.selection[place, :, :count], alone.selection[0, :, :count])


@pytest.mark.parametrize("off", [[], *([name] for name in SWITCHES), SWITCHES])
def test_the_verdict_s_gradient_reaches_every_weight(off):
    siser = network(replace(SMALL, **dict.fromkeys(off, False))).train()
    logits = siser(Batch.of([features(count) for count in (0, 1, 5, 5)])).logits
    torch.nn.functional.cross_entropy(logits, torch.tensor([2, 0, 1, 0])).backward()
    for name, weight in siser.named_parameters():
        assert weight.grad.isfinite().all() and weight.grad.any(), name


def test_on_the_joined_pass_the_correction_starts_from_zero():
    batch = Batch.of([features(3)])
    assert torch.equal(network(replace(SMALL, encoding="joined"))(batch).logits, batch.prior)


@pytest.mark.parametrize("name", ["claim", "query", "sentences", "cues", "words", "arcs"])
def test_every_input_moves_the_shipped_verdict(name):
    siser = load_verifier().network
    torch.manual_seed(0)
    one, other = features(5, 768), features(5, 768)
    changed = replace(one, **{name: one.arcs[:3] if name == "arcs" else getattr(other, name)})
    assert not torch.allclose(siser(Batch.of([one])).logits, siser(Batch.of([changed])).logits, atol=1e-5, rtol=0)


@pytest.mark.parametrize("wrong", [{"encoding": "triples"}, {"subgraphs": 0}, {"width": 130}])
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(BorneoutError, match=next(iter(wrong))):
        Settings(**wrong)
