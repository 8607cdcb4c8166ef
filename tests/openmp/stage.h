/* Makes a real OpenMP runtime give exact times. All threads share one injected clock, which moves only once
 * each of them is where a case wants it. A case is played by two threads, and takes one second. */
#ifndef TT_TESTS_OPENMP_STAGE_H
#define TT_TESTS_OPENMP_STAGE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Plays each case twice in a region of its name, the second time on the fast paths. */
void play(const char *name, void (*body)(void));

void pass_a_second(void);

/* Works for the second, once the other thread waits. */
void work_while_other_waits(void);

/* Returns once the other thread has called that. The wrappers' next look at the clock shows that we wait. */
void prepare_to_wait(void);

/* Both threads call these: the first to come works, and the second is to wait; or both work. */
void work_unevenly(void);
void work_evenly(void);

/* Ends the program if the wrappers have changed one of its results. */
void expect(int holds, const char *what);

#ifdef __cplusplus
}
#endif

#endif
