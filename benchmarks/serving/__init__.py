"""What the benchmarks and tests of the server share: a site to fetch from, server processes and clients."""
