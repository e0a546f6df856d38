"""Traces the two graphs into ONNX. The decoder's file holds the whole loop, so a reply takes two calls."""

import io
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from engine.dialogue.replying.batch import collate
from engine.dialogue.replying.example import encode
from engine.dialogue.replying.runtime import BEAM, DECODED, FORECAST, GUIDES, INPUTS, MEMORY
from engine.dialogue.replying.scene import Scene
from engine.dialogue.replying.vocabulary import START
from engine.dialogue.sample import Sample
from engine.training.graphs import Read, Step
from engine.training.model import KgDg

_TRACED = Sample((("START", "a", "b"), ("a", "r", "b")), (("a", "s", "c"), ("b", "s", "d")), ("a c", "d"))
_CARRIED = tuple(f"{name}_so_far" for name in BEAM)


@torch.no_grad()
def write_graphs(model: KgDg, folder: Path) -> None:
    scene = Scene(model.vocabulary, _TRACED.goal, _TRACED.knowledge)
    batch = collate([encode(scene, _TRACED), encode(scene, replace(_TRACED, history=()))])
    inputs = tuple(torch.from_numpy(batch[name]) for name in INPUTS)
    read = Read(model).eval()
    *memory, start, bag, _ = read(*inputs)
    guides = bag.repeat(1, 3, 1), bag.repeat(1, 3, 1), torch.ones(1), torch.zeros(1), torch.tensor([[0], [3]])
    beam = start.repeat(1, 3, 1), torch.full((2, 3, 4), START), torch.full((2, 3), START), torch.ones(2, 3)
    stepped = ("going", *(f"next_{name}" for name in BEAM))
    step = _traced(Step(model).eval(), (*memory, *guides, *beam), (*MEMORY, *GUIDES, *_CARRIED), stepped)
    onnx.save(_traced(read, inputs, INPUTS, (*MEMORY, *FORECAST)), folder / "encoder.onnx")
    onnx.save(_looped(step), folder / "decoder.onnx")


def _traced(
    graph: nn.Module, inputs: tuple[Tensor, ...], names: tuple[str, ...], outputs: tuple[str, ...]
) -> onnx.ModelProto:
    buffer = io.BytesIO()
    axes = {
        name: {axis: f"{name}_{axis}" for axis in range(value.dim())}
        for name, value in zip(names, inputs, strict=True)
    }
    with warnings.catch_warnings(action="ignore"):  # the newer exporter cannot trace packed sequences
        torch.onnx.export(
            graph,
            inputs,
            buffer,  # type: ignore[arg-type]
            input_names=names,
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=18,
            dynamo=False,
        )
    return _halved(onnx.load_from_string(buffer.getvalue()))


def _halved(model: onnx.ModelProto) -> onnx.ModelProto:
    """Stores the weights in half precision. onnxruntime widens them once, as it loads."""
    for tensor in model.graph.initializer:
        if tensor.data_type == TensorProto.FLOAT and len(tensor.dims) > 1:
            name = tensor.name
            tensor.CopyFrom(
                numpy_helper.from_array(numpy_helper.to_array(tensor).astype(np.float16), f"{name}.half")
            )
            model.graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=TensorProto.FLOAT))
    return model


def _looped(step: onnx.ModelProto) -> onnx.ModelProto:
    """Repeats the step up to `steps` times, while any reply is going."""

    def scalar(name: str, kind: int) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, kind, [])

    def like_the_beam(names: tuple[str, ...]) -> list[onnx.ValueInfoProto]:
        kinds = [value.type.tensor_type for value in carried]
        return [
            helper.make_tensor_value_info(name, kind.elem_type, [None] * len(kind.shape.dim))
            for name, kind in zip(names, kinds, strict=True)
        ]

    graph = step.graph
    fixed, carried = graph.input[: -len(BEAM)], graph.input[-len(BEAM) :]
    inputs = [
        scalar("iteration", TensorProto.INT64),
        scalar("go", TensorProto.BOOL),
        *like_the_beam(_CARRIED),
    ]
    outputs = [
        scalar("going", TensorProto.BOOL),
        *like_the_beam(tuple(value.name for value in graph.output[1:])),
    ]
    body = helper.make_graph(graph.node, "step", inputs, outputs, graph.initializer)
    loop = helper.make_node("Loop", ["steps", "true", *BEAM], DECODED, body=body)
    inputs = [*fixed, *like_the_beam(BEAM), scalar("steps", TensorProto.INT64)]
    true = numpy_helper.from_array(np.array(True), "true")
    search = helper.make_graph([loop], "search", inputs, like_the_beam(DECODED), [true])
    return helper.make_model(search, ir_version=step.ir_version, opset_imports=step.opset_import)
