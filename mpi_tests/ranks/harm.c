/* Programs that ticktree once harmed, or whose results it mixed, for test_harm.py: `harm NAME [ARGUMENT]`. */
#include <ticktree/ticktree_mpi.h>

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int rank;
static char *self;
static char *argument;

static void await_file(const char *path)
{
    while (access(path, F_OK) != 0) {
        usleep(5000);
    }
}

/* A nonblocking collective of ours that was left pending would match one of these. */
static int communicate(MPI_Comm unused, int key, void *value, void *context)
{
    (void)unused, (void)key, (void)value, (void)context;
    int one = 1;
    int sum = 0;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Comm copy = MPI_COMM_NULL;
    MPI_Iallreduce(&one, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Comm_dup(MPI_COMM_WORLD, &copy);
    MPI_Comm_free(&copy);
    printf("sum %d\n", sum);
    return MPI_SUCCESS;
}

/* Rank 0 comes only when rank 1 has given up. */
static void late_checkpoint(void)
{
    ticktree_add("work", 0.001);
    if (rank == 0) {
        await_file("timing/rank-000001.json");
    }
    ticktree_finalize();
    communicate(MPI_COMM_SELF, 0, NULL, NULL);
}

/* Another library's hook in MPI_Finalize, which runs after ours. */
static void other_hook(void)
{
    int key = MPI_KEYVAL_INVALID;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, communicate, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    ticktree_add("work", 0.001);
}

/* Rank 0 has left the broadcast and is in MPI_Finalize, while rank 1 has yet to enter it. */
static void lone_checkpoint(void)
{
    int value = rank == 0 ? 2 : 0;
    ticktree_add("work", 0.001);
    if (rank == 1) {
        ticktree_finalize();
    }
    MPI_Bcast(&value, 1, MPI_INT, 0, MPI_COMM_WORLD);
    printf("sum %d\n", value);
}

static volatile sig_atomic_t breaks_writes;

/* Gives a write up at once, as the watchdog would after ten seconds on a stalled file system. */
int rename(const char *from, const char *to) // NOLINT(readability-inconsistent-declaration-parameter-name)
{
    if (breaks_writes) {
        (void)raise(SIGSEGV);
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

static void go_on(int number)
{
    (void)number;
}

static void given_up_write(void)
{
    (void)signal(SIGTERM, go_on);
    ticktree_init_mpi(MPI_COMM_WORLD);
    TICKTREE_SCOPE("work");
    breaks_writes = rank == 1;
    (void)raise(SIGTERM);
    breaks_writes = 0;
}

/* The tool inherits rank 0's variables. */
static void run_tool(void)
{
    if (rank == 0 && system(argument) != 0) { // NOLINT(cert-env33-c)
        _exit(1);
    }
}

static void tools(void)
{
    ticktree_add("work", 0.001);
    run_tool();
    (void)atexit(run_tool);
}

static void spawn(void)
{
    MPI_Comm other = MPI_COMM_NULL;
    MPI_Comm_get_parent(&other);
    int is_parent = other == MPI_COMM_NULL;
    for (int group = 0; is_parent && group < 2; group++) {
        char *arguments[] = {"spawn", group ? "second" : "first", NULL};
        MPI_Comm_spawn(self, arguments, 2, MPI_INFO_NULL, 0, MPI_COMM_SELF, &other, MPI_ERRCODES_IGNORE);
        MPI_Barrier(other);
        MPI_Comm_disconnect(&other);
    }
    ticktree_add(argument, 0.001);
    if (!is_parent) {
        MPI_Barrier(other);
        MPI_Comm_disconnect(&other);
    }
}

static void await_go(void)
{
    ticktree_add(argument, 0.001);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        puts("ready");
        (void)fflush(stdout);
    }
    await_file(argument);
}

static void work_after_rank_0_has_gone(void)
{
    await_file("timing/summary.json");
    ticktree_add("afterwards", 0.001);
}

static void end_far_apart(void)
{
    ticktree_add("work", 0.001);
    if (rank == 1) {
        (void)atexit(work_after_rank_0_has_gone);
    }
}

static void abort_at_once(void)
{
    ticktree_start("work");
    MPI_Abort(MPI_COMM_WORLD, 3);
}

static void fatal_error(void)
{
    MPI_Comm own = MPI_COMM_NULL;
    ticktree_start("work");
    MPI_Comm_dup(MPI_COMM_WORLD, &own);
    MPI_Send(&rank, 1, MPI_INT, 99, 0, own);
}

static void error_on_earlier_communicator(void)
{
    MPI_Comm own = MPI_COMM_NULL;
    MPI_Comm_dup(MPI_COMM_WORLD, &own);
    ticktree_start("work");
    MPI_Send(&rank, 1, MPI_INT, 99, 0, own);
}

static void error_on_window(void)
{
    ticktree_start("work");
    void *base = NULL;
    MPI_Win window = MPI_WIN_NULL;
    MPI_Win_allocate(1, 1, MPI_INFO_NULL, MPI_COMM_WORLD, (void *)&base, &window);
    MPI_Win_lock(MPI_LOCK_SHARED, 99, 0, window);
}

static int use_session(void)
{
#ifdef MPI_SESSION_NULL
    MPI_Session session = MPI_SESSION_NULL;
    MPI_Group group = MPI_GROUP_NULL;
    MPI_Comm comm = MPI_COMM_NULL;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "test", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm);
    int status = ticktree_init_mpi(comm);
    ticktree_add("work", 0.001);
    MPI_Comm_free(&comm);
    MPI_Group_free(&group);
    return MPI_Session_finalize(&session) + status;
#else
    return puts("no sessions") < 0;
#endif
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } programs[] = {
        {"late_checkpoint", late_checkpoint},
        {"other_hook", other_hook},
        {"lone_checkpoint", lone_checkpoint},
        {"given_up_write", given_up_write},
        {"tools", tools},
        {"spawn", spawn},
        {"await_go", await_go},
        {"end_far_apart", end_far_apart},
        {"abort_at_once", abort_at_once},
        {"fatal_error", fatal_error},
        {"error_on_earlier_communicator", error_on_earlier_communicator},
        {"error_on_window", error_on_window},
    };
    self = argv[0];
    argument = argv[argc - 1];
    if (strcmp(argv[1], "session") == 0) {
        return use_session();
    }
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (getenv("GIVE_COMM")) {
        ticktree_init_mpi(MPI_COMM_WORLD);
    }
    for (size_t i = 0; i < sizeof programs / sizeof programs[0]; i++) {
        if (strcmp(argv[1], programs[i].name) == 0) {
            programs[i].run();
        }
    }
    return MPI_Finalize();
}
