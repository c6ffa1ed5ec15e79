"""The parts of the benchmark. Each takes an `Effort`, and gives `Findings`."""
