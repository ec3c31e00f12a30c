tactus_benchmark(editor Tactus::cli)
