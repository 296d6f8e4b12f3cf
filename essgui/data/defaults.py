"""Defaults that the window, the command line and Python share."""

RANDOM_STATE = 0
STEPS = 600
EXAMPLE_SEEDS = 100
BENCH_BUDGET = 30
CUTOFFS = (10, 30, 50, 100, 200, 300, 400, 500, 600)
