tactus_benchmark(saves Tactus::record)
