"""The public sets: whose they are, where they come from, and where they go in a data folder."""

import os
from dataclasses import dataclass
from pathlib import Path

from engine.home import home

INTENTS = (
    "AddToPlaylist",
    "BookRestaurant",
    "GetWeather",
    "PlayMusic",
    "RateBook",
    "SearchCreativeWork",
    "SearchScreeningEvent",
)
_GITHUB = "https://raw.githubusercontent.com"
_SPLITS = ("train.txt", "valid.txt", "test.txt")
_NLPCC = "nlpcc-iccpol-2016.kbqa.training-data"
DUCONV = {"train": "duconv/train.txt", "valid": "duconv/dev.txt", "test": "duconv/test_1.txt"}


@dataclass(frozen=True)
class Source:
    folder: str
    credit: str
    licence: str
    address: str
    files: tuple[str, ...]  # in its folder; a star stands for many
    downloads: tuple[str, ...] = ()  # under the address, if they are not the files themselves

    @property
    def link(self) -> str:
        """Its one archive, or else the folder of its files."""
        return f"{self.address}/{self.downloads[0]}" if len(self.downloads) == 1 else self.address

    def is_in(self, data: Path | None) -> bool:
        return any(any(((data or default_folder()) / self.folder).glob(name)) for name in self.files)


SOURCES = (
    Source(
        "duconv",
        "Wu et al. 2019",
        "none found",
        "https://bj.bcebos.com/paddlenlp/datasets",
        ("train.txt", "dev.txt", "test_1.txt"),
        ("DuConv.zip",),
    ),
    Source(
        "kdconv",
        "Zhou et al. 2020",
        "Apache-2.0",
        f"{_GITHUB}/thu-coai/KdConv/653db76432de09a004ba708a68f8bbd5500e6bec/data",
        tuple(f"{domain}/{part}.json" for domain in ("film", "music", "travel") for part in ("dev", "test")),
    ),
    Source(
        "opendialkg",
        "Moon et al. 2019",
        "CC BY-NC 4.0",
        f"{_GITHUB}/facebookresearch/opendialkg/main/data",
        ("opendialkg.csv",),
    ),
    Source(
        "snips",
        "Coucke et al. 2018",
        "CC0; cite the paper",
        f"{_GITHUB}/sonos/nlu-benchmark/b86ac7f1577868c42158d0dec77db50956046696/2017-06-custom-intent-engines",
        tuple(f"{intent}/{part}_{intent}.json" for intent in INTENTS for part in ("train", "validate")),
    ),
    Source(
        "shrdlurn",
        "Wang, Liang and Manning 2016",
        "none found",
        "https://github.com/dgaddy/environment-learning/archive",
        ("*.lisp",),
        ("b3907e150a6aceee9b7a475f3dcf916533da038a.zip",),
    ),
    Source(
        "wn18rr",
        "Dettmers et al. 2018",
        "none found",
        f"{_GITHUB}/DeepGraphLearning/KnowledgeGraphEmbedding/master/data/wn18rr",
        _SPLITS,
    ),
    Source(
        "fb15k-237",
        "Toutanova and Chen 2015",
        "none found",
        f"{_GITHUB}/villmow/datasets_knowledge_embedding/master/FB15k-237",
        _SPLITS,
    ),
    Source(
        "nell-995",
        "Xiong et al. 2017",
        "none found",
        f"{_GITHUB}/thunlp/OpenKE/3b7f0b19441f11d6bc9331e8d1001a056f759f00/benchmarks/NELL-995",
        _SPLITS,
        tuple(f"{name}2id.txt" for name in ("entity", "relation", "train", "valid", "test")),
    ),
    Source(
        "codex-s",
        "Safavi and Koutra 2020",
        "MIT",
        f"{_GITHUB}/tsafavi/codex/3132e426c2a6b643b70bad679905a3a6270be440/data/triples/codex-s",
        (*_SPLITS, "valid_negatives.txt", "test_negatives.txt"),
    ),
    Source(
        "metaqa",
        "Zhang et al. 2018",
        "CC BY 3.0",
        "https://huggingface.co/datasets/camazlucas/MetaQA/resolve/main",  # a third party's copy
        ("kb.txt", *(f"{hops}-hop/qa_{part}.txt" for hops in (1, 2) for part in ("dev", "test"))),
        ("kb/kb.txt", *(f"{hops}-hop/vanilla/qa_{part}.txt" for hops in (1, 2) for part in ("dev", "test"))),
    ),
    Source(
        "nlpcc2016",
        "NLPCC-ICCPOL 2016",
        "none found",
        f"{_GITHUB}/huangxiangzhou/NLPCC2016KBQA/ec4476feb1d7257029f769842fec7ada818c2afd/tuningWeight",
        (_NLPCC,),
    ),
)


def default_folder() -> Path:
    return Path(os.environ.get("HEARSAY_DATA") or home() / "data").expanduser()


def source_of(name: str) -> Source | None:
    """Of a set, such as `kdconv-travel`, or of a file, such as `duconv/dev.txt`."""
    first = name.partition("/")[0]
    return next((source for source in SOURCES if source.folder in (first, first.partition("-")[0])), None)
