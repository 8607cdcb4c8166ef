/* GPTL timers round a team and inside it, with a depth limit that a construct must not use up. */
#include <gptl.h>

#include <stdio.h>

int main(void)
{
    GPTLsetoption(GPTLdepthlimit, 2);
    GPTLinitialize();
    GPTLstart("step");
#pragma omp parallel num_threads(2)
    {
        GPTLstart("kernel");
        GPTLstop("kernel");
    }
    GPTLstop("step");
    int timers = 0;
    GPTLget_nregions(0, &timers);
    printf("%d\n", timers);
    return GPTLpr_file("gptl.txt");
}
