"""Runs the package's own kernels and rules through numba. No other code imports numba."""
