"""The figures of Xu, Bao and Wang's KgDg paper."""

from eval.suite import Published

_METRICS = ("ppl", "f1", "bleu1", "bleu2", "distinct1", "distinct2")
_LARGER = "The full DuConv, five times our data; 300 wide, with 30,000 words and word2vec; all of test_1."


def _table(number: int, difference: str, rows: dict[str, tuple[float, ...]]) -> list[Published]:
    named = {system: dict(zip(_METRICS, figures, strict=False)) for system, figures in rows.items()}
    return [Published(f"KgDg, Table {number}", difference, named)]


PUBLISHED = {
    "table1": _table(
        1,
        _LARGER,
        {
            "KgDg": (20.1, 36.72, 0.33, 0.200, 0.051, 0.147),
            "Gen with knowledge": (27.3, 36.21, 0.32, 0.169, 0.049, 0.144),
            "Gen without": (20.3, 28.52, 0.29, 0.154, 0.032, 0.075),
            "S2S with knowledge": (13.53, 32.19, 0.226, 0.140, 0.064, 0.168),
            "S2S without": (20.16, 26.43, 0.187, 0.100, 0.032, 0.088),
        },
    ),
    "table2": _table(
        2,
        "Networks that cannot copy, with 30,000 words, so PPL does not compare. Their steps are not given.",
        {
            "KgDg, 300": (90.99, 23.85, 0.244, 0.183, 0.060, 0.031),
            "Gen with knowledge, 300": (114.48, 19.72, 0.201, 0.092, 0.029, 0.042),
            "KgDg, 900": (41.45, 29.56, 0.288, 0.149, 0.024, 0.050),
            "Gen with knowledge, 900": (68.90, 28.23, 0.249, 0.130, 0.010, 0.080),
            "KgDg, 3000": (22.49, 34.17, 0.313, 0.188, 0.049, 0.124),
            "Gen with knowledge, 3000": (49.91, 31.83, 0.312, 0.167, 0.032, 0.077),
        },
    ),
    "table3": _table(
        3,
        "After six epochs of the full DuConv. Its Gen stays near 30,000, its vocabulary's size, for five, "
        "likely because its public code trains only the BOW loss for that long. "
        "Here all losses are on from the start.",
        {"KgDg": (17.83,), "Gen with knowledge": (50.2,)},
    ),
}
