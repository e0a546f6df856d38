import datetime
import zipfile

import duckdb
import openpyxl
import pytest

from engine import InputError

FACTS = [("London", "capital of", "UK"), ("007", "code", "NO"), ("盗梦空间", "导演", "克里斯托弗·诺兰")]
CSV = "".join(",".join(fact) + "\n" for fact in FACTS)
HEADED = "head,relation,tail\n" + CSV


@pytest.fixture
def load(store, tmp_path):
    def load(content, name="graph.csv", **options):
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        load.report = str(store.load(tmp_path / name, **options))
        return [fact.key for fact in store.facts()]

    return load


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        HEADED,
        HEADED.encode("utf-8-sig"),
        HEADED.encode("utf-16"),
        HEADED.replace("\n", "\r\n"),
        HEADED.replace("\n", "\r"),
        HEADED.replace("\n", ",\n,,,\n\n"),
        HEADED.replace(",", " , "),
        HEADED.replace(",", "\t"),
        CSV.replace(",", "|"),
        "sep=;\n" + HEADED.replace(",", ";"),
        "My graph\n\n" + CSV,
        "Exported:,today\n,,\nSubject,PREDICATE,Object\n" + CSV,
        "实体,属性,值\n" + CSV,
        "film,relation,value\n" + CSV,
        HEADED + HEADED,
        "weight,tail,head,relation\n" + "".join(f"1,{t},{h},{r}\n" for h, r, t in FACTS),
        ",head,relation,tail\n" + "".join(f"0,{h},{r},{t}\n" for h, r, t in FACTS),
    ],
    ids=range(18),
)
def test_a_file_as_people_save_it_gives_the_clean_result(load, content):
    assert load(content) == FACTS


def test_chinese_in_gb18030(load):
    text = "头实体,关系,尾实体\n盗梦空间,导演,克里斯托弗·诺兰\n北京,所在国家,中国\n"
    assert load(text.encode("gb18030"))[0] == FACTS[2]


def test_chinese_in_big5_and_the_guess_is_reported(load):
    facts = [("臥虎藏龍", "導演", "李安"), ("悲情城市", "導演", "侯孝賢"), ("玉山", "位於", "臺灣")]
    assert load("".join(",".join(fact) + "\n" for fact in facts).encode("big5")) == facts
    assert "taken for big5" in load.report


@pytest.mark.parametrize("separator", "\t|")
def test_quotes_between_tabs_or_pipes_are_text_unless_a_value_needs_them(load, separator):
    facts = [('"Weird Al" Yankovic', "sang", '"Eat It"'), ('"open', "is", "a, b, c"), ('closed"', "is", "d")]
    assert load("".join(separator.join(fact) + "\n" for fact in facts), "a.txt") == facts
    assert load('x|said|"""Hi"", twice"\n'.replace("|", separator), "b.txt")[-1] == (
        "x",
        "said",
        '"Hi", twice',
    )


def test_a_wide_table_has_one_entity_a_row(load):
    facts = load("Films\nname,year,code,note\nSkyfall,2012,007,\nUp,,NO,1.50\n")
    assert facts == [
        ("Skyfall", "year", "2012"),
        ("Skyfall", "code", "007"),
        ("Up", "code", "NO"),
        ("Up", "note", "1.50"),
    ]
    assert "read 4 facts (4 new)" in load.report and "column 'name'" in load.report and "title" in load.report


def test_three_columns_are_wide_only_on_request(load):
    assert load("id,name,year\n1,Up,2009\n", entity="Name") == [("Up", "id", "1"), ("Up", "year", "2009")]
    assert load("name,genre\nUp,family\n", layout="wide")[-1] == ("Up", "genre", "family")
    assert load("a,b,c\n")[-1] == ("a", "b", "c")


def test_json_lines_keep_numbers_as_written_and_spread_lists(load):
    assert load('["a", "b", 1.50]\n\n["a", "b", true]\n', "a.jsonl") == [
        ("a", "b", "1.50"),
        ("a", "b", "true"),
    ]
    facts = load(
        '{"name": "Up", "cast": ["Ed", "Bob"], "year": null}\n{"name": "Her", "won": 1}\n', "b.jsonl"
    )
    assert facts[2:] == [("Up", "cast", "Ed"), ("Up", "cast", "Bob"), ("Her", "won", "1")]


