"""Starts the embeddings from a BERT's word pieces, reduced to their main components."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from torch.nn.functional import normalize

from engine.dialogue.replying.vocabulary import SPECIALS
from engine.errors import InputError
from engine.training.model import KgDg


@torch.no_grad()
def start_embeddings(model: KgDg, source: str) -> None:
    """`source` is a name on huggingface.co, or a folder, with `vocab.txt` and `model.safetensors`."""
    try:
        listing, weights = (
            Path(source, name) if Path(source).is_dir() else Path(hf_hub_download(source, name))
            for name in ("vocab.txt", "model.safetensors")
        )
        ids = {piece: index for index, piece in enumerate(listing.read_text("utf-8").split("\n"))}
        with safe_open(weights, "pt") as file:
            names = file.keys()
            table = file.get_tensor(next(name for name in names if name.endswith("word_embeddings.weight")))
    except (OSError, ValueError, StopIteration) as error:
        raise InputError(f"cannot load the embeddings of {source}: {error}") from error
    words = model.vocabulary.words[len(SPECIALS) :]
    vectors = torch.stack([table[_pieces(word.lower(), ids)].sum(0) for word in words]).float()
    left, scales, _ = torch.linalg.svd(normalize(vectors - vectors.mean(0)), full_matrices=False)
    reduced = normalize((left * scales)[:, : model.shape.embedding])
    own = model.embedding.weight[len(SPECIALS) :, : reduced.shape[1]]
    own.mul_(0.3).add_(reduced, alpha=0.18 * reduced.shape[1] ** 0.5)  # some noise keeps anagrams apart


def _pieces(word: str, ids: dict[str, int]) -> list[int]:
    """Longest first."""
    pieces = []
    while word:
        size = next((size for size in range(len(word), 0, -1) if word[:size] in ids), 1)
        pieces.append(ids.get(word[:size], 0))
        word = word[size:]
    return pieces
