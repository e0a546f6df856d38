"""The goal-led chat, and the ONNX model that words its replies."""

from engine.dialogue.chat import Chat
from engine.dialogue.leading.goals import random_goal
from engine.dialogue.responder import Reply, Responder

__all__ = ["Chat", "Reply", "Responder", "random_goal"]
