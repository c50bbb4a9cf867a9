# Engine adapters, and their tests.
