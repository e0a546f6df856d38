"""From a typed sentence to a question or a fact about any graph, and from a fact back to a sentence."""
