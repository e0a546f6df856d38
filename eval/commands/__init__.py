"""The three kinds of set in the commands suite, each with its own protocol."""
