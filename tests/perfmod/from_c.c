/* The fork's gptl.h, as a model's C part uses it. Prints what the calls answer. */
#include <gptl.h>

#include <stdio.h>

static void record(void)
{
    void *handle = NULL;
    GPTLstart("outer");
    GPTLprefix_setf("c:  unused", 4);
    GPTLstartf_handle("inner  unused", 7, &handle);
    GPTLstop_handle("inner", &handle);
    GPTLstartstop_vals("given", 3, 3);
    GPTLstartstop_valsf("given unused", 6, 8, 2);
    double seconds = 0;
    GPTLget_wallclock("given", -1, &seconds);
    printf("given %.3f, negative %d\n", seconds, GPTLstartstop_vals("given", -1, 1));
    GPTLdisable();
    GPTLprefix_unset();
    GPTLstart("hidden");
    GPTLenable();
    GPTLstartstop_vals("still", 0, 1);
    GPTLprefix_unset();
    GPTLstop("outer");
}

int main(void)
{
    printf("early %d\n", GPTLstart("early"));
    GPTLsetoption(GPTLoverhead, 0);
    GPTLinitialize();
    record();
    GPTLpr(7);
    GPTLprint_mode_set(GPTLprint_append);
    GPTLpr_file("timing.7");
    printf("mode %d, bad id %d\n", GPTLprint_mode_query(), GPTLpr(-1));
    int size = 0;
    int resident = 0;
    int other = 0;
    GPTLget_memusage(&size, &resident, &other, &other, &other);
    printf("sizes %d\n", size >= resident && resident > 100);
    return GPTLfinalize();
}
