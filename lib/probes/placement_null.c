/* In a build without hwloc, nothing is known of cores and NUMA nodes. */
#include "probes/machine.h"

bool tt_machine_load(tt_machine *machine)
{
    (void)machine;
    return false;
}
