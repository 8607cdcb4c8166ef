target_sources(bench PRIVATE probes.c)
