#include "gptl/cases.h"

int begin_case(void **state)
{
    (void)state;
    /* These outlast GPTLfinalize. */
    return GPTLsetoption(GPTLwall, 1) | GPTLsetoption(GPTLcpu, 0) | GPTLsetoption(GPTLoverhead, 1) |
           GPTLsetoption(GPTLprint_method, GPTLmost_frequent) | GPTLsetoption(GPTLmaxthreads, 1);
}

int end_case(void **state)
{
    (void)state;
    return GPTLreset() | GPTLfinalize();
}

void pass_ms(double milliseconds)
{
    pass_ns((int64_t)(milliseconds * 1e6 + 0.5));
}

void time_call(const char *name, double milliseconds)
{
    OK(GPTLstart(name));
    pass_ms(milliseconds);
    OK(GPTLstop(name));
}

int count_of(const char *name)
{
    int count = -1;
    OK(GPTLget_count(name, -1, &count));
    return count;
}

const char *report(void)
{
    OK(GPTLpr(42));
    return take_file("timing.000042");
}

int main(void)
{
    use_fake_clock();
    int failures = test_calls();
    failures += test_layout();
    failures += test_shared_tree();
    /* Last, since a thread that has recorded stays in every later report. */
    return failures + test_threads();
}
