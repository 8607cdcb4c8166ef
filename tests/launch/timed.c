/* A program with a timer of its own. */
#ifdef WITH_GPTL
#include <gptl.h>
#else
#include <ticktree/ticktree.h>
#endif

int main(void)
{
#ifdef WITH_GPTL
    return GPTLinitialize() || GPTLstart("own") || GPTLstop("own") || GPTLpr(0);
#else
    return ticktree_start("own") || ticktree_stop("own");
#endif
}
