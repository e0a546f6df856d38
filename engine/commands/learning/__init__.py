"""How users teach: by answering questions, by demonstration, and by examples."""
