tactus_benchmark(feel Tactus::room)
