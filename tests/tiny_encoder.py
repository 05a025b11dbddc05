"""A pretrained encoder that needs no download."""

import torch
import transformers
from tokenizers import BertWordPieceTokenizer


def write_tiny_encoder(directory):
    """Write a very small untrained BERT of 40 positions, with a subword for each letter."""
    directory.mkdir(exist_ok=True)
    letters = [*map(chr, range(ord("ء"), ord("ي") + 1)), *"xyz"]
    subwords = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "+", *letters]
    subwords += [f"##{letter}" for letter in letters]
    vocabulary = {subword: index for index, subword in enumerate(subwords)}
    BertWordPieceTokenizer(vocabulary, strip_accents=False).save(str(directory / "tokenizer.json"))
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(subwords),
        max_position_embeddings=40,
        hidden_size=32,
        intermediate_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
    )
    transformers.BertModel(config).save_pretrained(directory)
