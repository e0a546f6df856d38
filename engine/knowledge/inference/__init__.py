"""The graph in memory, and the reasoner that infers from its paths."""

from engine.knowledge.inference.gaps import Link
from engine.knowledge.inference.graph import Graph, graph_of
from engine.knowledge.inference.index import Triple
from engine.knowledge.inference.reasoner import Inference, Reasoner

__all__ = ["Graph", "Inference", "Link", "Reasoner", "Triple", "graph_of"]
