"""Table 2 of Singh et al., "Improving Evidence Detection with Domain-specific Implicit Reasonings"."""

from borneout.lab.argument.scores import Macro

MODELS = ("majority", "BERT", "BERT + IRAC", "BERT + ARCT")
"""The paper's Random, BERT_base, BERT_in and BERT_out."""

_HUNDREDTHS = {
    "We should abolish zoos": ((43, 50, 47), (53, 55, 53), (55, 56, 54), (49, 52, 50)),
    "We should introduce compulsory voting": ((42, 50, 45), (53, 56, 54), (50, 55, 52), (51, 53, 51)),
    "We should ban whaling": ((42, 50, 45), (44, 52, 47), (42, 50, 46), (42, 50, 45)),
    "We should abolish capital punishment": ((43, 50, 46), (58, 57, 55), (52, 54, 52), (45, 51, 47)),
    "We should legalize cannabis": ((26, 50, 34), (54, 61, 56), (57, 56, 55), (51, 57, 52)),
    "We should ban school uniforms": ((42, 50, 45), (52, 55, 52), (56, 55, 54), (47, 50, 48)),
}
PUBLISHED = {
    model: {motion: Macro(*(value / 100 for value in row[place])) for motion, row in _HUNDREDTHS.items()}
    for place, model in enumerate(MODELS)
}
