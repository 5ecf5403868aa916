"""Semantic-level graph reasoning (section 3.2): an R-GCN over the Levi graph of the parse."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from borneout.siser.features import padded
from borneout.siser.settings import Settings

# Stored weights are indexed by a relation's place here: add new ones only with a new model format.
RELATIONS = (
    *("coreference", "dep", "acl", "acomp", "advcl", "advmod", "agent", "amod", "appos", "attr", "aux", "auxpass"),
    *("case", "cc", "ccomp", "compound", "conj", "csubj", "csubjpass", "dative", "det", "dobj", "expl", "intj"),
    *("mark", "meta", "neg", "nmod", "npadvmod", "nsubj", "nsubjpass", "nummod", "oprd", "parataxis", "pcomp"),
    *("pobj", "poss", "preconj", "predet", "prep", "prt", "punct", "quantmod", "relcl", "xcomp"),
)
COREFERENCE = RELATIONS.index("coreference")


def levi_edges(words: int, arcs: Tensor) -> Tensor:
    """The ``default`` edges ``[2, 2 * arcs]`` as (from, to), with each arc a node numbered after the words."""
    relation = torch.arange(words, words + len(arcs), device=arcs.device)
    return torch.stack([torch.cat([arcs[:, 0], relation]), torch.cat([relation, arcs[:, 1]])])


class RelationalConvolution(nn.Module):
    """One R-GCN layer (section 3.2.2) for the edge types default, reverse and self."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.default, self.reverse, self.loop, self.root = (nn.Linear(width, width, bias=False) for _ in range(4))

    def forward(self, nodes: Tensor, edges: Tensor) -> Tensor:
        """``nodes`` ``[n, width]`` and the default ``edges`` ``[2, e]`` to ``[n, width]``."""
        source, target = edges
        along = self.default(_mean_of_neighbours(nodes, source, target))
        against = self.reverse(_mean_of_neighbours(nodes, target, source))
        # A node's only self neighbour is itself, so that term and W0's share one product.
        return torch.relu(along + against + nodes @ (self.loop.weight + self.root.weight).T)


def _mean_of_neighbours(nodes: Tensor, source: Tensor, target: Tensor) -> Tensor:
    count = torch.bincount(target, minlength=len(nodes)).clamp(min=1)
    return torch.zeros_like(nodes).index_add(0, target, nodes.index_select(0, source)) / count[:, None]


class SemanticGraph(nn.Module):
    def __init__(self, encoder_width: int, settings: Settings) -> None:
        super().__init__()
        self.coreference = settings.coreference
        self.word = nn.Linear(encoder_width, settings.width)
        self.relation = nn.Embedding(len(RELATIONS), settings.width)
        self.layers = nn.ModuleList(RelationalConvolution(settings.width) for _ in range(settings.graph_layers))

    def forward(self, words: Sequence[Tensor], arcs: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """Each claim's words and arcs to H_sem ``[batch, nodes, width]`` and its mask ``[batch, nodes]``."""
        projected = self.word(torch.cat(list(words)).float()).float().split([len(own) for own in words])
        graphs, edges, first = [], [], 0
        for own_words, own_arcs in zip(projected, arcs, strict=True):
            kept = own_arcs if self.coreference else own_arcs[own_arcs[:, 2] != COREFERENCE]
            graphs.append(torch.cat([own_words, self.relation(kept[:, 2])]))
            edges.append(first + levi_edges(len(own_words), kept))
            first += len(graphs[-1])
        nodes, all_edges = torch.cat(graphs), torch.cat(edges, 1)
        for layer in self.layers:
            nodes = layer(nodes, all_edges)
        return padded(nodes.split([len(graph) for graph in graphs]))
