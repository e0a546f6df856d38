"""A GRU over padded sequences that never touches the padding.

PyTorch's packed GRU is slow to train on a CPU: each step's backward pass fills a tensor the size of
the whole batch. `_Recurrence` is the same arithmetic with its gradient written out.
"""

from typing import Any

import torch
from onnx import TensorProto
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence


def run_gru(gru: nn.GRU, inputs: Tensor, lengths: Tensor, initial: Tensor | None = None) -> Tensor:
    """inputs [N, T, in], lengths [N], initial [N, hidden] → [N, T, directions × hidden], zero at padding."""
    if torch.onnx.is_in_onnx_export():
        return _Operator.apply(inputs, lengths, *_as_onnx_weights(gru), gru.hidden_size)
    run, precision = (
        _run_on_cpu if gru.training and inputs.is_cpu else _run_packed,
        next(gru.parameters()).dtype,
    )
    with torch.autocast(inputs.device.type, enabled=False):  # rounding would build up from step to step
        return run(gru, inputs.to(precision), lengths, None if initial is None else initial.to(precision))


def _run_packed(gru: nn.GRU, inputs: Tensor, lengths: Tensor, initial: Tensor | None) -> Tensor:
    packed = pack_padded_sequence(inputs, lengths.cpu(), batch_first=True, enforce_sorted=False)
    states, _ = gru(packed, None if initial is None else initial[None])
    return pad_packed_sequence(states, batch_first=True)[0]


def _run_on_cpu(gru: nn.GRU, inputs: Tensor, lengths: Tensor, initial: Tensor | None) -> Tensor:
    count, longest, _ = inputs.shape
    lengths, order = lengths.sort(descending=True)
    alive = torch.arange(int(lengths[0]))[:, None] < lengths
    step, rank = alive.nonzero(as_tuple=True)
    start = inputs.new_zeros(count, gru.hidden_size) if initial is None else initial[order]
    outputs = []
    for weights, position in zip(gru.all_weights, (step, lengths[rank] - 1 - step), strict=False):
        input_weight, hidden_weight, input_bias, hidden_bias = weights
        index = order[rank] * longest + position
        gates = nn.functional.linear(inputs.flatten(0, 1).index_select(0, index), input_weight, input_bias)
        states = _Recurrence.apply(gates, start, hidden_weight, hidden_bias, alive.sum(1).tolist())
        outputs.append(inputs.new_zeros(count * longest, gru.hidden_size).index_copy_(0, index, states))
    return torch.cat(outputs, 1).view(count, longest, -1)


class _Recurrence(torch.autograd.Function):
    """Rows are in packed order: `sizes[t]` sequences are alive at step t, longest first."""

    @staticmethod
    def forward(
        ctx: Any, gates: Tensor, start: Tensor, weight: Tensor, bias: Tensor, sizes: list[int]
    ) -> Tensor:
        width = start.shape[1]
        recurrent, states = torch.empty_like(gates), gates.new_empty(len(gates), width)
        switches, candidates = gates[:, : 2 * width].clone(), gates[:, 2 * width :].clone()
        transposed, state, previous = weight.T.contiguous(), start, []
        for mixed, switch, candidate, output in zip(
            *(part.split(sizes) for part in (recurrent, switches, candidates, states)), strict=True
        ):
            previous.append(state[: len(output)])
            torch.addmm(bias, previous[-1], transposed, out=mixed)
            reset, keep = switch.add_(mixed[:, : 2 * width]).sigmoid_().chunk(2, 1)
            candidate.addcmul_(reset, mixed[:, 2 * width :]).tanh_()
            state = torch.lerp(candidate, previous[-1], keep, out=output)
        ctx.sizes = sizes
        ctx.save_for_backward(weight, torch.cat(previous), switches, candidates, recurrent[:, 2 * width :])
        return states

    @staticmethod
    def backward(ctx: Any, incoming: Tensor) -> tuple[Tensor | None, ...]:
        weight, previous, switches, candidates, recurrent = ctx.saved_tensors
        reset, keep = switches.chunk(2, 1)
        by_candidate = (1 - keep) * (1 - candidates.square())
        by_keep = (previous - candidates) * keep * (1 - keep)
        by_reset = by_candidate * recurrent * reset * (1 - reset)
        mixed = torch.stack([by_reset, by_keep, by_candidate * reset], 1)  # [rows, 3, width]
        total = incoming.clone(memory_format=torch.contiguous_format)
        steps = [total.new_zeros(ctx.sizes[0], total.shape[1]), *total.split(ctx.sizes)]
        parts = zip(steps, steps[1:], mixed.split(ctx.sizes), keep.split(ctx.sizes), strict=False)
        for before, now, slope, kept in reversed(list(parts)):
            slope.mul_(now[:, None])
            before[: len(now)].addcmul_(now, kept).addmm_(slope.flatten(1), weight)
        by_weight, by_bias = mixed.flatten(1).T @ previous, mixed.flatten(1).sum(0)
        mixed[:, 2] = by_candidate * total
        return mixed.flatten(1), steps[0], by_weight, by_bias, None


def _as_onnx_weights(gru: nn.GRU) -> list[Tensor]:
    """With the update gate before the reset gate."""
    reordered = [
        [weight.unflatten(0, (3, -1))[[1, 0, 2]].flatten(0, 1) for weight in side] for side in gru.all_weights
    ]
    inputs, hidden, *biases = (torch.stack(sides) for sides in zip(*reordered, strict=True))
    return [inputs, hidden, torch.cat(biases, 1)]


class _Operator(torch.autograd.Function):
    """Exports a bidirectional GRU as ONNX's own, which takes lengths and needs no packing around it."""

    @staticmethod
    def forward(ctx: Any, inputs: Tensor, *rest: Any) -> Tensor:
        return inputs.new_zeros(*inputs.shape[:2], 2 * rest[-1])  # only the shape matters to a trace

    @staticmethod
    def symbolic(graph: Any, inputs: Any, lengths: Any, *rest: Any) -> Any:
        *weights, size = rest
        states = graph.op(
            "GRU",
            graph.op("Transpose", inputs, perm_i=[1, 0, 2]),
            *weights,
            graph.op("Cast", lengths, to_i=TensorProto.INT32),
            hidden_size_i=size,
            direction_s="bidirectional",
            linear_before_reset_i=1,
        )
        shape = graph.op("Constant", value_t=torch.tensor([0, 0, -1]))
        joined = graph.op("Reshape", graph.op("Transpose", states, perm_i=[2, 0, 1, 3]), shape)
        return joined.setType(inputs.type().with_sizes([None, None, 2 * size]))
