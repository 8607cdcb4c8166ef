#include "probes/placement.h"

#include "base/out.h"
#include "probes/crowding.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static tt_machine machine;
static bool machine_was_sought;
static bool machine_is_known;
static int64_t loading_time; /* on the initial thread */

/* 0 for a thread that has ended. The clock's id is made as pthread_getcpuclockid makes it. */
static int64_t cpu_time_of(pid_t thread_id)
{
    struct timespec time = {0};
    clock_gettime((clockid_t)(~(unsigned)thread_id << 3 | 6), &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

tt_seat tt_current_seat(void)
{
    tt_seat seat = {.thread_id = (pid_t)syscall(SYS_gettid), .cpu = sched_getcpu()};
    seat.cpu_time = cpu_time_of(seat.thread_id);
    sched_getaffinity(0, sizeof seat.allowed, &seat.allowed);
    return seat;
}

static const char *binding_text(tt_arena *arena, const cpu_set_t *allowed)
{
    tt_out text = tt_out_to_memory(arena);
    for (size_t first = 0; first < CPU_SETSIZE; first++) {
        if (!CPU_ISSET(first, allowed)) {
            continue;
        }
        size_t last = first;
        while (CPU_ISSET(last + 1, allowed)) {
            last++;
        }
        tt_out_text(&text, text.used > 0 ? "," : "");
        tt_out_integer(&text, (int64_t)first);
        if (last > first) {
            tt_out_char(&text, '-');
            tt_out_integer(&text, (int64_t)last);
        }
        first = last;
    }
    return tt_out_string(&text);
}

/* A living thread may have been bound since it first recorded. */
static tt_seat refreshed(tt_seat seat)
{
    if (seat.thread_id == (pid_t)syscall(SYS_gettid)) {
        return tt_current_seat();
    }
    if (seat.thread_id != 0 && sched_getaffinity(seat.thread_id, sizeof seat.allowed, &seat.allowed) == 0) {
        seat.cpu_time = cpu_time_of(seat.thread_id);
        for (int cpu = 0; cpu < CPU_SETSIZE && !CPU_ISSET((size_t)seat.cpu, &seat.allowed); cpu++) {
            seat.cpu = cpu;
        }
    }
    return seat;
}

static tt_place place_of(tt_arena *arena, const tt_seat *seat)
{
    tt_processor processor = {TT_NONE, TT_NONE, TT_NONE};
    if (machine_is_known && seat->cpu >= 0 && seat->cpu < CPU_SETSIZE) {
        processor = machine.processors[seat->cpu];
    }
    return (tt_place){seat->cpu, processor.core, processor.numa_node, processor.package,
                      binding_text(arena, &seat->allowed)};
}

static bool has_seat(pid_t thread_id, const tt_seat *seats, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        if (seats[i].thread_id == thread_id) {
            return true;
        }
    }
    return false;
}

/* Most programs call timers on the master alone, so the other threads are known only to the kernel. */
static void add_silent_threads(tt_arena *arena, tt_runners *runners, const tt_seat *seats, int64_t count)
{
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks) {
        return;
    }
    for (const struct dirent *task = readdir(tasks); task; task = readdir(tasks)) {
        pid_t thread_id = (pid_t)strtol(task->d_name, NULL, 10);
        tt_runner runner = {0};
        if (thread_id > 0 && !has_seat(thread_id, seats, count) &&
            sched_getaffinity(thread_id, sizeof runner.allowed, &runner.allowed) == 0) {
            runner.cpu_time = cpu_time_of(thread_id);
            *TT_PUSH(arena, runners) = runner;
        }
    }
    closedir(tasks);
}

void tt_placement_describe(tt_arena *arena, tt_profile *profile, const tt_seat *seats, bool in_handler)
{
    if (!in_handler && !machine_was_sought) {
        machine_was_sought = true;
        int64_t before = cpu_time_of(getpid());
        machine_is_known = tt_machine_load(&machine);
        loading_time = cpu_time_of(getpid()) - before;
    }
    tt_runners runners = {0};
    for (int64_t i = 0; i < profile->threads.count; i++) {
        tt_seat seat = refreshed(seats[i]);
        profile->threads.items[i].place = place_of(arena, &seat);
        /* The initial thread's time before its first call is no part of the run. */
        int64_t not_work = seat.thread_id == getpid() ? seats[i].cpu_time + loading_time : 0;
        *TT_PUSH(arena, &runners) = (tt_runner){seat.allowed, tt_max(seat.cpu_time - not_work, 0), true};
    }
    if (machine_is_known && !in_handler) {
        add_silent_threads(arena, &runners, seats, profile->threads.count);
        tt_assess_crowding(arena, profile, &machine, runners);
    }
}
