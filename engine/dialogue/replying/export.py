"""An export's folder, and its manifest. `engine.training.exporter` writes the rest."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from engine.dialogue.replying.gains import Settings
from engine.dialogue.replying.vocabulary import Vocabulary
from engine.errors import InputError

FORMAT = 1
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
                vocabulary = Vocabulary(**json.loads((folder / "vocabulary.json").read_bytes()))
                return cls(vocabulary, model["architecture"], Settings(**model["search"]), model["history"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"the model in {folder} is damaged: {error!r}") from error
        raise InputError(
            f"the model in {folder} has format {version}, and this Hearsay reads {FORMAT}: upgrade it"
        )

    def write(self, folder: Path) -> None:
        model = {"format": FORMAT, **asdict(self)}
        files = {"vocabulary.json": (model.pop("vocabulary"), None), "model.json": (model, 2)}
        for name, (content, indent) in files.items():
            (folder / name).write_text(json.dumps(content, ensure_ascii=False, indent=indent) + "\n", "utf-8")
