"""The model as the two graphs that serving runs: one that reads a turn, and one step of beam search.

K is the beam's width, W = V + L the said ids, and T the words so far.
"""

import torch
from torch import Tensor, nn

from engine.dialogue.replying.batch import Arrays
from engine.dialogue.replying.runtime import BEAM, GPU_BATCH, GUIDES, INPUTS, MEMORY, Reading
from engine.dialogue.replying.vocabulary import END
from engine.training.decoder import Memory
from engine.training.model import KgDg


class Read(nn.Module):
    def __init__(self, model: KgDg):
        super().__init__()
        self.model = model

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        model, batch = self.model, dict(zip(INPUTS, inputs, strict=True))
        encoded = model.encoder(batch)
        selection = model.select(model.prior(encoded), batch)
        memory = model.remember(encoded, selection, batch)
        bag = model.decoder.probabilities(memory, model.bag(memory, memory.plan))
        own = torch.arange(model.decoder.sayable, device=bag.device).expand(bag.shape[0], -1)
        read_ids = torch.cat([own, batch["facts"].index_select(0, batch["scene"])], 1)  # [N, W], by said id
        return (*memory, read_ids, model.start(memory), bag * float(model.shape.tracking), selection)


class Step(nn.Module):
    """Adds a word to each reply and keeps the K best. An ended reply goes on with padding, at no cost."""

    def __init__(self, model: KgDg):
        super().__init__()
        self.decoder = model.decoder

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        *remembered, read_ids = inputs[: len(MEMORY)]
        first_gain, repeat_gain, pair_gain, floor, offsets, state, words, last, weights = inputs[
            len(MEMORY) :
        ]
        decoder, memory = self.decoder, Memory(*remembered)
        column = last[:, :, None]  # last and weights are [N, K], words [N, K, T]
        matched = (column == memory.said_ids).float()
        covered = (words[:, :, :, None] == memory.said_ids[:, None]).float().amax(2)
        state = self._advance(read_ids.gather(1, last), decoder.source(memory, matched), state)
        chances = decoder.probabilities(memory, decoder(memory, state, matched, covered))  # [N, K, W]

        # Words already in the reply have their own gain, and those that would repeat a pair one more.
        gains = first_gain.scatter(2, words, repeat_gain.gather(2, words))
        followers = words[:, :, 1:] * (words[:, :, :-1] == column)
        gains = gains.scatter(2, followers, gains.gather(2, followers) * pair_gain)
        weights = (weights / (weights.amax(1, keepdim=True) + 1e-30))[:, :, None]
        going = weights * (column > END)
        totals = ((chances - floor).relu() * gains * going).scatter(2, column * 0, weights - going)

        weights, best = totals.flatten(1).topk(last.shape[1], 1)
        parent = torch.div(best, totals.shape[2], rounding_mode="trunc")
        last, rows = (best - parent * totals.shape[2]) * (weights > 0), parent + offsets
        words = torch.cat([words.flatten(0, 1)[rows], last[:, :, None]], 2)
        return last.max() > END, state.flatten(0, 1)[rows], words, last, weights

    def _advance(self, read: Tensor, source: Tensor, state: Tensor) -> Tensor:
        """The GRU as matrix products, which onnxruntime runs faster than one step of its GRU operator."""
        gru, table = self.decoder.gru, self.decoder.embedding.weight
        (input_weight, hidden_weight, input_bias, hidden_bias), width = gru.all_weights[0], gru.hidden_size
        if torch.onnx.is_in_onnx_export():  # onnxruntime works out the words' share once, as it loads
            gates = nn.functional.linear(table, input_weight[:, :-width], input_bias)[read]
            gates = gates + nn.functional.linear(source, input_weight[:, -width:])
        else:
            gates = nn.functional.linear(torch.cat([table[read], source], -1), input_weight, input_bias)
        new, new_candidate = gates.split([2 * width, width], -1)
        old, old_candidate = nn.functional.linear(state, hidden_weight, hidden_bias).split(
            [2 * width, width], -1
        )
        reset, keep = (new + old).sigmoid().split(width, -1)
        candidate = (new_candidate + reset * old_candidate).tanh()
        return candidate + keep * (state - candidate)


class EagerRuntime:
    """The same two graphs in plain PyTorch: what an export is checked and timed against."""

    def __init__(self, model: KgDg):
        self._read, self._step, self._place = Read(model).eval(), Step(model).eval(), model.device
        self.device = f"PyTorch on {model.device}"
        self.batch = GPU_BATCH if model.device.type == "cuda" else 32

    @torch.inference_mode()
    def read(self, batch: Arrays) -> Reading:
        outputs = self._read(*self._tensors(batch, INPUTS))
        return Reading(outputs[: len(MEMORY)], *(output.cpu().numpy() for output in outputs[len(MEMORY) :]))

    @torch.inference_mode()
    def decode(self, reading: Reading, inputs: Arrays, steps: int) -> Arrays:
        guides, beam = self._tensors(inputs, GUIDES), self._tensors(inputs, BEAM)
        for _ in range(steps):
            going, *beam = self._step(*reading.memory, *guides, *beam)
            if not going:
                break
        return {name: value.cpu().numpy() for name, value in zip(BEAM, beam, strict=True)}

    def _tensors(self, arrays: Arrays, names: tuple[str, ...]) -> list[Tensor]:
        return [torch.as_tensor(arrays[name], device=self._place) for name in names]
