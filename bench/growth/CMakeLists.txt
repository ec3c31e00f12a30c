tactus_benchmark(growth)
