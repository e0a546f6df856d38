"""Rebuilds the matcher's word vectors: `python -m engine.training.word_vectors`.

Each English word piece of all-MiniLM-L6-v2 (Apache-2.0) is encoded alone; the first principal
components are kept, as bytes. It downloads the encoder, 23 MB, from the model hub.
"""

import os
from pathlib import Path

import numpy as np

from engine.matching.vectors import FILE

ENCODER = "Xenova/all-MiniLM-L6-v2"
WIDTH = 96
BATCH = 512


def main() -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession

    model = hf_hub_download(ENCODER, "onnx/model_quantized.onnx")
    session = InferenceSession(model, providers=["CPUExecutionProvider"])
    vocabulary = Path(hf_hub_download(ENCODER, "vocab.txt")).read_text(encoding="utf-8").split("\n")
    kept = [row for row, piece in enumerate(vocabulary) if piece.isascii() and piece.lstrip("#").isalnum()]
    first, last = vocabulary.index("[CLS]"), vocabulary.index("[SEP]")

    batches = []
    for start in range(0, len(kept), BATCH):
        ids = np.array([[first, row, last] for row in kept[start : start + BATCH]])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        batches.append(session.run(None, inputs)[0].mean(1))
    vectors = np.concatenate(batches)  # (pieces, 384)
    vectors -= vectors.mean(0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, : -WIDTH - 1 : -1]
    table = np.round(vectors * 63 / np.abs(vectors).max()).astype(np.int8)
    pieces = np.frombuffer(" ".join(vocabulary[row] for row in kept).encode(), np.uint8)
    np.savez_compressed(FILE, table=table, pieces=pieces)


if __name__ == "__main__":
    main()
