"""The rules of the games, and the advice that they offer. Nothing here searches."""
