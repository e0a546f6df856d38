"""A model card, from what the manifest recorded."""

from typing import Any

from engine.dialogue.replying.export import Manifest

_LANGUAGES = {"en": "English", "zh": "Chinese"}


def model_card(manifest: Manifest, weights: int, terms: str) -> str:
    vocabulary, shape = manifest.vocabulary, manifest.architecture
    parts = [
        f"# Hearsay reply model, {_LANGUAGES[vocabulary.language]}",
        f"KgDg with {weights:,} weights, {shape['width']} wide."
        f" It can say {vocabulary.sayable:,} words unprompted"
        f"{' and copies all others from the facts' if vocabulary.copying else ''}. Load it with"
        " `Responder.load(FOLDER)`; train it further with `python -m engine train --from FOLDER`.",
        "## Terms and limits",
        terms.strip() or "None were stated. The terms of the training data apply.",
    ]
    for number, record in enumerate(manifest.history):
        parts += ["## Further training" if number else "## Training", *_run(record)]
    return "\n\n".join(parts) + "\n"


def _run(record: dict[str, Any]) -> list[str]:
    schedule, best = record["schedule"], record["best_epoch"]
    rows = [f"| {data['name']} | {data['dialogues']:,} | {data['samples']:,} |" for data in record["data"]]
    warm = min(best, schedule["warm_epochs"])
    stages = [f"{warm} supervised"] * (warm > 0) + [f"{best - warm} of {schedule['method']}"] * (best > warm)
    return [
        f"```\n{record['command']}\n```",
        "\n".join(["| data | dialogues | samples |", "| --- | --- | --- |", *rows]),
        f"Epochs: {', then '.join(stages)}. Validation perplexity, with a whole value as one word:"
        f" {record['perplexities'][best - 1]:.2f}.",
    ]
