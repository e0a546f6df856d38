"""The page as people use it, in Chromium."""

import re

from playwright.sync_api import expect

from engine.dialogue.corpus import read_dialogues

MARKUP = "<img src=x onerror=alert(1)> ![a](x) ${7*7} {{7*7}} \"'</svg>"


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


def test_an_answer_comes_with_its_evidence(user):
    user.open("Ask")
    assert "Christopher Nolan" in user.say("Who directed Inception?")
    assert user.see(".evidence .node text").all_text_contents() == ["Inception", "Christopher Nolan"]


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


def test_markup_stays_text_in_every_tab_and_drawing(user, tmp_path):
    user.become(MARKUP)
    assert user.see(".profiles [aria-pressed=true]").inner_text() == MARKUP

    user.open("Ask")
    (graph := tmp_path / "markup.psv").write_text(f"Quux|made by|{MARKUP}\nQuuz|made by|{MARKUP}\n")
    user.see("input[type=file]").set_input_files(graph)
    user.see(".notice").wait_for()
    assert MARKUP in user.say("(Quux, made by, ?)")
    assert MARKUP in user.see(".evidence svg").text_content()
    user.enter("Search what it knows", "Quux")
    expect(user.see(".memory tbody tr")).to_contain_text([MARKUP])

    user.open("Chat")
    user.enter("From", "Quux")
    user.see("#topic-end").fill("<img src")
    user.click(MARKUP, ".suggestions")
    user.click("Start")
    assert MARKUP in user.see(".path").inner_text()

    user.open("Commands")
    user.say(MARKUP)
    assert user.see(".message.user").last.inner_text() == MARKUP
    user.click("Web page")
    user.say('make the title say "<img src=x onerror=alert(1)>"')
    assert "<img src=x onerror=alert(1)>" in user.see(".canvas").inner_text()
    assert user.page.locator("[onerror], [src=x]").count() == 0


def test_a_stranger_is_a_guest_who_chats_in_the_browsers_language(stranger):
    assert stranger.page.get_by_role("tab").all_inner_texts() == ["聊天", "问答", "指令", "反馈"]
    assert not stranger.see(".profiles input").count()
    stranger.see("#topic-start").fill("盗梦空间")
    stranger.enter("到", "泰坦尼克号")
    replies = [stranger.reply()] + [stranger.say("再多说一点") for _ in range(6)]
    assert re.search("盗梦空间.*泰坦尼克号", "".join(replies))
    assert stranger.see(".path li").count() == stranger.see(".path .reached").count()


def test_a_guests_memory_and_language_survive_a_refresh_and_fit_a_phone(stranger, user):
    stranger.click("EN", ".top")
    stranger.open("Ask")
    stranger.say("Vaduz is the capital of Liechtenstein")
    assert not stranger.see(".import").count()
    stranger.page.reload()
    for tab in ["Commands", "Feedback", "Chat", "Ask"]:
        stranger.open(tab)
        assert stranger.page.evaluate("document.documentElement.scrollWidth") <= 375
    assert "Vaduz" in stranger.say("What is the capital of Liechtenstein?")
    assert "Vaduz" not in stranger.page.evaluate("JSON.stringify(localStorage)")
    user.open("Ask")
    assert "Vaduz" not in user.say("What is the capital of Liechtenstein?")
    stranger.click("中文", ".top")
    stranger.open("聊天")
