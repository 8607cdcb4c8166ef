/* The "Seconds in section" blocks, in MITgcm's layout. */
#include "dropin/mitgcm/mitgcm.h"

typedef struct {
    int thread_number;
    const tt_mitgcm_text *name;
    int thid;
    int64_t printed;
} print_job;

static int64_t reading_or_zero(const tt_row *row, const char *name)
{
    const tt_reading *reading = tt_row_reading(row, name);
    return reading ? reading->total : 0;
}

static bool is_event(const tt_reading *reading)
{
    for (int slot = 0; slot < TT_SLOT_FIRST_COUNTER; slot++) {
        if (strcmp(reading->name, tt_slot_name(slot)) == 0) {
            return false;
        }
    }
    return true;
}

static void print_seconds(tt_arena *arena, const char *label, int64_t nanoseconds, int thid)
{
    char number[TT_MITGCM_NUMBER_SIZE];
    tt_mitgcm_spell_real((double)nanoseconds / 1e9, number);
    tt_mitgcm_print_line(tt_format(arena, "%19s:%s", label, number), thid);
}

static void print_count(tt_arena *arena, const char *label, int64_t count, int thid)
{
    char number[TT_MITGCM_NUMBER_SIZE];
    tt_mitgcm_spell_count(count, number);
    tt_mitgcm_print_line(tt_format(arena, "%19s:%s", label, number), thid);
}

static void print_event(tt_arena *arena, const tt_reading *event, int64_t user, int64_t wall, int thid)
{
    char per_user_second[TT_MITGCM_NUMBER_SIZE];
    char per_wall_second[TT_MITGCM_NUMBER_SIZE];
    char total[TT_MITGCM_NUMBER_SIZE];
    tt_mitgcm_spell_rate(1e9 * tt_ratio(event->total, user), per_user_second);
    tt_mitgcm_spell_rate(1e9 * tt_ratio(event->total, wall), per_wall_second);
    tt_mitgcm_spell_rate((double)event->total, total);
    tt_mitgcm_print_line(
        tt_format(arena, "%s per sec %s %s, number %s", event->name, per_user_second, per_wall_second, total),
        thid);
}

/* A running timer shows its finished intervals only. */
static void print_block(tt_arena *arena, const char *name, const tt_row *row, int thid)
{
    int64_t user = reading_or_zero(row, tt_metrics[TT_USER].key);
    int64_t wall = row->wall - row->unstopped;
    tt_mitgcm_print_line(tt_format(arena, "  Seconds in section \"%s\":", name), thid);
    print_seconds(arena, "User time", user, thid);
    print_seconds(arena, "System time", reading_or_zero(row, tt_metrics[TT_SYSTEM].key), thid);
    print_seconds(arena, "Wall clock time", wall, thid);
    print_count(arena, "No. starts", row->starts, thid);
    print_count(arena, "No. stops", row->stops, thid);
    TT_EACH (const tt_reading, reading, row->readings) {
        if (is_event(reading)) {
            print_event(arena, reading, user, wall, thid);
        }
    }
}

/* As a profile spells it. */
static const char *profile_name(tt_arena *arena, const tt_mitgcm_text *name)
{
    return tt_valid_utf8(arena, tt_format(arena, "%.*s", (int)name->length, name->bytes));
}

static void print_thread(tt_arena *arena, void *context)
{
    print_job *job = context;
    const char *wanted = job->name ? profile_name(arena, job->name) : NULL;
    const tt_profile *profile = tt_capture_for(arena, TT_FRONT_END_NATIVE);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        if (thread->number != job->thread_number) {
            continue;
        }
        tt_rows rows = tt_rows_by_name(arena, profile, thread);
        TT_EACH (const tt_row, row, rows) {
            const tt_region *region = &profile->regions.items[row->region];
            /* Wrapped MPI calls are not the model's timers. */
            if (region->kind == TT_KIND_USER && (!wanted || strcmp(region->name, wanted) == 0)) {
                print_block(arena, region->name, row, job->thid);
                job->printed++;
            }
        }
    }
}

int64_t tt_mitgcm_print_blocks(int thread_number, const tt_mitgcm_text *name, int thid)
{
    static tt_lock lock; /* keeps blocks whole when threads print at once */
    print_job job = {thread_number, name, thid, 0};
    tt_lock_take(&lock);
    if (!tt_run_in_scratch(print_thread, &job)) {
        tt_say("there is not enough memory to print the timers");
    }
    tt_lock_release(&lock);
    return job.printed;
}
