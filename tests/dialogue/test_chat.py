import re
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Chat, InputError, Knowledge, Store
from engine.cli import main
from engine.dialogue import random_goal
from engine.dialogue.leading.reactions import reactions_to
from engine.store import Guest
from engine.store.starter import load_starter


@pytest.fixture
def store():
    with Store() as store:
        load_starter(store)
        yield store


def plants(language):
    store = Store()
    store.load(Path(__file__).parent / f"plants.{language}.tsv")
    return store


def to_the_end(chat, nod="hm"):
    turns = [chat.open()]
    while not turns[-1].options and len(turns) < 12:
        turns.append(chat.say(nod))
    return turns


def first_naming(turns, name):
    return next(index for index, turn in enumerate(turns) if name.lower() in turn.text.lower())


@pytest.mark.parametrize(
    "goal", [("Inception", "Titanic"), ("盗梦空间", "泰坦尼克号"), ("Titanic", "James Cameron")]
)
def test_it_leads_from_a_to_b_closes_and_offers_more(store, goal):
    chat = Chat(store, "ann", goal)
    turns = to_the_end(chat)
    arrival = first_naming(turns, goal[1])
    assert first_naming(turns, goal[0]) == 0 < arrival < 7
    assert goal[1] in turns[arrival].facts[-1][::2]
    assert all(stop.reached for stop in chat.path)
    facts = [fact for turn in turns for fact in turn.facts]
    assert len(set(facts)) == len(facts) == len(turns) - 1
    assert turns[-1].options == ("yes", "no")
    chat.say("yes")
    assert chat.goal[0] == goal[1] != chat.goal[1]


@pytest.mark.parametrize(("language", "goal"), [("en", ("lavender", "Heinz")), ("zh", ("薰衣草", "罗宋汤"))])
def test_relations_it_never_saw_are_worded_by_the_model(language, goal):
    chat = Chat(plants(language), goal=goal)
    turns = to_the_end(chat)
    assert len(chat.path) > 3
    assert first_naming(turns, goal[1]) < 7
    assert chat.guide.plain_moves <= 1
    for turn in turns[:-1]:
        [fact] = turn.facts
        assert fact.tail.lower() in turn.text.lower() or fact.head.lower() in turn.text.lower()


def test_it_bridges_by_a_shared_value():
    turns = to_the_end(Chat(plants("en"), goal=("ginger", "peppermint")))
    assert turns[first_naming(turns, "peppermint")].facts[0][:3] == ("peppermint", "treats", "indigestion")


def test_with_no_route_it_says_so(store):
    store.add([("Atlantis", "ruled by", "Atlas")])
    turn = Chat(store, goal=("Inception", "Atlantis")).open()
    assert (turn.kind, turn.text) == ("declined", "I know of nothing that links Inception to Atlantis.")
    assert Chat(Store()).open().kind == "declined"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": ("Inception", "Xyzzy")}, "no facts about 'Xyzzy'"),
        ({"goal": ("Titanic", "titanic")}, "two different topics"),
        ({"goal": "Titanic"}, "two topics"),
        ({"language": "fr"}, "unknown language"),
    ],
)
def test_a_bad_goal_or_language_is_refused(store, options, cause):
    with pytest.raises(InputError, match=cause):
        Chat(store, **options)


@pytest.mark.parametrize(
    ("goal", "question", "answer"),
    [
        (("Inception", "Titanic"), "Who directed that film?", "Christopher Nolan"),
        (("Kate Winslet", "James Cameron"), "Where was she born?", "Reading"),
        (("盗梦空间", "泰坦尼克号"), "导演是谁？", "克里斯托弗·诺兰"),
    ],
)
def test_a_question_on_the_topic_is_answered_and_the_bot_steers_back(store, goal, question, answer):
    chat = Chat(store, goal=goal)
    chat.open()
    turn = chat.say(question)
    assert (turn.kind, turn.answers) == ("answer", (answer,))
    assert len(turn.facts) == 2
    assert chat.say("hm").kind == "reply"


