"""Lesson 15's long runs: the network that self-play trained, and how it and others scored."""
