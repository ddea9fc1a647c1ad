"""The commands that write generated files, and the test runner."""
