"""An export's folder, and its manifest. `engine.training.exporter` writes the rest."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from engine.dialogue.replying.gains import Settings
from engine.dialogue.replying.vocabulary import Vocabulary
from engine.errors import InputError

FORMAT = 1
_CHECKED = ("encoder.onnx", "decoder.onnx", "vocabulary.json", "weights.safetensors")
SHIPPED = Path(__file__).resolve().parents[3] / "exports"


def find_export(model: str | Path) -> Path:
    """A shipped model's name, or a folder."""
    folder = SHIPPED / model if model in ("en", "zh") else Path(model)
    if not (folder / "model.json").is_file():
        raise InputError(f"{model} is not a model: give 'en', 'zh', or the folder of an export")
    return folder


@dataclass(frozen=True)
class Manifest:
    vocabulary: Vocabulary
    architecture: dict[str, Any]
    search: Settings = field(default_factory=Settings)
    history: list[dict[str, Any]] = field(default_factory=list)  # a record of each run that trained it

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            model = json.loads((folder / "model.json").read_bytes())
            version = model["format"]
            if version == FORMAT:
                for name, checksum in _checksums(folder).items():
                    if model.get("sha256", {}).get(name, checksum) != checksum:
                        raise ValueError(f"{name} is not the file that was exported")
                vocabulary = Vocabulary(**json.loads((folder / "vocabulary.json").read_bytes()))
                return cls(vocabulary, model["architecture"], Settings(**model["search"]), model["history"])
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"the model in {folder} is damaged: {error!r}") from error
        raise InputError(
            f"the model in {folder} has format {version}, and this Hearsay reads {FORMAT}: upgrade it"
        )

    def write(self, folder: Path) -> None:
        """After the other files, since it records their checksums."""
        model = {"format": FORMAT, **asdict(self)}
        _write_json(folder / "vocabulary.json", model.pop("vocabulary"), None)
        _write_json(folder / "model.json", model | {"sha256": _checksums(folder)}, 2)


def _checksums(folder: Path) -> dict[str, str]:
    paths = (folder / name for name in _CHECKED)
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths if path.exists()}


def _write_json(path: Path, content: object, indent: int | None) -> None:
    path.write_text(json.dumps(content, ensure_ascii=False, indent=indent) + "\n", "utf-8", newline="\n")
