"""Scoring one's own predictions, app and graph, from files as people save them."""

import json

import pytest

from engine import App, InputError
from eval.__main__ import main
from eval.datasets.own import own_commands, own_questions
from eval.datasets.predictions import Prediction, aligned, read_predictions
from eval.runner import run_suite
from eval.suite import Request

PAIRS = [
    Prediction("你 看 过 英雄 吗", "你 看 过 这部 电影 吗"),
    Prediction("导演 是 张艺谋", "导演 是 张艺谋 啊"),
]
TABLES = {
    read_predictions: [("prediction", "reference"), *PAIRS],
    own_questions: [
        ("question", "answers"),
        ("英雄的导演是谁", "张艺谋"),
        ("英雄的主演是谁", "李连杰|梁朝伟"),
    ],
    lambda path: own_commands(path, App.load("blocks")): [
        ("sentence", "action", "blocks", "color"),
        ("把蓝色的方块涂成红色", "UpdateColor", "A", "红色"),
        ("今天天气怎么样", "", "", ""),
    ],
}


@pytest.fixture
def write(tmp_path):
    def written(text, name="mine.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return str(tmp_path / name)

    return written


@pytest.mark.parametrize(("read", "rows"), TABLES.items(), ids=["predictions", "questions", "commands"])
def test_files_as_people_save_them_read_alike(write, read, rows):
    clean = "".join("\t".join(row) + "\n" for row in rows)
    header, body = clean.split("\n", 1)
    as_json = "".join(
        json.dumps(dict(zip(header.upper().split(), row, strict=True))) + "\n" for row in rows[1:]
    )
    texts = [
        *(clean.replace(*change) for change in [("\n", "\r\n"), ("\t", ";"), ("\t", ","), ("\n", "\n\n")]),
        *(f"My examples\n\n{clean}", f"{header.title()}\n{body}", as_json),
    ]
    wanted = read(write(clean))
    assert len(wanted) == 2
    for text in texts:
        assert read(write(text)) == wanted, text
    for encoding in "utf-8-sig", "utf-16", "gb18030":
        assert read(write(clean, encoding=encoding)) == wanted, encoding


def test_markdown_around_a_table_is_no_example(write):
    wanted = [("Who?", ("Ann",))]
    assert own_questions(write("Mine:\n```csv\nquestion,answers\nWho?,Ann\n```\n")) == wanted
    assert own_questions(write("| question | answers |\n| :--- | --- |\n| Who? | Ann |\n")) == wanted


@pytest.mark.parametrize(
    ("footer", "cause"),
    [("Total,1", "totals"), ("合计,", "totals"), ("Saved on Monday", "expected 2 columns")],
)
def test_a_footer_is_no_example(write, footer, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        own_questions(write(f"question,answers\nTotal cost of Heat?,60\n{footer}\n"))


def test_the_examples_never_replace_an_input(write, tmp_path):
    path = write("a b\ta c\n")
    with pytest.raises(InputError, match="one of the inputs"):
        main(["dialogue", "--predictions", path, "--examples", path])
    main(["dialogue", "--predictions", path, "--examples", str(tmp_path / "new" / "examples.jsonl")])
    assert "a c" in (tmp_path / "new" / "examples.jsonl").read_text()


def test_predictions_take_no_model(write):
    with pytest.raises(InputError, match="either --predictions or --model"):
        run_suite("dialogue", Request(predictions=write("a\tb\n"), model="zh"))


def test_duconvs_form_needs_no_header_and_no_data(write):
    text = "".join("\t".join(pair) + "\n" for pair in PAIRS)
    assert read_predictions(write(f"My run\n{text}\t\n\n")) == PAIRS
    assert read_predictions(write('"say ""hi"""\t"hi\xa0you"\n')) == [('say "hi"', "hi you")]
    result = run_suite("dialogue", Request(predictions=write(text)))
    # Hits 4 + 6, of 6 + 6 characters said and 8 + 7 expected.
    assert result.rows[0].metrics["f1"] == pytest.approx(100 * 20 / 27)
    assert (result.set, result.published) == ("own", [])
    assert result.signature != run_suite("dialogue", Request(predictions=write(text * 2))).signature


def test_a_blank_line_is_an_empty_reply_only_if_the_count_needs_it(write):
    predictions = read_predictions(write("a\n\nb\nc\n\n"))
    assert aligned("", predictions, 3) == ["a", "b", "c"]
    assert aligned("", predictions, 4) == ["a", "", "b", "c"]
    for count in 2, 5:
        with pytest.raises(InputError, match=f"3 predictions and the set {count} samples"):
            aligned("", predictions, count)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no predictions"),
        ("a\tb\nc\n", "line 2: expected a prediction, one tab"),
        ("a;b\nc;d\n", "semicolons"),
        ('{"prediction": "a"}\n{"reply": ["b"]}\n', "line 2: prediction must be text"),
        ('{"prediction": "a"}\n{"prediction": "b", "reference": "c"}\n', "only some"),
        ("a\nb\n", "no references after a tab, so it needs a set"),
    ],
)
def test_bad_predictions_name_the_cause(write, text, cause):
    with pytest.raises(InputError, match=cause):
        run_suite("dialogue", Request(predictions=write(text)))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fly,Fly,,", "has no action 'Fly'"),
        ("drop it,Remove,red,", "Remove has no argument 'color'"),
        ("paint it,UpdateColor,mauve,", "'mauve' is not one of"),
        ("paint it,UpdateColor,red,", "UpdateColor needs blocks"),
        ("add it,AddBlock,,here", r"write it like \(2, 3\)"),
    ],
)
def test_a_bad_label_is_refused_with_its_line(write, line, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        own_commands(write(f"sentence,action,color,location\n{line}\n"), App.load("blocks"))


def test_ones_own_app(write):
    write("def dim(room, level): pass\ndef off(room): pass\n", "lamps.py")
    spec = "types: {room: [hall, kitchen], level: number}\nactions:\n  Dim: ['dim the {room} to {level}']\n"
    labelled = (
        "sentence,action,room,level\nplease dim the hall to five,Dim,Hall,5.0\n"
        "switch off the kitchen,Off,kitchen,\nhello,,,\ndim the hall to 3,Dim,kitchen,3\n"
    )
    app = write(spec + "  'Off': ['switch off the {room}']\n", "lamps.yaml")
    [row] = run_suite("commands", Request(app=app, labelled=write(labelled))).rows
    assert (row.metrics["action_accuracy"], row.metrics["exact"], row.metrics["wrong_action"]) == (
        1,
        0.75,
        0.25,
    )
    assert row.worst(1)[0]["sentence"] == "dim the hall to 3"


def test_ones_own_graph(write):
    graph = write("Oslo,capital of,Norway\nRome,capital of,Italy\nMilan,city in,Italy\n", "graph.csv")
    labelled = write(
        "question,answers\nWhat is the capital of Norway?,oslo\nIs Rome the capital of Italy?,Yes\n"
        "Who wrote Hamlet?,\nWhat is the capital of Italy?,Milan\n"
        'Is Oslo the capital of Norway?,TRUE\nWhat is the capital of Italy?,"[""Roma"", ""Rome""]"\n'
    )
    [row] = run_suite("questions", Request(graph=graph, labelled=labelled)).rows
    assert (row.metrics["hits1"], row.metrics["wrong"]) == (5 / 6, 1 / 6)
