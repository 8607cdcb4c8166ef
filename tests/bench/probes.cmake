target_sources(bench PRIVATE cpu_accuracy.c probes.c)
