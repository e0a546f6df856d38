"""Writes a model as an export, and reads its weights back for more training."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from safetensors import SafetensorError
from safetensors.torch import load_model, save

from engine.dialogue.replying.export import Manifest
from engine.errors import InputError
from engine.training.card import model_card
from engine.training.config import Architecture
from engine.training.model import KgDg
from engine.training.onnx_graphs import write_graphs


def export(source: Path, target: Path, terms: str = "") -> None:
    """From a run's folder, or another export. `target` appears whole or not at all."""
    if target.exists() and any(target.iterdir()) and not (target / "decoder.onnx").is_file():
        raise InputError(f"{target} holds other files: name a new folder, or an export to replace")
    model, manifest = load_weights(source)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch, "export")
        folder.mkdir()
        write_graphs(model, folder)
        save_weights(model, manifest, folder)
        (folder / "README.md").write_text(model_card(manifest, model.size, terms), "utf-8")
        if target.exists():
            shutil.copytree(
                target, folder, dirs_exist_ok=True, ignore=lambda *_: [f.name for f in folder.iterdir()]
            )
            target.rename(Path(scratch, "replaced"))
        folder.rename(target)


def save_weights(model: KgDg, manifest: Manifest, folder: Path) -> None:
    """In half precision, which halves the files and changes no score."""
    weights = {name: weight.detach().cpu().half() for name, weight in model.named_parameters()}
    (folder / "weights.safetensors").write_bytes(save(weights))
    manifest.write(folder)


def load_weights(folder: Path) -> tuple[KgDg, Manifest]:
    manifest = Manifest.read(folder)
    try:
        model = KgDg(Architecture(**manifest.architecture), manifest.vocabulary)
        load_model(model, folder / "weights.safetensors")
    except (OSError, RuntimeError, SafetensorError, TypeError) as error:
        raise InputError(f"the weights in {folder} cannot be loaded: {error}") from error
    return model.eval(), manifest
