/* A GPTL program with the real clock. Its arguments are options and their values, in pairs. It prints what
 * its queries and its bad stops return. */
#include <gptl.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    GROWTH = 64 << 20
};

int main(int argc, char **argv)
{
    int failures = 0;
    for (int i = 1; i + 1 < argc; i += 2) {
        failures |= GPTLsetoption(atoi(argv[i]), atoi(argv[i + 1]));
    }
    failures |= GPTLinitialize();
    failures |= GPTLstart("run");
    failures |= GPTLstart("grow");
    volatile char *memory = malloc(GROWTH);
    for (int at = 0; memory && at < GROWTH; at += 4096) {
        memory[at] = 1;
    }
    failures |= GPTLstop("grow");
    free((void *)memory);
    failures |= GPTLstop("run");

    int count = 0;
    int is_on = 0;
    double wall = 0;
    double user = 0;
    double system = 0;
    failures |= GPTLquery("grow", 0, &count, &is_on, &wall, &user, &system, NULL, 0);
    printf("count %d cpu %d\n", count, user + system > 0);
    failures |= GPTLprint_memusage("at the end");
    failures |= GPTLprint_rusage("at the end");
    for (int i = 0; i < 12; i++) {
        GPTLstop("stray");
    }
    printf("errors %d\n", GPTLnum_errors());
    failures |= GPTLpr(7);
    failures |= GPTLpr(-1);
    return (failures | GPTLfinalize()) != 0;
}
