/* The tool for runtimes that have OMPT, such as LLVM's and Intel's. */
#include "wrappers/openmp/constructs.h"
#include "wrappers/openmp/gomp.h"
#include "wrappers/openmp/ompt_interface.h"

#include <stdlib.h>
#include <string.h>

_Atomic bool tt_ompt_was_offered;
_Atomic bool tt_ompt_is_active;

/* A team that the thread has forked, or a task that it has taken up. */
typedef struct frame {
    struct frame *outer;
    const ompt_data_t *suspended; /* the task that goes on afterwards; null for a team */
    tt_task_frame task;
    int size;
    const char *function; /* of its construct, or of the one round it */

    _Alignas(TT_CACHE_LINE) tt_team team; /* the workers fetch these two */
    _Atomic(const char *) teams_function;
} frame;

typedef struct {
    frame *innermost;
    frame *spares;
    tt_node *construct;   /* of the team that it is a worker in */
    const char *function; /* of that */
    bool has_paused;      /* in this team */
    bool is_paused;
    int64_t lock_wait_began;
} thread_state;

static TT_THREAD_LOCAL thread_state self;

/* The runtime orders these, but ThreadSanitizer cannot see that it does. */
static void hand_over(ompt_data_t *data, const void *pointer)
{
    __atomic_store_n(&data->ptr, (void *)pointer, __ATOMIC_RELEASE);
}

static void *take_over(const ompt_data_t *data)
{
    return __atomic_load_n(&data->ptr, __ATOMIC_ACQUIRE);
}

static frame *new_frame(void)
{
    frame *made = aligned_alloc(_Alignof(frame), sizeof *made);
    return made ? memset(made, 0, sizeof *made) : NULL;
}

static frame *push_frame(const ompt_data_t *suspended)
{
    frame *pushed = self.spares ? self.spares : new_frame();
    if (pushed) {
        self.spares = pushed->outer;
        pushed->function = self.innermost ? self.innermost->function : self.function;
        pushed->outer = self.innermost;
        pushed->suspended = suspended;
        self.innermost = pushed;
    }
    return pushed;
}

static void pop_frame(void)
{
    frame *popped = self.innermost;
    if (popped->suspended) {
        tt_task_end(&popped->task);
    } else {
        tt_team_join(&popped->team, popped->size);
    }
    self.innermost = popped->outer;
    popped->outer = self.spares;
    self.spares = popped;
}

static void on_thread_end(ompt_data_t *thread)
{
    (void)thread;
    while (self.spares) {
        frame *spare = self.spares;
        self.spares = spare->outer;
        free(spare);
    }
}

static void on_parallel_begin(ompt_data_t *task, const void *task_frame, ompt_data_t *parallel,
                              unsigned requested, int flags, const void *return_address)
{
    (void)task, (void)task_frame, (void)requested;
    const void *body = tt_gomp_body;
    tt_gomp_body = NULL;
    /* The runtime starts teams of its own, which come from no code: one for each team of a league. */
    bool is_programs = (body || return_address) && !(flags & ompt_parallel_league);
    frame *forked = is_programs ? push_frame(NULL) : NULL;
    if (forked) {
        forked->size = 0;
        tt_fork_site site = {body, body ? NULL : return_address, forked->function};
        forked->function = tt_fork_construct(&forked->team, &site);
        TT_SET_IF_OTHER(forked->teams_function, forked->function);
    }
    hand_over(parallel, forked);
}

static void on_parallel_end(ompt_data_t *parallel, ompt_data_t *task, int flags, const void *return_address)
{
    (void)task, (void)flags, (void)return_address;
    for (bool is_joined = !parallel->ptr; !is_joined && self.innermost; pop_frame()) {
        is_joined = self.innermost == parallel->ptr;
    }
}

static void on_implicit_task(int endpoint, ompt_data_t *parallel, ompt_data_t *task, unsigned size,
                             unsigned index, int flags)
{
    (void)task;
    if (flags & ompt_task_initial) {
        return;
    }
    frame *forked = endpoint == ompt_scope_begin && parallel ? take_over(parallel) : NULL;
    if (forked && index == 0) {
        forked->size = (int)size;
        tt_team_begin_as_primary(&forked->team, forked->size);
    } else if (forked) {
        self.construct = tt_worker_begin(&forked->team);
        self.function = TT_GET(forked->teams_function);
        self.has_paused = false;
    } else if (index > 0 && endpoint != ompt_scope_begin) {
        tt_worker_end(self.construct);
        self.construct = NULL;
    }
}

static bool may_be_join(int kind)
{
    return kind == ompt_sync_region_barrier || kind == ompt_sync_region_barrier_implicit ||
           kind == ompt_sync_region_barrier_implicit_parallel;
}

