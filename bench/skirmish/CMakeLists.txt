tactus_benchmark(skirmish)
