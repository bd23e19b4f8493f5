"""What the tests, the benchmarks and the picture script share."""