def test_reactions_change_the_course(store):
    def after(sentence):
        chat = Chat(store, goal=("Titanic", "James Cameron"))
        chat.open()
        return chat.say(sentence), chat.path[-1].reached

    turn, arrived = after("Never heard of it.")
    assert (turn.facts[0].head, arrived) == ("Titanic", False)
    assert after("I've seen it")[1]
    assert after("not interested")[1]
    turn, arrived = after("Let's talk about Paris instead")
    assert (turn.facts[0].head, arrived) == ("Paris", False)
    assert after("bye")[0].facts == ()


@pytest.mark.parametrize(
    ("sentence", "reaction"),
    [
        ("I don't like it", "bored"),
        ("oh, I love that one!", "liked"),
        ("I haven't seen it", "unfamiliar"),
        ("Yes, I've already seen it.", "familiar"),
        ("没听说过诶", "unfamiliar"),
        ("我已经看过了", "familiar"),
        ("不太感兴趣", "bored"),
        ("我们聊聊巴黎吧", "switch"),
        ("Who directed it?", None),
        ("I am not going to Europe", None),
        ("sounds good", "more"),
    ],
)
def test_reactions_are_read(sentence, reaction):
    assert next(iter(reactions_to(sentence)), None) == reaction


def test_stockholm(store):
    def tour(user):
        chat = Chat(store, user, ("Inception", "Titanic"))
        chat.open()
        return chat.say("I am planning a tour to Europe next month.").text

    chat = Chat(store, "ann", ("Inception", "Titanic"))
    chat.open()
    asked = chat.say("Hey, I visited Stockholm last week. The place is awesome!")
    assert asked.kind == "question"
    assert "Where is Stockholm" in asked.text
    assert chat.say("Stockholm is the capital of Sweden.").kind == "learned"
    assert "Stockholm" not in tour("dan")

    for user in ("bob", "cat"):
        knowledge = Knowledge(store, user)
        assert "Stockholm" in knowledge.verify().text
        knowledge.say("yes")
    said = tour("dan")
    assert said.startswith("Are you visiting Stockholm? I heard that Stockholm is the capital of Sweden.")
    assert "ann" not in said


def test_an_unknown_name_is_asked_about_and_the_answer_kept(store):
    chat = Chat(store, "ann", ("Inception", "Titanic"))
    chat.open()
    assert chat.say("Let's talk about Zootopia").kind == "question"
    chat.say("It was directed by Byron Howard.")
    chat.say("yes")
    assert store.facts(head="Zootopia", user="ann") == [
        ("Zootopia", "directed by", "Byron Howard", "pending")
    ]


def test_what_a_user_taught_turns_up_for_them_alone_and_marked(store):
    store.teach(("Dunkirk Spirit", "directed by", "Christopher Nolan"), "ann")
    turns = to_the_end(Chat(store, "ann", ("Christopher Nolan", "Dunkirk Spirit")))
    told = turns[first_naming(turns, "Dunkirk Spirit")]
    assert told.facts[0].status == "pending"
    assert told.text.startswith("This I have from you:")
    with pytest.raises(InputError):
        Chat(store, "bob", ("Christopher Nolan", "Dunkirk Spirit"))


def test_a_fact_forgotten_during_a_chat_is_not_said():
    store = plants("en")
    chat = Chat(store, goal=("ketchup", "Heinz"))
    chat.open()
    store.forget(("ketchup", "popularised by", "Heinz"))
    assert all("popularised" not in chat.say("hm").text for _ in range(4))


def test_a_returning_user_is_greeted_and_gets_what_they_liked(store):
    chat = Chat(store, "ann", ("Titanic", "Inception"))
    assert "Welcome" not in chat.open().text
    chat.say("I love it!")
    chat.say("My name is Annie")
    again = Chat(store, "ann")
    assert again.open().text.startswith("Welcome back, Annie!")
    assert again.goal[0] == "Titanic"
    assert "Welcome" not in Chat(store, "bob").open().text
    assert {random_goal(store, "bob")[0] for _ in range(8)} != {"Titanic"}


