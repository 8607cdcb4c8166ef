#include "record/capture.h"

#include "base/options.h"
#include "probes/counters.h"
#include "probes/notes.h"
#include "probes/openmp.h"
#include "probes/scheduling.h"
#include "record/call_samples.h"
#include "record/clock.h"
#include "record/code_samples.h"
#include "record/cost.h"
#include "record/failures.h"
#include "record/file_table.h"
#include "record/gather.h"
#include "record/messages.h"
#include "record/pauses.h"
#include "record/steps.h"
#include "record/team_width.h"
#include "record/trace_steps.h"

static _Atomic int64_t origin;

void tt_capture_set_origin(void)
{
    tt_scheduling_set_origin();
    TT_SET(origin, tt_ticks());
    tt_pauses_reset(TT_PEEK(origin));
    tt_code_samples_reset();
}

void tt_capture_move_origin_back(int64_t ticks)
{
    TT_ADD(origin, -ticks);
}

typedef TT_LIST(tt_seat) seat_list;

static seat_list gather_threads(tt_gatherer *gatherer)
{
    tt_arena *arena = gatherer->arena;
    seat_list seats = {0};
    for (const tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        tt_gather_thread(gatherer, thread->number);
        *TT_PUSH(arena, &seats) = tt_thread_seat(thread);
        tt_integers regions = tt_gather_tree(gatherer, &thread->tree);
        tt_steps_capture(arena, gatherer->profile, &thread->tree, &regions);
        tt_mpi_calls_capture(arena, gatherer->profile, &thread->tree, &regions);
        tt_code_samples_capture(arena, gatherer->profile, &thread->tree, &regions);
        tt_trace_capture(arena, gatherer->profile, thread, &regions, TT_GET(origin));
    }
    return seats;
}

static tt_profile *capture(tt_gatherer gatherer, unsigned flags)
{
    tt_arena *arena = gatherer.arena;
    tt_profile *profile = TT_NEW(arena, tt_profile, 1);
    gatherer.profile = profile;
    if (tt_option_number(TT_OPTION_TRACE) && !gatherer.is_for_drop_in) {
        profile->trace = tt_trace_begin_capture(arena, TT_GET(origin));
    }
    seat_list seats = gather_threads(&gatherer);

    int64_t now = tt_ticks();
    tt_paused paused = tt_paused_in_all(now);
    profile->elapsed = tt_ticks_to_ns(tt_max(now - TT_GET(origin), 0));
    profile->paused = tt_ticks_to_ns(paused.ticks[TT_PAUSE_BY_USER]);
    profile->mpi_startup = tt_ticks_to_ns(paused.ticks[TT_PAUSE_IN_MPI_STARTUP]);
    profile->run = (tt_run_identity){"", "", 1};
    profile->host = "";
    profile->written_at = tt_unix_time_ns();
    profile->clock = tt_clock_name();
    profile->ticks_per_second = tt_round(tt_ticks_per_second());
    profile->pair_cost_ps = tt_pair_cost_ps();
    profile->probed_pair_cost_ps = tt_probed_pair_cost_ps();
    profile->peak_resident_bytes = tt_peak_resident_bytes();
    profile->openmp_threads = tt_openmp_threads_given();
    profile->counters_estimated = tt_counters_are_estimates();
    profile->team_width = tt_team_width();
    profile->step_length = tt_step_length(profile);
    profile->mpi_wrapped = tt_mpi_calls_wrapped();

    tt_messages_capture(arena, profile);
    tt_file_table_capture(arena, profile);
    tt_failures_add_notes(arena, profile);
    tt_notes_capture(arena, profile);
    tt_steps_add_notes(arena, profile);
    if (flags & TT_CAPTURE_PLACEMENT) {
        profile->scheduling = tt_clock_is_injected() ? NULL : tt_scheduling_since_origin(arena);
        tt_placement_describe(arena, profile, seats.items, flags & TT_CAPTURE_IN_HANDLER);
    }
    return profile;
}

tt_profile *tt_capture(tt_arena *arena, unsigned flags)
{
    return capture((tt_gatherer){.arena = arena}, flags);
}

tt_profile *tt_capture_for(tt_arena *arena, tt_front_end front_end)
{
    return capture((tt_gatherer){.arena = arena, .front_end = front_end, .is_for_drop_in = true}, 0);
}

uint64_t tt_capture_fingerprint(const tt_profile *profile)
{
    uint64_t hash = profile->steps ? (uint64_t)profile->steps->count : 0;
    hash = tt_hash_pair(hash, (uint64_t)profile->step_length);
    TT_EACH (const tt_fact, fact, profile->description) {
        hash = tt_hash_pair(hash + tt_hash_text(fact->key), tt_hash_text(fact->value));
    }
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        TT_EACH (const tt_row, row, thread->rows) {
            hash = tt_hash_pair(hash + (uint64_t)(row->starts + row->stops), (uint64_t)row->ticks);
        }
    }
    TT_EACH (const tt_file_use, file, profile->files) {
        hash = tt_hash_pair(hash, (uint64_t)file->calls);
    }
    TT_EACH (const tt_note, note, profile->notes) {
        if (note->kind != TT_NOTE_SHARED_CORE) {
            hash = tt_hash_pair(hash, (uint64_t)note->count);
        }
    }
    return hash | 1;
}
