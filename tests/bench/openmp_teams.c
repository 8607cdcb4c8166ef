/* Times empty teams and barriers of two threads, through the wrappers and straight into the runtime. The
 * cases take turns in short batches. Prints each one's best and median nanoseconds. */
#include <dlfcn.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    THREADS = 2,
    BATCH = 200,
    MOST_ROUNDS = 3000,
    MOST_SECONDS = 5, /* on a busy machine, spinning threads are very slow */
    CASES = 4
};

typedef void (*body_function)(void *data);
void GOMP_parallel(body_function body, void *data, unsigned threads, unsigned flags);
void GOMP_barrier(void);

typedef struct {
    void (*parallel)(body_function body, void *data, unsigned threads, unsigned flags);
    void (*barrier)(void);
    double ns;
} way_in;

static void do_nothing(void *data)
{
    (void)data;
}

static double time_teams(const way_in *way)
{
    double began = omp_get_wtime();
    for (int i = 0; i < BATCH; i++) {
        way->parallel(do_nothing, NULL, THREADS, 0);
    }
    return 1e9 * (omp_get_wtime() - began) / BATCH;
}

static void pass_barriers(void *data)
{
    way_in *way = data;
    void (*barrier)(void) = way->barrier;
    barrier();
    double began = omp_get_wtime();
    for (int i = 0; i < BATCH; i++) {
        barrier();
    }
    if (omp_get_thread_num() == 0) {
        way->ns = 1e9 * (omp_get_wtime() - began) / BATCH;
    }
}

static int by_value(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

int main(void)
{
    way_in ways[2] = {{0}, {GOMP_parallel, GOMP_barrier, 0}};
    void *runtime = dlopen("libgomp.so.1", RTLD_LAZY | RTLD_NOLOAD);
    void *bare[] = {dlsym(runtime, "GOMP_parallel"), dlsym(runtime, "GOMP_barrier")};
    memcpy((void *)&ways[0].parallel, (void *)&bare[0], sizeof bare[0]);
    memcpy((void *)&ways[0].barrier, (void *)&bare[1], sizeof bare[1]);

    static double ns[CASES][MOST_ROUNDS];
    int rounds = 0;
    for (double end = omp_get_wtime() + MOST_SECONDS; rounds < MOST_ROUNDS && omp_get_wtime() < end;
         rounds++) {
        for (int way = 0; way < 2; way++) {
            ns[way][rounds] = time_teams(&ways[way]);
            ways[way].parallel(pass_barriers, &ways[way], THREADS, 0);
            ns[2 + way][rounds] = ways[way].ns;
        }
    }
    for (int i = 0; i < CASES; i++) {
        qsort(ns[i], (size_t)rounds, sizeof(double), by_value);
        printf("%.1f %.1f ", ns[i][0], ns[i][rounds / 2]);
    }
    printf("\n");
}
