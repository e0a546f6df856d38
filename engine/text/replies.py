"""Short replies to the bot, in either language. A sentence that says anything more is not one."""

import re
from typing import Literal

from engine.text.tokens import words

Reply = Literal["yes", "no", "skip", "cancel", "wrong", "undo"]

_PHRASES: dict[Reply, str] = {
    "wrong": "wrong|incorrect|not (right|correct|it)|not what i (meant|mean|wanted|said|asked( for)?)"
    "|i did not mean (that|it)|you (got it wrong|are wrong|misunderstood( me)?)"
    "|不对|错了|你?[搞弄]错了|不是这个意思",
    "undo": "undo( that| it| the last (one|command|action))?|take (that|it) back|revert( that| it)?"
    "|撤销|撤回",
    "cancel": "cancel( that| it)?|never ?mind|forget (about )?(it|that)|stop|abort|取消|算了|不用了",
    "skip": "skip( it| this( one)?)?|pass|(i )?do not know|(i have )?no idea|(i am )?not sure|dunno|idk"
    "|none( of (these|them|those))?|neither|跳过|我?不(知道|清楚|确定)|都不是",
    "no": "no|n|nope|nah|false|not (really|quite)|it is not|i do not think so|不是?|否|没有|不要",
    "yes": "yes|y|yeah|yep|yup|sure|ok|okay|right|correct|true|exactly|indeed|of course|go ahead|do it|it is"
    "|i do|是的?|对的?|好的?|嗯|没错|正确|可以|确定|确认",
}
_PADDING = "please|thanks|thank you|sorry|oh|oops|well|wait|(that|this|it) (is|was)|谢谢|请|[啊呀吧哦]"
_PART = re.compile(
    " ?(?:"
    + "|".join(f"(?P<{reply}>{phrases})(?![a-z])" for reply, phrases in _PHRASES.items())
    + f"|(?:{_PADDING})(?![a-z]))"
)
_AFTER_HAN = re.compile(r"(?<=[^ -~]) ")
_PADDED = re.compile("(that|this|it) (is|was) (?=wrong|incorrect|not (right|correct|what))")


def read_reply(sentence: str) -> Reply | None:
    """ "No, that's wrong" is `wrong`, which answers a yes/no question as `no` does."""
    if len(sentence) > 80:
        return None
    text = _PADDED.sub("", _AFTER_HAN.sub("", " ".join(words(sentence))))
    found, position = set(), 0
    while part := _PART.match(text, position):
        found.add(part.lastgroup)
        position = part.end()
    if position < len(text):
        return None
    return next((reply for reply in _PHRASES if reply in found), None)
