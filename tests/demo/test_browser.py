"""The page as people use it, in Chromium."""

import csv
import re

from openpyxl import load_workbook
from playwright.sync_api import expect

from demo.memory import Memory
from engine import Store
from engine.dialogue.corpus import read_dialogues
from eval.result import Result, write
from eval.suite import Row

CODE = [
    "<img src=x onerror=alert(1)>",
    "\"'</svg><script>alert(1)</script> ${7*7} {{7*7}}",
    "![a](x.png) [b](x)",
    "'); DROP TABLE facts; --",
    '=HYPERLINK("x")',
    "@SUM(1+1)",
]
MARKUP = " ".join(CODE)


def test_the_bot_leads_a_whole_conversation(user):
    user.open("Chat")
    user.see("#topic-start").fill("incep")
    user.click(re.compile("^Inception$"), ".suggestions")
    user.enter("To", "Titanic")
    assert "Inception" in user.reply()
    assert re.search("CPU|CUDA", user.see(".device").inner_text())
    stops = user.see(".path li")
    assert stops.all_inner_texts()[:2] == ["START", "Inception"]
    assert stops.last.get_attribute("class") != "reached"

    replies = [user.say("Tell me more") for _ in range(6)]
    assert "Titanic" in " ".join(replies)
    assert stops.all_inner_texts() == user.see(".path .reached").all_inner_texts()
    assert "Titanic" in " ".join(user.see(".facts").all_inner_texts())

    user.enter("To", "Zzyzx")
    assert "Zzyzx" in user.see(".problem").inner_text()
    assert user.reply() == replies[-1]


def test_a_better_reply_waits_for_the_operators_approval(user):
    user.open("Chat")
    user.see("#topic-start").fill("Inception")
    user.enter("To", "Titanic")
    user.click("Bad reply")
    user.click("Write a better one")
    user.enter("A better reply", MARKUP)
    user.open("Feedback")
    expect(user.see(".opinions ins").first).to_have_text(MARKUP)
    user.click(re.compile("^Approve$"))
    assert user.see(".opinions [aria-pressed=true]").all_inner_texts() == ["Approved"]
    with user.page.expect_download() as download:
        user.click("Download English")
    assert [sample.response for [sample] in read_dialogues(download.value.path())] == [MARKUP]
    user.click("shipped")
    assert user.see(".models [aria-pressed=true]").all_inner_texts() == ["shipped", "shipped"]
    assert not user.see(".problem").count()


def test_feedback_can_be_given_in_one_click(user):
    user.open("Feedback")
    for _ in range(2):
        user.click("Good reply", ".sample")
        assert user.reply() in user.see(".opinions tr").first.inner_text()
        user.click("Remove", ".opinions")
        user.click("Another one")
        assert not user.see(".sample [aria-pressed=true]").count()


def test_an_answer_comes_with_its_evidence(user):
    user.open("Ask")
    assert "Christopher Nolan" in user.say("Who directed Inception?")
    assert user.see(".evidence .node text").all_text_contents() == ["Inception", "Christopher Nolan"]


def test_a_refused_request_says_so_and_keeps_what_was_typed(user):
    user.open("Ask")
    user.page.route("**/run/predict", lambda route: route.fulfill(status=429, json={"error": "no"}), times=1)
    user.enter("Message", "Who directed Inception?")
    assert "Wait a moment" in user.see(".problem").inner_text()
    user.click("Send")
    assert "Christopher Nolan" in user.reply()
    assert not user.see(".problem").count()


def test_switching_profile_takes_a_fact_from_pending_to_verified(user):
    user.open("Ask")
    user.say("Tallinn is the capital of Estonia")
    row = user.see(".memory tr").filter(has_text="Tallinn")
    for profile in ["Bob", "Chen"]:
        assert "pending" in row.inner_text()
        user.click(profile, ".profiles")
        user.click("Check someone's fact")
        assert "Tallinn" in user.reply()
        user.click("Yes", ".options")
    assert re.search(r"verified\s+user \d+\s+2 yes, 0 no", row.inner_text())
    user.click("a guest", ".profiles")
    assert "Tallinn" in user.say("What is the capital of Estonia?")


