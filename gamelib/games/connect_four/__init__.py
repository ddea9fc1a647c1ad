"""Connect Four: its rules, features for an evaluation, and hints for the solver."""