def test_a_workbook_is_read_as_it_shows(load, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("films")
    sheet.append(["name", "code", "share", "released", "score"])
    sheet.append(["Skyfall", 7, 0.925, datetime.date(2012, 10, 26), 0.1 + 0.2])
    sheet["B2"].number_format, sheet["C2"].number_format = "000", "0%"
    book.save(tmp_path / "a.xlsx")
    assert [tail for *_, tail in load(None, "a.xlsx")] == ["007", "92.5%", "2012-10-26", "0.3"]
    assert "skipped the sheet 'Sheet'" in load.report


def test_a_typed_parquet_table(load, tmp_path):
    duckdb.sql("SELECT 'Up' AS name, 2009 AS year, ['Ed', 'Bob'] AS stars, NULL AS note").write_parquet(
        str(tmp_path / "a.parquet")
    )
    (tmp_path / "a.parquet").rename(tmp_path / "a[1].parquet")
    assert load(None, "a[1].parquet") == [
        ("Up", "year", "2009"),
        ("Up", "stars", "Ed"),
        ("Up", "stars", "Bob"),
    ]


def test_n_triples_use_labels_and_keep_namesakes_apart(load):
    label = "<http://www.w3.org/2000/01/rdf-schema#label>"
    facts = load(
        "# a comment\n"
        "<http://e.org/Q1> <http://e.org/p#capital%20of> <http://e.org/UK> .\n"
        f'<http://e.org/Q1> {label} "Londres"@fr .\n<http://e.org/Q1> {label} "London"@en .\n'
        '<http://f.org/UK> <http://e.org/code> "0\\u00307\\"x"^^<http://e.org/text>. # more\n',
        "a.nt",
    )
    assert facts == [
        ("London", "capital of", "UK (http://e.org/UK)"),
        ("London", "label", "Londres"),
        ("UK (http://f.org/UK)", "code", '007"x'),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", CSV + "a,b\n", "line 4: expected 3 values, but found 2"),
        ("a.csv", "a,b\n" + CSV, "line 1: expected 3 values"),
        ("a.csv", "Paris, Texas,year,1984\n" + CSV, "line 1: found 4 values"),
        ("a.csv", HEADED + "Paris, Texas,year,1984\n", "line 5: expected 3 values, but found 4"),
        ("a.csv", CSV + "a,,c\n", "line 4: the relation is empty"),
        ("a.csv", CSV + 'a,b,"c\n' + CSV, "line 4: a quotation mark"),
        ("a.csv", CSV + "a,b," + "c" * 10_001, "line 4: the tail has 10,001 characters"),
        ("a.csv", "a,is,b,0.9\nc,is,d,0.8\n", "needs a header"),
        ("a.csv", "n,a,b,c\nx,1,2,3\nz,4,5,6\ny,1,2\n", "line 4: expected 4 columns"),
        ("a.csv", "head,relation,tail\n", "no facts"),
        ("a.csv", "", "no facts"),
        ("a.csv", bytes(range(256)), "not text"),
        ("a.csv", ("北京,首都,中国\n" * 100).encode()[:-2], "is damaged.* save it as UTF-8"),
        ("a.csv", "head,relation,tail" + "," * 1000 + "x\na,b,c", "limit is 1,000 columns"),
        ("a.jsonl", "[" * 33 + "]" * 33, "line 1: .* limit is 32 levels"),
        ("a.jsonl", '["a", "b", "c"]\n{"head": \n', "line 2: not JSON"),
        ("a.jsonl", '["a", "b", {"c": 1}]', "line 1: a value is nested"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.nt", "<a> <b> <c> .\n<a> <b> c .\n", "line 2: expected <subject>"),
        ("a.xlsx", CSV, "not a readable xlsx"),
        ("a.parquet", CSV, "not a readable Parquet"),
        ("a.pdf", CSV, "not a known format"),
        ("absent.csv", None, "No such file"),
    ],
    ids=range(23),
)
def test_a_bad_file_names_its_fault_and_adds_nothing(store, load, name, content, message):
    with pytest.raises(InputError, match=message):
        load(content, name)
    assert store.facts() == [] and store.is_new


def test_the_size_limit_holds_unpacked_too(load, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", "x" * 200_000)
    duckdb.sql("SELECT 'a', 'b', repeat('x', 1000) FROM range(1000)").write_parquet(
        str(tmp_path / "a.parquet")
    )
    for name, content in ("a.csv", CSV * 2000), ("a.xlsx", None), ("a.parquet", None):
        with pytest.raises(InputError, match="limit of 100,000 bytes"):
            load(content, name, max_bytes=100_000)


def test_empty_cells_and_repeated_values_count_as_unpacked(load, tmp_path):
    book = openpyxl.Workbook()
    for row in range(1, 12):
        book.active.cell(row, 10_000).number_format = "0"
    book.save(tmp_path / "a.xlsx")
    duckdb.sql("SELECT 'a', 'b', [repeat('x', 1000)] FROM range(1000)").write_parquet(
        str(tmp_path / "a.parquet")
    )
    for name in "a.xlsx", "a.parquet":
        with pytest.raises(InputError, match="unpacked, the file is over the limit"):
            load(None, name, max_bytes=100_000)


def test_no_spreadsheet_cell_is_a_formula(store, tmp_path):
    store.add([("=1+1", "@sum", "-2+3"), ("+A1", "is", "-5")])
    store.dump(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").split()[1:] == ["'=1+1,'@sum,'-2+3", "'+A1,is,-5"]
    store.dump(tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text("utf-8").split() == ["'=1+1|'@sum|'-2+3", "'+A1|is|-5"]
    store.dump(tmp_path / "a.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_dump_holds_only_what_the_user_may_see(store, tmp_path):
    store.add(FACTS)
    store.teach(("Ann", "likes", "tea"), "ann", private=True)
    store.teach(("Oslo", "in", "Norway"), "ann")
    assert [store.dump(tmp_path / "a.tsv", user) for user in ("ann", "bob", None)] == [5, 3, 3]
    assert (tmp_path / "a.tsv").read_text("utf-8") == HEADED.replace(",", "\t")


def test_a_failed_dump_leaves_the_older_file(store, tmp_path):
    store.add([("a", "rings", "\x07")])
    (tmp_path / "a.xlsx").write_text("older")
    with pytest.raises(InputError, match="control character"):
        store.dump(tmp_path / "a.xlsx")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["older"]
