"""What needs both ranking and evaluation: the sweep, the oracle and training."""
