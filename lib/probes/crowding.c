#include "probes/crowding.h"

#include "base/out.h"

enum {
    MS = 1000000
};

/* The busy threads that cannot leave one binding. */
typedef struct {
    int64_t threads;
    int64_t cpus;
    int64_t lost; /* their time on those processors, less the time that they would take with one each */
} crowd;

/* A busy thread does a fair part of what the others do; the busiest may have much serial work besides.
 * Libraries' helper threads do a little at start-up, so one that has no regions must show more. */
static tt_runners busy_among(tt_arena *arena, tt_runners runners, int64_t elapsed)
{
    int64_t most = 0;
    int64_t second = 0;
    int64_t total = 0;
    TT_EACH (const tt_runner, runner, runners) {
        second = tt_max(second, tt_min(most, runner->cpu_time));
        most = tt_max(most, runner->cpu_time);
        total += runner->cpu_time;
    }
    tt_runners busy = {0};
    TT_EACH (const tt_runner, runner, runners) {
        int64_t least = tt_max(tt_max(most / 10, second / 4), runner->records ? MS : 5 * MS);
        if (runner->cpu_time >= least && total >= elapsed / 20) {
            *TT_PUSH(arena, &busy) = *runner;
        }
    }
    return busy;
}

static crowd crowd_within(const cpu_set_t *binding, tt_runners busy)
{
    crowd found = {.cpus = CPU_COUNT(binding)};
    int64_t total = 0;
    int64_t most = 0;
    TT_EACH (const tt_runner, runner, busy) {
        cpu_set_t both;
        CPU_OR(&both, binding, &runner->allowed);
        if (CPU_EQUAL(&both, binding)) {
            found.threads++;
            total += runner->cpu_time;
            most = tt_max(most, runner->cpu_time);
        }
    }
    found.lost = found.threads > found.cpus && found.cpus > 0 ? total / found.cpus - most : 0;
    return found;
}

typedef struct {
    int cpus;
    int used;
    int full;
} core_use;

static void describe_use(tt_arena *arena, tt_placement *placement, const tt_machine *machine,
                         const cpu_set_t *used, const cpu_set_t *full)
{
    core_use *cores = TT_NEW(arena, core_use, machine->cpus);
    bool *uses_node = TT_NEW(arena, bool, INT16_MAX + 1);
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        tt_processor processor = machine->processors[cpu];
        if (processor.core == TT_NONE) {
            continue;
        }
        bool is_used = CPU_ISSET(cpu, used);
        cores[processor.core].cpus++;
        cores[processor.core].used += is_used;
        cores[processor.core].full += CPU_ISSET(cpu, full) != 0;
        placement->cpus += is_used;
        if (is_used && processor.numa_node != TT_NONE && !uses_node[processor.numa_node]) {
            uses_node[processor.numa_node] = true;
            placement->numa_nodes++;
        }
    }
    for (int core = 0; core < machine->cpus; core++) {
        if (cores[core].used > 0) {
            *TT_PUSH(arena, &placement->cores) = core;
        }
        if (cores[core].full > 0 && cores[core].full == cores[core].cpus) {
            *TT_PUSH(arena, &placement->full_cores) = core;
        }
    }
}

static void note_crowd(tt_arena *arena, tt_profile *profile, crowd worst)
{
    tt_out text = tt_out_to_memory(arena);
    tt_out_integer(&text, worst.threads);
    tt_out_text(&text, " busy threads share ");
    tt_out_integer(&text, worst.cpus);
    bool has_smt = profile->placement.host_cpus > profile->placement.host_cores;
    tt_out_text(&text, has_smt ? " hardware thread" : " core");
    tt_out_text(&text, worst.cpus == 1 ? "" : "s");
    const char *remedy = worst.cpus >= profile->placement.host_cpus
                             ? "That is the whole host: lower OMP_NUM_THREADS"
                             : "Give each thread a core: mpirun --map-by slot:PE=THREADS (by default it "
                               "binds a rank to one core) "
                               "or srun --cpus-per-task=THREADS, with OMP_PLACES=cores and "
                               "OMP_PROC_BIND=close; or widen taskset";
    int64_t lost = tt_min(worst.lost, profile->elapsed);
    *TT_PUSH(arena, &profile->notes) =
        (tt_note){TT_NOTE_SHARED_CORE, tt_out_string(&text), remedy, TT_NONE, tt_max(lost, 1)};
}

void tt_assess_crowding(tt_arena *arena, tt_profile *profile, const tt_machine *machine, tt_runners runners)
{
    tt_runners busy = busy_among(arena, runners, profile->elapsed);
    cpu_set_t used;
    cpu_set_t full;
    CPU_ZERO(&used);
    CPU_ZERO(&full);
    crowd worst = {0};
    TT_EACH (const tt_runner, runner, busy) {
        crowd found = crowd_within(&runner->allowed, busy);
        CPU_OR(&used, &used, &runner->allowed);
        if (found.threads >= found.cpus) {
            CPU_OR(&full, &full, &runner->allowed);
        }
        worst = found.lost > worst.lost ? found : worst;
    }
    if (busy.count == 0 && runners.count > 0) {
        used = runners.items[0].allowed;
    }
    profile->placement = (tt_placement){
        .busy_threads = busy.count,
        .host_cpus = machine->cpus,
        .host_cores = machine->cores,
        .host_numa_nodes = machine->numa_nodes,
        .host_packages = machine->packages,
    };
    describe_use(arena, &profile->placement, machine, &used, &full);
    if (worst.lost > profile->elapsed / 100) {
        note_crowd(arena, profile, worst);
    }
}
