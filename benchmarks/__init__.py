"""Speed and memory beside peers. Run `python -m benchmarks`."""
