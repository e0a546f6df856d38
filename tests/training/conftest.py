import json
import random

import pytest
import torch

from engine.cli import main

torch.set_num_threads(1)
TINY = ["--width=32", "--embedding=32", "--dropout=0", "--batch=16", "--support=8", "--query=8"]


def made_up_dialogues(count, seed=0):
    """Each has names and numbers of its own, so they can only be copied."""
    rng = random.Random(seed)

    def name():
        return "".join(rng.sample("赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施张", 3))

    for _ in range(count):
        film, star, director, height = name(), name(), name(), f"{rng.randrange(150, 200)}cm"
        facts = [[film, "主演", star], [film, "导演", director], [star, "身高", height]]
        rng.shuffle(facts)
        said = [f"推荐{film}，导演是{director}。", "好的。", f"主演是{star}。", "多高？", f"身高{height}。"]
        yield {
            "goal": [["START", film, star], [film, "主演", star]],
            "knowledge": facts,
            "conversation": said,
        }


@pytest.fixture(scope="session")
def unseen():
    return list(made_up_dialogues(6, seed=1))


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "train.txt"
    path.write_text("\n".join(json.dumps(d, ensure_ascii=False) for d in made_up_dialogues(80)), "utf-8")
    return path


@pytest.fixture(scope="session")
def arguments(corpus):
    return lambda out, *options: ["train", str(corpus), "--out", str(out), *TINY, *options]


@pytest.fixture(scope="session")
def train(arguments):
    return lambda out, *options: main(arguments(out, *options))


@pytest.fixture(scope="session")
def tiny_export(train, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    train(folder / "run", "--warm-epochs", "8", "--epochs", "2", "--rate", "0.01")
    main(["export", str(folder / "run"), str(folder / "export")])
    return folder / "export"
