target_sources(ticktree_live PRIVATE
  probes/probes.c probes/scheduling.c probes/cpu.c probes/memory.c probes/launcher.c probes/counter_names.c
  probes/placement.c probes/shared_machine.c probes/crowding.c probes/notes.c)
tt_choose_source(ticktree_live OPENMP probes/openmp_weak.c probes/openmp_null.c)
tt_choose_source(ticktree_live PAPI "probes/counters_papi.c;probes/papi_sets.c;probes/kernel_events.c" probes/counters_null.c ticktree_PAPI)
tt_choose_source(ticktree_live HWLOC probes/placement_hwloc.c probes/placement_null.c ticktree_HWLOC)
