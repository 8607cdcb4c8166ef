/* MITgcm's timers: what the files of this drop-in, and its Fortran side, ask of each other. */
#ifndef TT_DROPIN_MITGCM_H
#define TT_DROPIN_MITGCM_H

#include "dropin/dropin.h"

/* A Fortran string: no terminator. */
typedef struct tt_mitgcm_text {
    const char *bytes;
    size_t length;
} tt_mitgcm_text;

/* timers.c, for routines.f90. `thid` is the model's myThid. */
void tt_mitgcm_start(const char *name, size_t length, int thid);
void tt_mitgcm_stop(const char *name, size_t length, int thid);
void tt_mitgcm_control(const char *name, size_t name_length, const char *action, size_t action_length,
                       const char *caller, size_t caller_length, int thid);
void tt_mitgcm_get_time(double *user, double *system, double *wall);

/* blocks.c: prints a thread's timer of that name or, if it is null, all its timers. Returns how many. */
int64_t tt_mitgcm_print_blocks(int thread_number, const tt_mitgcm_text *name, int thid);

/* data_papi.c: asks for the events in the file, if there is one. Returns whether any is to be counted. */
bool tt_mitgcm_request_events(int thid);

/* time_step.c: sets TICKTREE_STEP and TICKTREE_STEP_LENGTH, unless the user has. For when that timer first
 * starts. */
#define TT_MITGCM_STEP "FORWARD_STEP"
void tt_mitgcm_supply_step(int thid);

/* lines.c: one line on the model's standard unit, or on its error unit. */
void tt_mitgcm_print_line(const char *line, int thid);
void tt_mitgcm_warn(int thid, const char *format, ...) TT_PRINTF(2, 3);

/* output.f90: numbers as the model's compiler writes them, terminated, and its preconnected units. */
enum {
    TT_MITGCM_NUMBER_SIZE = 64
};
void tt_mitgcm_spell_real(double value, char text[TT_MITGCM_NUMBER_SIZE]);
void tt_mitgcm_spell_count(int64_t value, char text[TT_MITGCM_NUMBER_SIZE]);
void tt_mitgcm_spell_rate(double value, char text[TT_MITGCM_NUMBER_SIZE]);
void tt_mitgcm_write_record(const char *line, int length, int is_error);

/* mods/timers.F defines these in MITgcm itself; in any other model they are null. Users keep copies of that
 * file, so the two must never change. The second returns 0 if the model runs without MPI. */
#define TT_MODEL_HOOK __attribute__((weak, visibility("default")))
TT_MODEL_HOOK void ticktree_mitgcm_print(const char *line, int length, int is_error, int thid);
TT_MODEL_HOOK int ticktree_mitgcm_communicator(int *comm);

#endif
