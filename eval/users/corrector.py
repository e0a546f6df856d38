"""A simulated user who knows a question's answers, and nothing of the graph's relations."""

from engine.knowledge import Knowledge
from engine.turn import Turn
from eval.datasets.questions import Question

NAMED = 3  # answers given in a correction


def is_right(turn: Turn, question: Question) -> bool:
    return turn.kind == "answer" and bool(turn.answers) and turn.answers[0] in question.answers


def ask(knowledge: Knowledge, text: str) -> Turn:
    """Asking back is a miss, so a question of the bot's is called off."""
    turn = knowledge.say(text)
    while knowledge.waiting:
        knowledge.say("cancel")
    return turn


def ask_and_correct(knowledge: Knowledge, question: Question) -> None:
    """Gives right answers when the bot errs or asks, and takes the first reading that it then offers."""
    turn = knowledge.say(question.text)
    if is_right(turn, question):
        return
    if turn.kind == "answer":
        turn = knowledge.say("No, that's wrong")
    if knowledge.waiting and "yes" not in turn.options:
        turn = knowledge.say(", ".join(question.answers[:NAMED]))
    if knowledge.waiting and question.answers[0] in turn.options[0]:
        knowledge.say(turn.options[0])
    while knowledge.waiting:
        knowledge.say("cancel")
