tactus_benchmark(rewind Tactus::net Tactus::record)