def test_import_search_page_export_and_forget(user, tmp_path):
    user.open("Ask")
    (bad := tmp_path / "bad.csv").write_text("fern 1,needs,shade\nfern 2,needs\n")
    user.see("input[type=file]").set_input_files(bad)
    expect(user.see(".problem")).to_contain_text("line 2")

    (good := tmp_path / "ferns.csv").write_text("".join(f"fern {n},needs,shade\n" for n in range(12)))
    user.see("input[type=file]").set_input_files(good)
    expect(user.see(".notice")).to_contain_text("12")
    user.enter("Search what it knows", "fern shade")
    expect(user.see(".memory .pager")).to_contain_text("1–10 of 12")
    user.click("Next")
    for _ in range(2):
        user.click("Forget", ".memory")
    assert "1–10 of 10" in user.see(".memory .pager").inner_text()

    with user.page.expect_download() as download:
        user.click(".tsv")
    assert download.value.path().read_text("utf-8").count("\tneeds\tshade") == 10
    user.click("Forget all", ".sources li:has-text('ferns.csv')")
    assert "Nothing here" in user.see(".memory").inner_text()


def cell(user, x, y):
    return user.see(f".cells [title^='({x}, {y})']").get_attribute("title")


def test_commands_change_the_world_and_can_be_undone(user):
    user.open("Commands")
    user.click("move the blue block to the left of the circle")
    assert cell(user, 4, 5) == "(4, 5) A: blue cube"
    assert user.see(".steps code").count() > 1
    user.click("Undo")
    assert cell(user, 4, 5) == "(4, 5)"
    user.say("paint the red block orange")
    user.click("(4, 7)", ".cells")
    assert [cell(user, 4, 7), cell(user, 5, 5)] == ["(4, 7) D: orange square", "(5, 5) B: red circle"]
    user.click("Flights")
    user.say("fly from London to Tokyo")
    assert user.see(".route span").all_inner_texts() == ["London", "Tokyo"]


def test_a_wording_is_taught_by_showing_it_with_the_keyboard(user):
    user.open("Commands")
    user.say("zorch the square")
    user.see(".cells [tabindex='0']").focus()
    for key in ["ArrowDown"] * 2 + ["ArrowRight"] * 4 + ["Enter"]:
        user.page.keyboard.press(key)
    user.click("Remove", ".sketch")
    user.click("Teach it")
    assert cell(user, 4, 7) == "(4, 7)"
    user.say("zorch the triangle")
    assert cell(user, 7, 2) == "(7, 2)"
    assert "zorch" in user.see(".wordings").inner_text()
    for _ in user.see(".wordings tr").all():
        user.click("Forget", ".wordings")
    user.say("zorch the circle")
    assert cell(user, 5, 5) == "(5, 5) B: red circle"


def test_a_benchmark_is_rerun_compared_and_downloaded(user):
    user.open("Benchmarks")
    stored = user.see(".result tbody tr").first.inner_text()
    assert user.see(".result .published").count()
    assert user.see(".plot img").evaluate("image => image.decode().then(() => image.naturalWidth)")
    user.enter("Examples", "5")
    expect(user.see(".worst li")).to_have_count(5)
    assert "limit:5" in user.see(".remarks").inner_text()
    assert "limit:none" in user.see(".runs thead").inner_text()
    with user.page.expect_download() as download:
        user.click("CSV")
    assert "limit:5" in download.value.path().read_text("utf-8")
    user.click("Stored result", ".runs")
    assert user.see(".result tbody tr").first.inner_text() == stored


def test_a_long_run_leaves_the_other_tabs_free_and_can_be_cancelled(user):
    user.open("Benchmarks")
    user.click("Speed", ".suites")
    user.enter("Examples", "")
    user.open("Ask")
    assert "Christopher Nolan" in user.say("Who directed Inception?")
    user.open("Benchmarks")
    expect(user.see("progress")).to_have_count(1)
    user.click("Cancel")
    assert not user.see("progress, .runs").count()


def shows_as_text(user, selector, texts):
    shown = "".join(user.see(selector).all_text_contents())
    assert [text for text in texts if text not in shown] == []
    assert not user.page.locator(".hearsay :is(script, [onerror], [src^=x], [href=x])").count()


