/* Prints, for some calls, the best time in ns straight to the C library and through ticktree-io. */
#include <ticktree/ticktree.h>

#include <dlfcn.h>
#include <fcntl.h>
#include <gnu/lib-names.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    CALLS = 500,
    BATCHES = 400
};

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

#define COMPARE(function, ...)                                                                               \
    static void compare_##function(const char *label, FILE *stream)                                          \
    {                                                                                                        \
        __typeof__(function) *ways[2] = {NULL, function};                                                    \
        void *bare = dlsym(dlopen(LIBC_SO, RTLD_NOW), #function);                                            \
        memcpy((void *)ways, (void *)&bare, sizeof bare);                                                    \
        double best[2] = {INFINITY, INFINITY};                                                               \
        int descriptor = fileno(stream);                                                                     \
        for (int batch = 0; batch < 2 * BATCHES; batch++) {                                                  \
            rewind(stream);                                                                                  \
            lseek(descriptor, 0, SEEK_SET);                                                                  \
            double began = now_ns();                                                                         \
            for (int i = 0; i < CALLS; i++) {                                                                \
                ways[batch % 2](__VA_ARGS__);                                                                \
            }                                                                                                \
            best[batch % 2] = fmin(best[batch % 2], (now_ns() - began) / CALLS);                             \
        }                                                                                                    \
        printf("%f %f %s\n", best[0], best[1], label);                                                       \
    }

COMPARE(write, descriptor, "8 bytes\n", 8)
COMPARE(fwrite, "8 bytes\n", 1, 8, stream)
COMPARE(fprintf, stream, "%d\n", i)
COMPARE(fputc, 'x', stream)

int main(void)
{
    FILE *file = fopen("written", "w");
    ticktree_start("output");
    compare_write("write to a file", file);
    compare_write("write to what is left out", fopen("/dev/null", "w"));
    compare_fwrite("fwrite into the buffer", file);
    compare_fprintf("fprintf into the buffer", file);
    compare_fputc("fputc into the buffer", file);
    ticktree_stop("output");
    return 0;
}
