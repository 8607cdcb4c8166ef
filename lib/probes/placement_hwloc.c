#include "probes/machine.h"

#include "probes/shared_machine.h"
#include "profile/paths.h"

#include <hwloc.h>

/* Every host pays for the load, so it asks for as little as it can. */
static bool load_lightly(hwloc_topology_t topology)
{
    /* With the whole host in view, ranks in different cgroups number its cores alike. */
    unsigned long flags = HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED;
#if HWLOC_API_VERSION >= 0x00020800
    flags |=
        HWLOC_TOPOLOGY_FLAG_NO_DISTANCES | HWLOC_TOPOLOGY_FLAG_NO_MEMATTRS | HWLOC_TOPOLOGY_FLAG_NO_CPUKINDS;
#endif
    hwloc_topology_set_flags(topology, flags);
    /* This component would move the calling thread to each processor in turn. */
    hwloc_topology_set_components(topology, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
    hwloc_topology_set_all_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE);
    hwloc_topology_set_type_filter(topology, HWLOC_OBJ_CORE, HWLOC_TYPE_FILTER_KEEP_ALL);
    hwloc_topology_set_type_filter(topology, HWLOC_OBJ_PACKAGE, HWLOC_TYPE_FILTER_KEEP_ALL);
    hwloc_topology_set_type_filter(topology, HWLOC_OBJ_GROUP, HWLOC_TYPE_FILTER_KEEP_STRUCTURE);
    return hwloc_topology_load(topology) == 0;
}

static int16_t number_of(hwloc_obj_t object)
{
    return (int16_t)(object ? (int)object->logical_index : TT_NONE);
}

static hwloc_obj_t nearest_memory(hwloc_obj_t object)
{
    while (object && object->memory_arity == 0) {
        object = object->parent;
    }
    return object ? object->memory_first_child : NULL;
}

static void describe(hwloc_topology_t topology, tt_machine *machine)
{
    *machine = (tt_machine){.packages = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PACKAGE)};
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        machine->processors[cpu] = (tt_processor){TT_NONE, TT_NONE, TT_NONE};
    }
    tt_processor last = {TT_NONE, TT_NONE, TT_NONE};
    for (hwloc_obj_t unit = NULL; (unit = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PU, unit));) {
        hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_CORE, unit);
        tt_processor processor = {
            .core = number_of(core ? core : unit),
            .numa_node = number_of(nearest_memory(unit)),
            .package = number_of(hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_PACKAGE, unit)),
        };
        machine->cpus++;
        machine->cores += processor.core != last.core;
        machine->numa_nodes += processor.numa_node != last.numa_node;
        last = processor;
        if (unit->os_index < CPU_SETSIZE) {
            machine->processors[unit->os_index] = processor;
        }
    }
}

static bool load(tt_machine *machine)
{
    hwloc_topology_t topology = NULL;
    /* hwloc does not check all of its allocations. */
    if (!tt_has_memory_to_spare() || hwloc_topology_init(&topology) != 0) {
        return false;
    }
    bool is_loaded = load_lightly(topology);
    if (is_loaded) {
        describe(topology, machine);
    }
    hwloc_topology_destroy(topology);
    return is_loaded;
}

bool tt_machine_load(tt_machine *machine)
{
    return tt_load_once_a_host(machine, load);
}