def test_code_typed_as_names_and_facts_stays_text_in_every_tab_and_drawing(user):
    user.become(CODE[0])
    shows_as_text(user, ".profiles", CODE[:1])
    user.open("Ask")
    for name in CODE:
        user.say(f"(Quux, made by, {name})")
    user.say(f"(Quuz, made by, {CODE[1]})")
    user.say("(Quux, made by, ?)")
    user.enter("Search what it knows", "Quux")
    for part in [".message.user", ".message.bot > p", ".facts", ".evidence svg", ".memory tbody"]:
        shows_as_text(user, part, CODE)
    user.enter("Search what it knows", CODE[3])
    expect(user.see(".memory tbody tr")).to_contain_text(CODE[3:4])

    user.open("Chat")
    user.see("#topic-start").fill("Quuz")
    user.see("#topic-end").fill("<img src")
    user.click(CODE[0], ".suggestions")
    user.click("Start")
    shows_as_text(user, ".path", CODE[:2])
    user.click("Tell me more")
    user.click("Good reply")
    shows_as_text(user, ".evidence svg", CODE[1:2])

    user.open("Feedback")
    shows_as_text(user, ".opinions", CODE[:1])

    user.open("Commands")
    user.say(MARKUP)
    shows_as_text(user, ".message.user", CODE)
    user.click("Web page")
    user.say(f'make the title say "{CODE[0]}"')
    for part in [".canvas", ".steps"]:
        shows_as_text(user, part, CODE[:1])


def test_code_in_a_benchmarks_result_stays_text(user, home):
    rows = [Row(name, {name: 0.5}, [{"score": 0, name: name}]) for name in CODE]
    write(Result("commands", "own", MARKUP, rows, MARKUP, MARKUP), home / "benchmarks" / "own.json")
    user.open("Benchmarks")
    user.click(re.compile("^own$"))
    for part in [".result thead", ".result tbody", ".verdict", ".remarks", ".worst"]:
        shows_as_text(user, part, CODE)


def test_code_typed_as_names_stays_text_in_every_export(user, tmp_path):
    user.open("Ask")
    facts = {(name, "sold by", other) for name, other in zip(CODE[4:], CODE[3:], strict=False)}
    facts |= {("Corge", "sold by", name) for name in CODE[:3]}
    for fact in sorted(facts):
        user.say("({}, {}, {})".format(*fact))
    for suffix in Memory.writable:
        with user.page.expect_download() as download:
            user.click(suffix, ".export")
        download.value.save_as(path := tmp_path / f"facts{suffix}")
        with Store(":memory:") as store:
            store.load(path)
            assert facts <= {fact[:3] for fact in store.facts()}, suffix
    for suffix, separator in {".csv": ",", ".tsv": "\t", ".psv": "|"}.items():
        rows = csv.reader((tmp_path / f"facts{suffix}").read_text("utf-8").splitlines(), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.startswith(("=", "@"))]
    sheet = load_workbook(tmp_path / "facts.xlsx").active
    assert {cell.data_type for row in sheet.rows for cell in row} == {"s"}


def test_a_stranger_is_a_guest_who_chats_in_the_browsers_language(stranger):
    assert stranger.page.get_by_role("tab").all_inner_texts() == ["聊天", "问答", "指令", "反馈", "测评"]
    assert not stranger.see(".profiles input").count()
    stranger.see("#topic-start").fill("盗梦空间")
    stranger.enter("到", "泰坦尼克号")
    replies = [stranger.reply()] + [stranger.say("再多说一点") for _ in range(6)]
    assert re.search("盗梦空间.*泰坦尼克号", "".join(replies))
    assert stranger.see(".path li").count() == stranger.see(".path .reached").count()


def test_a_guest_chats_over_a_graph_of_their_own(stranger, user, tmp_path):
    stranger.open("问答")
    (graph := tmp_path / "植物.csv").write_text("龟背竹,原产地,墨西哥\n大丽花,原产地,墨西哥\n", "gb18030")
    stranger.see("input[type=file]").set_input_files(graph)
    expect(stranger.see(".sources")).to_contain_text("植物.csv")
    stranger.open("聊天")
    stranger.see("#topic-start").fill("龟背竹")
    stranger.enter("到", "大丽花")
    assert "墨西哥" in stranger.see(".path").inner_text()
    user.open("Ask")
    assert "墨西哥" not in user.say("龟背竹的原产地是哪里？")


def test_a_guests_memory_and_language_survive_a_refresh_and_fit_a_phone(stranger, user):
    stranger.click("EN", ".top")
    stranger.open("Ask")
    stranger.say("Vaduz is the capital of Liechtenstein")
    stranger.page.reload()
    for tab in ["Commands", "Feedback", "Benchmarks", "Chat", "Ask"]:
        stranger.open(tab)
        assert stranger.page.evaluate("document.documentElement.scrollWidth") <= 375
    assert "Vaduz" in stranger.say("What is the capital of Liechtenstein?")
    assert "Vaduz" not in stranger.page.evaluate("JSON.stringify(localStorage)")
    user.open("Ask")
    assert "Vaduz" not in user.say("What is the capital of Liechtenstein?")
    stranger.click("中文", ".top")
    stranger.open("聊天")
