/* Makes the recording calls that its arguments spell, under an injected clock:
 * KIND:NAME:TICKS:SIZE, with KIND as in the log; "print"; or "thread", which runs the rest on another. */
#include "dropin/tapenade/calls.h"
#include "support/fake_clock.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

long bigStackSize;
static int small_stack_size;

int smallstacksize_(void);

int smallstacksize_(void)
{
    return small_stack_size;
}

static void record(char *event)
{
    static void (*const calls[])(const char *, int) = {profilebegin_,       profileend_,
                                                       profileendfwd_,      profilebeginsnapshot_,
                                                       profileendsnapshot_, profileendorig_};
    const char *name = event + 2;
    char *numbers = strchr(name, ':');
    int length = (int)(numbers - name);
    fake_now = strtoll(numbers + 1, &numbers, 10);
    long size = strtol(numbers + 1, NULL, 10);
    small_stack_size = (int)(size % 100);
    bigStackSize = size - small_stack_size;
    calls[event[0] - '1'](name, length);
    memset(event, '?', strlen(event)); /* names need not outlive the call */
}

static void *follow(void *arguments)
{
    for (char **argument = arguments; *argument; argument++) {
        if (strcmp(*argument, "thread") == 0) {
            pthread_t thread;
            pthread_create(&thread, NULL, follow, argument + 1);
            pthread_join(thread, NULL);
            break;
        }
        if (strcmp(*argument, "print") == 0) {
            printprofile_();
        } else {
            record(*argument);
        }
    }
    return NULL;
}

int main(int argc, char **argv)
{
    (void)argc;
    use_fake_clock();
    follow(argv + 1);
    return 0;
}
