target_sources(ticktree_live PRIVATE probes/probes.c probes/cpu.c probes/memory.c probes/launcher.c)
tt_choose_source(ticktree_live OPENMP probes/openmp_weak.c probes/openmp_null.c)
target_sources(ticktree_live PRIVATE probes/counters_null.c probes/placement_null.c)
