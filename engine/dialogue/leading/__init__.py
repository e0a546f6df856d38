"""What the chat says: the route, the facts of each turn, the user's reactions, and the wording."""
