"""Runs an export's two graphs in onnxruntime: on CUDA when that really loads, otherwise on the CPU."""

import ctypes
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from engine.dialogue.replying.batch import Arrays
from engine.errors import InputError

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import
import onnxruntime as ort

INPUTS = (
    *("facts", "roles", "entry_of", "said_ids", "goal", "values"),
    *("scene", "history", "turn", "manner", "heard", "tracked", "focus"),
)
MEMORY = ("fact_states", "fact_mask", "fact_ids", "history_states", "history_mask", "plan", "read_ids")
FORECAST = ("start", "bag", "selection")
GUIDES = ("first_gain", "repeat_gain", "pair_gain", "floor", "offsets")
BEAM = ("state", "words", "last", "weights")
DECODED = tuple(f"final_{name}" for name in BEAM)
GPU_BATCH = 256


class Reading(NamedTuple):
    memory: Sequence[Any]  # stays on the device
    start: np.ndarray  # [N, 1, D], the decoder's first state
    bag: np.ndarray  # [N, 1, W], each word's expected share of the reply
    selection: np.ndarray  # [N, F]


class Runtime(Protocol):
    device: str
    batch: int  # the turns that it best takes at once

    def read(self, batch: Arrays) -> Reading: ...

    def decode(self, reading: Reading, inputs: Arrays, steps: int) -> Arrays:
        """Advances the beam in `inputs` until all its replies have ended, or for `steps` words."""


class OnnxRuntime:
    def __init__(self, folder: Path, cuda: bool = True):
        providers = ["CUDAExecutionProvider"] * (cuda and _cuda_may_load()) + ["CPUExecutionProvider"]
        self._encoder, self._decoder = (
            _open(folder / f"{name}.onnx", providers) for name in ("encoder", "decoder")
        )
        # Only a loaded model tells: CUDA is listed as available even where it cannot load.
        self.device = "CUDA" if "CUDAExecutionProvider" in self._decoder.get_providers() else "CPU"
        self.bound = self.device == "CUDA"  # on a CPU, binding only costs time
        self.batch = GPU_BATCH if self.bound else 8  # on a CPU, more only waits for the longest reply
        self._read = [node.name for node in self._encoder.get_inputs()]  # a baseline leaves some out

    def read(self, batch: Arrays) -> Reading:
        inputs = {name: batch[name] for name in self._read}
        *memory, start, bag, selection = self._run(self._encoder, inputs, (*MEMORY, *FORECAST))
        return Reading(memory, start, bag, selection)

    def decode(self, reading: Reading, inputs: Arrays, steps: int) -> Arrays:
        inputs = inputs | dict(zip(MEMORY, reading.memory, strict=True), steps=np.array(steps, np.int64))
        return dict(zip(BEAM, self._run(self._decoder, inputs, DECODED), strict=True))

    def _run(self, graph: Any, inputs: dict[str, Any], outputs: tuple[str, ...]) -> list[Any]:
        """IO binding keeps a turn's memory on the device between the two calls."""
        if not self.bound:
            return list(graph.run(outputs, inputs))
        binding = graph.io_binding()
        for name, value in inputs.items():
            (binding.bind_ortvalue_input if name in MEMORY else binding.bind_cpu_input)(name, value)
        for name in outputs:
            binding.bind_output(name, self.device.lower() if name in MEMORY else "cpu")
        graph.run_with_iobinding(binding)
        values = zip(outputs, binding.get_outputs(), strict=True)
        return [value if name in MEMORY else value.numpy().copy() for name, value in values]


def _open(path: Path, providers: list[str]) -> Any:
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1  # the matrices are too small to share out
    options.log_severity_level = 3
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    try:
        return ort.InferenceSession(path, options, providers=providers)
    except Exception as error:  # onnxruntime's errors share no base class
        raise InputError(f"{path} cannot be loaded as a model: {error}") from error


@cache
def _cuda_may_load() -> bool:
    if "CUDAExecutionProvider" not in ort.get_available_providers():
        return False
    try:  # without a driver, asking for CUDA only prints a page of errors
        ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return False
    ort.preload_dlls()
    return True
