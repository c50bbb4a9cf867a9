# Tests, fuzzers and benchmarks of the daemon in service.
