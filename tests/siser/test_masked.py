import pytest
import torch
from tokenizers.pre_tokenizers import ByteLevel
from transformers import RobertaConfig, RobertaForMaskedLM, RobertaTokenizer

from borneout.errors import BorneoutError
from borneout.siser.masked import MaskedBackbone, load_masked

MERGES = [("Ġ", "Y"), ("ĠY", "e"), ("ĠYe", "s"), ("Ġ", "N"), ("ĠN", "o"), ("Ġ", "M")]
VOCABULARY = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(ByteLevel.alphabet()), *map("".join, MERGES)]
TOKENIZER = RobertaTokenizer(vocab={token: number for number, token in enumerate(VOCABULARY)}, merges=MERGES)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A tiny model of the paper's kind, with random weights."""
    folder = tmp_path_factory.mktemp("roberta")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    RobertaForMaskedLM(RobertaConfig(vocab_size=len(VOCABULARY), type_vocab_size=1, **sizes)).save_pretrained(folder)
    TOKENIZER.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def backbone(folder):
    return load_masked(folder)


def test_the_prompt_is_the_papers_and_a_mask_in_the_claim_is_text(backbone):
    ids, mask = backbone.prompt("A <mask> mill.")
    assert TOKENIZER.decode(ids) == "<s>A <mask> mill. It was<mask> .</s>"
    assert [place for place, token in enumerate(ids) if token == TOKENIZER.mask_token_id] == [mask]


def test_an_overlong_claim_keeps_its_prompt(backbone):
    ids, mask = backbone.prompt("mill " * 2000)
    assert ids[mask] == TOKENIZER.mask_token_id
    assert backbone.encode_claims(["mill " * 2000])[1].shape == (1, 16)


def test_states_match_the_model_run_on_each_text_alone(backbone, folder):
    reference = RobertaForMaskedLM.from_pretrained(folder).roberta
    pairs = [("It grinds rye. " * (n % 7 + 1), f"Mill {n} is open.") for n in range(20)]
    for pair, encoding in zip(pairs, backbone.encode(pairs), strict=True):
        expected = reference(**TOKENIZER(*pair, return_tensors="pt")).last_hidden_state[0]
        torch.testing.assert_close(encoding.states, expected)
    ids, mask = backbone.prompt("A mill.")
    firsts, masks = backbone.encode_claims(["A mill.", "A much longer claim about a mill."])
    expected = reference(torch.tensor([ids])).last_hidden_state[0]
    torch.testing.assert_close(torch.stack([firsts[0], masks[0]]), expected[[0, mask]])


def test_label_words_are_the_output_embeddings_after_a_space(backbone):
    ids = TOKENIZER.convert_tokens_to_ids(["ĠYes", "ĠNo", "ĠM"])
    assert torch.equal(backbone.label_words(), backbone.model.lm_head.decoder.weight[ids])


def test_a_model_cut_to_fewer_layers_is_saved_that_way(folder, tmp_path):
    cut = MaskedBackbone(folder, layers=1).eval()
    cut.save(tmp_path)
    loaded = load_masked(tmp_path)
    assert len(loaded.model.roberta.encoder.layer) == 1
    torch.testing.assert_close(loaded.encode_claims(["A mill."]), cut.encode_claims(["A mill."]))


def test_missing_weights_are_refused_rather_than_made_up(folder, tmp_path):
    with pytest.raises(BorneoutError, match=r"no weights for roberta\.encoder\.layer\.2"):
        MaskedBackbone(folder, layers=3)
    with pytest.raises(BorneoutError, match="holds no masked language model"):
        MaskedBackbone(tmp_path)
