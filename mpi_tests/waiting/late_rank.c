/* A model with one late rank in each step, on real MPI but an injected clock, so that its times are exact.
 * Usage: late_rank fixed|moving|none reduce|halo|split|fence|file|poll|overlap|preempted|branches */
#include "record/clock.h"

#include <ticktree/ticktree.h>

#include <mpi.h>
#include <string.h>
#include <unistd.h>

enum {
    STEPS = 40,
    WORK_NS = 10000000,
    DELAY_NS = 10000000,
    TRANSFER_NS = 500000,
    POLLS = 50,
    LONG_LOOP_POLLS = 300,
    SECOND_NS = 1000000000,
    LOOP_GAP_NS = 200,
    PIECE_OF_WORK_NS = 1000
};

static int64_t now;
static int64_t next_call_takes;

static int rank;
static int ranks;
static MPI_Comm reversed;
static MPI_Win window = MPI_WIN_NULL;
static MPI_File file = MPI_FILE_NULL;
static MPI_Request never_done;

/* A wrapper reads the clock before and after its call. */
static int64_t read_clock(void)
{
    int64_t reading = now;
    now += next_call_takes;
    next_call_takes = 0;
    return reading;
}

static void reduce(int64_t waits)
{
    double value = 1;
    next_call_takes = waits + TRANSFER_NS;
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, reversed);
}

static void halo(int64_t waits)
{
    double value = 1;
    next_call_takes = waits + TRANSFER_NS;
    MPI_Sendrecv_replace(&value, 1, MPI_DOUBLE, (rank + 1) % ranks, 0, (rank + ranks - 1) % ranks, 0,
                         MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/* Ranks make one exchange and one collective call from different sites, each with half of the wait. */
static void branches(int64_t waits)
{
    static int step;
    double value = 1;
    int right = (rank + 1) % ranks;
    int left = (rank + ranks - 1) % ranks;
    next_call_takes = waits / 2 + TRANSFER_NS;
    if (rank == 0 || (rank == 1 && step++ % 3 == 0)) {
        MPI_Sendrecv_replace(&value, 1, MPI_DOUBLE, right, 0, left, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        next_call_takes = waits / 2 + TRANSFER_NS;
        MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, reversed);
    } else {
        MPI_Sendrecv_replace(&value, 1, MPI_DOUBLE, right, 0, left, MPI_ANY_TAG, MPI_COMM_WORLD,
                             MPI_STATUS_IGNORE);
        reduce(waits / 2);
    }
}

static void split(int64_t waits)
{
    MPI_Comm part;
    next_call_takes = waits + TRANSFER_NS;
    MPI_Comm_split(reversed, rank == 0 ? MPI_UNDEFINED : rank % 2, 0, &part);
    if (part != MPI_COMM_NULL) {
        MPI_Comm_free(&part);
    }
}

static void fence(int64_t waits)
{
    next_call_takes = waits + TRANSFER_NS;
    MPI_Win_fence(0, window);
}

static void write_file(int64_t waits)
{
    next_call_takes = waits + TRANSFER_NS;
    MPI_File_write_at_all(file, rank, "x", 1, MPI_CHAR, MPI_STATUS_IGNORE);
}

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows no tests */
static void test(MPI_Request *request, int64_t after, int64_t takes)
{
    int is_done = 0;
    now += after;
    next_call_takes = takes;
    MPI_Test(request, &is_done, MPI_STATUS_IGNORE);
}

/* The loop also tests a request that is already null, as one over several requests does. */
static void poll(int64_t waits)
{
    MPI_Request null = MPI_REQUEST_NULL;
    MPI_Request done;
    MPI_Irecv(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &done);
    test(&never_done, 0, 0);
    for (int i = 0; waits > 0 && i < POLLS; i++) {
        test(i % 2 ? &null : &never_done, LOOP_GAP_NS, waits / POLLS - LOOP_GAP_NS);
    }
    test(&done, 0, TRANSFER_NS);
}

/* The ranks that are early fill the time with work, and poll between its pieces. */
static void overlap(int64_t waits)
{
    for (int i = 0; waits > 0 && i < POLLS; i++) {
        test(&never_done, PIECE_OF_WORK_NS, LOOP_GAP_NS);
    }
}

/* Two long loops, each with a long gap. In the first, time passes while the thread neither runs nor sleeps.
 */
static void preempted(int64_t waits)
{
    MPI_Request null = MPI_REQUEST_NULL;
    for (int sleeps = 0; waits > 0 && sleeps <= 1; sleeps++) {
        for (int i = 0; i < LONG_LOOP_POLLS; i++) {
            test(&null, 0, 0);
        }
        if (sleeps) {
            usleep(1000);
        }
        test(&null, sleeps ? SECOND_NS : 10 * (int64_t)SECOND_NS, 0);
    }
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

typedef void (*meeting)(int64_t waits);

static meeting meeting_named(const char *name)
{
    static const struct {
        const char *name;
        meeting meet;
    } meetings[] = {{"reduce", reduce},   {"halo", halo},           {"split", split},
                    {"fence", fence},     {"file", write_file},     {"poll", poll},
                    {"overlap", overlap}, {"preempted", preempted}, {"branches", branches}};
    for (size_t i = 0; i < sizeof meetings / sizeof meetings[0]; i++) {
        if (strcmp(name, meetings[i].name) == 0) {
            return meetings[i].meet;
        }
    }
    return NULL;
}

/* Windows and files are slow to make where ranks outnumber cores. */
static void set_up(meeting meet)
{
    void *exposed = NULL;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
    if (meet == fence) {
        MPI_Win_allocate(1, 1, MPI_INFO_NULL, reversed, (void *)&exposed, &window);
    }
    if (meet == write_file) {
        MPI_File_open(reversed, "data", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    }
    MPI_Irecv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &never_done);
}

static void clean_up(void)
{
    MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF);
    MPI_Wait(&never_done, MPI_STATUS_IGNORE); /* NOLINT(clang-analyzer-optin.mpi.MPI-Checker) */
    if (file != MPI_FILE_NULL) {
        MPI_File_close(&file);
    }
    if (window != MPI_WIN_NULL) {
        MPI_Win_free(&window);
    }
    MPI_Comm_free(&reversed);
}

int main(int argc, char **argv)
{
    meeting meet = argc == 3 ? meeting_named(argv[2]) : NULL;
    if (!meet) {
        return 2;
    }
    tt_clock_inject(read_clock, 1e9);
    MPI_Init(&argc, &argv);
    set_up(meet);
    int delay = strcmp(argv[1], "none") == 0 ? 0 : DELAY_NS;

    for (int step = 0; step < STEPS; step++) {
        int late_rank = strcmp(argv[1], "moving") == 0 ? step % ranks : 1;
        ticktree_start("physics");
        now += WORK_NS + (rank == late_rank ? delay : 0);
        ticktree_stop("physics");

        ticktree_start("halo");
        meet(rank == late_rank ? 0 : delay);
        ticktree_stop("halo");
        ticktree_step();
    }
    clean_up();
    MPI_Finalize();
    return 0;
}
