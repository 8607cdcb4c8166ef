#include "openmp/stage.h"

#include "record/clock.h"

#include <ticktree/ticktree.h>

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum {
    SECOND = 1000000000,
    NAP_US = 200,
    MOST_NAPS = 10000,
    CALLS_OF_START_UP = 5000 /* in which the library looks out for MPI, on its general path */
};

static _Atomic int64_t now = SECOND;
static _Atomic int arrivals;
static _Atomic bool other_works;
static _Atomic bool other_waits;
static _Atomic bool has_passed;
static _Thread_local bool is_about_to_wait;
static const char *playing = "";

static int64_t read_clock(void)
{
    int64_t time = now;
    if (is_about_to_wait) {
        is_about_to_wait = false;
        other_waits = true;
    }
    return time;
}

void expect(int holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "%s: expected %s\n", playing, what);
        _exit(1);
    }
}

static void await(const _Atomic bool *event, const char *what)
{
    for (int naps = 0; !*event; naps++) {
        expect(naps < MOST_NAPS, what);
        usleep(NAP_US);
    }
}

void pass_a_second(void)
{
    now += SECOND;
    has_passed = true;
}

void work_while_other_waits(void)
{
    other_works = true;
    await(&other_waits, "the wrappers to see a wait");
    pass_a_second();
}

void prepare_to_wait(void)
{
    await(&other_works, "the other thread to work");
    is_about_to_wait = true;
}

void work_unevenly(void)
{
    if (arrivals++ == 0) {
        work_while_other_waits();
    } else {
        prepare_to_wait();
    }
}

void work_evenly(void)
{
    if (arrivals++ == 0) {
        await(&has_passed, "a second thread");
    } else {
        pass_a_second();
    }
}

void play(const char *name, void (*body)(void))
{
    if (!*playing) {
        tt_clock_inject(read_clock, SECOND);
        for (int i = 0; i < CALLS_OF_START_UP; i++) {
            ticktree_start("start-up");
            ticktree_stop("start-up");
        }
    }
    playing = name;
    for (int round = 0; round < 2; round++) {
        arrivals = 0;
        other_works = other_waits = has_passed = false;
        ticktree_start(name);
        body();
        ticktree_stop(name);
    }
}
