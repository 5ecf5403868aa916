"""Each layer against the paper's equations, worked out a node at a time in NumPy."""

import math

import numpy as np
import pytest
import torch
from torch_geometric.nn import RGCNConv

from borneout.siser.attention import Attention
from borneout.siser.fusion import Fusion
from borneout.siser.selective_graph import SelectiveGraph
from borneout.siser.semantic_graph import COREFERENCE, RelationalConvolution, SemanticGraph, levi_edges
from borneout.siser.sequence import SequenceReasoning
from borneout.siser.settings import Settings
from borneout.siser.verdict import PromptVerdict

WIDTH, HEADS = 4, 2
SETTINGS = Settings(width=WIDTH, heads=HEADS, subgraphs=3, encoding="pairs")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def array(tensor):
    return tensor.detach().double().numpy()


def assert_same(found, expected):
    np.testing.assert_allclose(array(found), np.array(expected), atol=1e-5)


def everyone(count):
    return torch.ones(1, count, dtype=torch.bool)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def gelu(x):
    return x * (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2


def mha(layer, query, memory):
    """Eq. 7, for one query."""
    heads, size = [], WIDTH // HEADS
    for head in range(HEADS):
        w_q, w_k, w_v = (
            array(w.weight)[head * size : (head + 1) * size] for w in (layer.query, layer.key, layer.value)
        )
        scores = np.exp([(w_q @ query) @ (w_k @ row) / math.sqrt(size) for row in memory])
        heads.append(sum(score * (w_v @ row) for score, row in zip(scores, memory, strict=True)) / scores.sum())
    return array(layer.output.weight) @ np.concatenate(heads)


def others(rows, i):
    return sum((row for j, row in enumerate(rows) if j != i), np.zeros(WIDTH))


def test_attention_reads_only_what_is_present():
    layer, queries, memory = Attention(WIDTH, HEADS), torch.randn(1, 2, WIDTH), torch.randn(1, 3, WIDTH)
    found = layer(queries, memory, torch.tensor([[True, False, True]]))
    assert_same(found[0], [mha(layer, query, array(memory)[0, [0, 2]]) for query in array(queries)[0]])
    assert not layer(queries, memory, ~everyone(3)).any()


def test_a_levi_graph_puts_a_node_on_every_arc():
    edges = levi_edges(3, torch.tensor([[1, 0, 7], [1, 2, 9]]))
    assert sorted(map(tuple, edges.T.tolist())) == [(1, 3), (1, 4), (3, 0), (4, 2)]


def test_the_graph_convolution_matches_torch_geometric():
    layer, nodes = RelationalConvolution(WIDTH), torch.randn(7, WIDTH)
    default = levi_edges(4, torch.tensor([[1, 0, 0], [1, 2, 0], [0, 2, 0]]))
    reference = RGCNConv(WIDTH, WIDTH, num_relations=3, bias=False)
    reference.weight.data = torch.stack([layer.default.weight.T, layer.reverse.weight.T, layer.loop.weight.T])
    reference.root.data = layer.root.weight.T
    edges = torch.cat([default, default.flip(0), torch.arange(7).expand(2, 7)], 1)
    kinds = torch.tensor([0] * 6 + [1] * 6 + [2] * 7)
    torch.testing.assert_close(layer(nodes, default), reference(nodes, edges, kinds).relu())


def test_the_semantic_graph_by_hand():
    graph = SemanticGraph(6, Settings(width=WIDTH, heads=HEADS, graph_layers=1))
    words = torch.randn(2, 6)
    found, present = graph([words], [torch.tensor([[0, 1, 5]])])

    head, dependent = array(graph.word(words))
    relation = array(graph.relation.weight[5])
    layer = graph.layers[0]
    default, reverse, own = (
        array(layer.default.weight),
        array(layer.reverse.weight),
        array(layer.loop.weight + layer.root.weight),
    )
    expected = [
        own @ head + reverse @ relation,
        own @ dependent + default @ relation,
        own @ relation + default @ head + reverse @ dependent,
    ]
    assert_same(found[0], np.maximum(expected, 0))
    assert present.all()


def test_coreference_arcs_can_be_switched_off():
    arcs = [torch.tensor([[0, 1, 5], [2, 0, COREFERENCE]])]
    nodes = [SemanticGraph(6, Settings(coreference=on))([torch.randn(3, 6)], arcs)[1].sum() for on in (True, False)]
    assert nodes == [5, 4]


@pytest.mark.parametrize("count", [1, 3])
def test_fusion(count):
    layer = Fusion(SETTINGS)
    claim, nodes, h_sem = torch.randn(1, WIDTH), torch.randn(1, count, WIDTH), torch.randn(1, 5, WIDTH)
    found_sent, found_fused = layer(claim, nodes, everyone(count), (h_sem, everyone(5)))

    h_sent = [others(array(nodes)[0], i) for i in range(count)]  # Eq. 3
    x = mha(layer.claim_attention, array(claim)[0], h_sent)  # Eq. 5
    w1, w2 = np.split(array(layer.gate.weight), 2, axis=1)
    fused = []
    for row in h_sent:
        y = mha(layer.semantic_attention, row, array(h_sem)[0])  # Eq. 6
        g = sigmoid(w1 @ x + w2 @ y)  # Eq. 8
        fused.append(g * x + (1 - g) * y)
    assert_same(found_sent[0], h_sent)
    assert_same(found_fused[0], fused)


@pytest.mark.parametrize(("count", "threshold"), [(1, 0.49), (5, 0.0), (5, 0.49), (5, 1.0)])
def test_selective_graph(count, threshold):
    layer = SelectiveGraph(Settings(width=WIDTH, heads=HEADS, subgraphs=3, threshold=threshold)).eval()
    claim, *rest = torch.randn(1, WIDTH), *torch.randn(3, 1, count, WIDTH)
    found, logits = layer(claim, *rest, everyone(count))

    c, e, h_sent, h_fused = array(claim)[0], *(array(rows)[0] for rows in rest)
    total, dropped = np.zeros((count, WIDTH)), 0
    for k, (w3, w4, w_sel) in enumerate(zip(array(layer.w3), array(layer.w4), array(layer.w_sel), strict=True)):
        p = [sigmoid(gelu(h_sent[i] @ w3) + (h_fused[i] + e[i]) @ w4 @ c / math.sqrt(WIDTH)) for i in range(count)]
        assert_same(logits[0, k].sigmoid(), p)
        p = [chance if chance >= threshold else 0 for chance in p]
        dropped += p.count(0)
        h_sel = [others([p[j] * h_fused[j] for j in range(count)], i) for i in range(count)]
        v = [sigmoid(w_sel @ np.concatenate([h_sel[i], e[i]])) for i in range(count)]
        for i in range(count):
            total[i] += gelu(e[i] + others([p[j] * v[j] * h_fused[j] for j in range(count)], i))  # Eq. 9, 10
    assert_same(found[0], total)
    if (count, threshold) == (5, 0.49):
        assert 0 < dropped < 15


def test_selection_is_sampled_in_training_only():
    layer = SelectiveGraph(Settings(width=WIDTH, heads=HEADS, dropout=0))
    given = (torch.randn(1, WIDTH), *torch.randn(3, 1, 5, WIDTH), everyone(5))
    assert not torch.equal(layer(*given)[0], layer(*given)[0])
    assert torch.equal(layer.eval()(*given)[0], layer(*given)[0])


def test_sequence_reasoning():
    layer, sentences = SequenceReasoning(SETTINGS), torch.randn(1, 3, WIDTH)
    positions = [[math.sin(i), math.cos(i), math.sin(i / 100), math.cos(i / 100)] for i in range(3)]
    e_seq = array(sentences)[0] + positions
    assert_same(layer(sentences, everyone(3))[0], [row + mha(layer.attention, row, e_seq) for row in e_seq])  # Eq. 11


def test_the_verdict_scores_against_the_label_words():
    words, query, memories = torch.randn(3, 6), torch.randn(1, WIDTH), torch.randn(3, 1, 2, WIDTH)
    layer = PromptVerdict(words, 3, SETTINGS).eval()
    found = layer(query, [(memory, everyone(2)) for memory in memories])

    read = [mha(own, array(query)[0], memory[0]) for own, memory in zip(layer.attentions, array(memories), strict=True)]
    h = array(layer.w_claim.weight) @ np.concatenate([array(query)[0], *read]) + array(layer.w_claim.bias)  # Eq. 12
    assert_same(found[0], [word @ h for word in array(words)])  # Eq. 13