def test_anonymous_users_share_no_memory(store):
    Chat(store).say("My name is Annie")
    assert "Welcome" not in Chat(store).open().text


def test_feedback_waits_for_the_operator(store):
    chat = Chat(store, "ann", ("Titanic", "Inception"))
    text = chat.open().text
    chat.rate(-1)
    chat.correct("Titanic is a film.")
    [feedback] = store.feedback.all()
    assert (feedback.reply, feedback.rating, feedback.better, feedback.approved) == (
        text,
        -1,
        "Titanic is a film.",
        False,
    )


LINES = [
    "yes",
    "no",
    "skip",
    "bye",
    "who?",
    "not interested",
    "I love tomato",
    "I visited Oslo",
    "Oslo",
    "what about ginger",
    "没听说过",
]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(LINES)
        | st.text(min_size=1, max_size=15).filter(lambda text: text.replace("\0", "").strip()),
        max_size=10,
    )
)
def test_whatever_is_said_gets_a_reply(sentences):
    chat = Chat(plants("en"), "ann", ("lavender", "ketchup"))
    assert all(chat.say(sentence).text for sentence in sentences)


def test_the_chat_command(capsys):
    main(["chat", "--goal", "Titanic", "James Cameron", "not interested"])
    first, second = capsys.readouterr().out.splitlines()
    assert "Titanic" in first
    assert "James Cameron" in second


def test_she_is_the_person_just_asked_about():
    store = Store()
    store.add(
        [
            ("鲁迅", "妻子", "许广平"),
            ("鲁迅", "出生地", "绍兴"),
            ("许广平", "出生地", "广州"),
            ("鲁迅", "代表作", "呐喊"),
        ]
    )
    store.add([("鲁迅", "性别", "男"), ("绍兴", "省份", "浙江")])
    chat = Chat(store, goal=("鲁迅", "浙江"))
    chat.open()
    assert chat.say("他的妻子是谁？").answers == ("许广平",)
    assert chat.say("她的出生地是哪里？").answers == ("广州",)


def test_the_model_is_not_given_relations_of_another_language(store):
    turns = to_the_end(Chat(store, goal=("Inception", "Titanic"), language="zh"))
    assert not any("stars" in turn.text or "的genre" in turn.text for turn in turns)


def test_a_name_that_is_the_reactions_own_word_is_no_topic(store):
    store.add([("喜欢", "主演", "周迅")])
    chat = Chat(store, goal=("盗梦空间", "泰坦尼克号"))
    chat.open()
    assert chat.say("我很喜欢！").text.startswith("你喜欢盗梦空间")


def test_she_is_never_taken_for_a_film(store):
    chat = Chat(store, "ann", ("Inception", "Titanic"))
    for sentence in ("I visited Grandma last week", "She is in hospital", "yes"):
        chat.say(sentence)
    assert {fact.status for fact in store.facts(user="ann")} == {"trusted", "private"}


def test_a_random_goal_starts_from_the_graph_that_a_visitor_brought(store):
    store.load_private(Path(__file__).parent / "plants.en.tsv", guest := Guest())
    own = {fact.head for fact in store.own_facts(guest)}
    assert all(random_goal(store, guest)[0] in own for _ in range(5))
    turn = Chat(store, guest).open()
    assert turn.facts[0].status == "private"
    assert "from you" not in turn.text


def test_an_unknown_noun_is_not_used_as_a_verb():
    plants = {
        "jasmine": "Oleaceae white moth",
        "woodbine": "Caprifoliaceae yellow moth",
        "lilac": "Oleaceae mauve bee",
    }
    with Store(":memory:") as store:
        for plant, values in plants.items():
            store.add(zip([plant] * 3, ("family", "colour", "pollinator"), values.split(), strict=True))
        chats = [Chat(store, goal=goal) for goal in permutations(plants, 2)]
        said = " ".join(chat.say("Go on.").text for chat in chats for _ in range(4))
    assert "pollinator is" in said
    assert not re.search("It('s)? (pollinator|colour|family)", said)