/* A worker hears that the join is over only when the next team wakes it, and some runtimes do not say which
 * barrier is the join. So its time stops at each that may be, and goes on if the team does. */
static void on_wait(int kind, int endpoint, ompt_data_t *parallel, ompt_data_t *task,
                    const void *return_address)
{
    (void)task, (void)return_address;
    bool is_workers_own = !self.innermost && may_be_join(kind);
    if (endpoint == ompt_scope_begin) {
        if (is_workers_own && tt_worker_pause(self.construct, self.has_paused)) {
            self.has_paused = self.is_paused = true;
        } else {
            tt_barrier_begin();
        }
    } else if (is_workers_own && self.is_paused) {
        self.is_paused = false;
        tt_worker_end_pause(self.construct, !parallel || kind == ompt_sync_region_barrier_implicit_parallel);
    } else {
        tt_barrier_end();
    }
}

static void on_task_create(ompt_data_t *parent, const void *parent_frame, ompt_data_t *task, int flags,
                           int has_dependences, const void *return_address)
{
    (void)parent, (void)parent_frame, (void)has_dependences, (void)return_address;
    hand_over(task, tt_task_home());
    if (flags & ompt_task_taskwait) {
        tt_barrier_begin(); /* a wait for dependences poses as a task */
    }
}

static void on_task_schedule(ompt_data_t *prior, int status, ompt_data_t *next)
{
    if (status == ompt_taskwait_complete) {
        tt_barrier_end();
        return;
    }
    if (!prior || !next || status == ompt_task_early_fulfill || status == ompt_task_late_fulfill) {
        return;
    }
    if (self.innermost && self.innermost->suspended == next) {
        pop_frame();
        return;
    }
    /* A cancelled task ends without having begun. */
    bool begins = prior != next && (status == ompt_task_switch || status == ompt_task_yield);
    frame *taken = begins ? push_frame(prior) : NULL;
    if (taken) {
        tt_task_begin(&taken->task, take_over(next));
    }
}

/* A test of a lock that fails has no second half, and is forgotten at the next first. */
static void on_mutex_acquire(int kind, unsigned hint, unsigned implementation, uint64_t lock,
                             const void *return_address)
{
    (void)kind, (void)hint, (void)implementation, (void)lock, (void)return_address;
    self.lock_wait_began = tt_lock_wait_begin();
}

static void on_mutex_acquired(int kind, uint64_t lock, const void *return_address)
{
    (void)kind, (void)lock, (void)return_address;
    tt_lock_wait_end(self.lock_wait_began);
    self.lock_wait_began = 0;
}

static int initialize(ompt_function_lookup_t lookup, int initial_device, ompt_data_t *tool)
{
    (void)initial_device, (void)tool;
    static const struct {
        int event;
        ompt_callback_t callback;
    } callbacks[] = {
        {ompt_callback_sync_region_wait, (ompt_callback_t)on_wait},
        {ompt_callback_thread_end, (ompt_callback_t)on_thread_end},
        {ompt_callback_parallel_begin, (ompt_callback_t)on_parallel_begin},
        {ompt_callback_parallel_end, (ompt_callback_t)on_parallel_end},
        {ompt_callback_implicit_task, (ompt_callback_t)on_implicit_task},
        {ompt_callback_task_create, (ompt_callback_t)on_task_create},
        {ompt_callback_task_schedule, (ompt_callback_t)on_task_schedule},
        {ompt_callback_mutex_acquire, (ompt_callback_t)on_mutex_acquire},
        {ompt_callback_mutex_acquired, (ompt_callback_t)on_mutex_acquired},
    };
    ompt_set_callback_t set_callback = (ompt_set_callback_t)lookup("ompt_set_callback");
    /* Waits are optional in OMPT. Without them all would look like work. */
    if (!set_callback || set_callback(callbacks[0].event, callbacks[0].callback) != ompt_set_always) {
        return 0;
    }
    for (int64_t i = 1; i < TT_COUNT_OF(callbacks); i++) {
        set_callback(callbacks[i].event, callbacks[i].callback);
    }
    TT_SET(tt_ompt_is_active, true);
    return 1;
}

static void finalize(ompt_data_t *tool)
{
    (void)tool;
}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime)
{
    (void)version, (void)runtime;
    static ompt_start_tool_result_t tool = {initialize, finalize, {0}};
    TT_SET(tt_ompt_was_offered, true);
    const char *other_tools = getenv("OMP_TOOL_LIBRARIES"); /* a runtime takes one, and the user named that */
    return other_tools && *other_tools ? NULL : &tool;
}
