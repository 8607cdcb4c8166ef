#define DISABLE_TIMERS
#include <gpt.h>

int call_compiled_out(void);

/* Each of these would fail or leave a trace if it were made. */
int call_compiled_out(void)
{
    return t_start("compiled out") | t_stop("never started") | t_pr(999);
}
