/* The interfaces that record into the one tree, as far as the core must tell them apart. */
#ifndef TT_RECORD_FRONT_END_H
#define TT_RECORD_FRONT_END_H

typedef enum tt_front_end {
    TT_FRONT_END_NATIVE, /* ticktree's own calls, the wrappers, and the drop-ins that are not listed */
    TT_FRONT_END_GPTL,
    TT_FRONT_END_GPT,
    TT_FRONT_END_FTIMINGS,
    TT_FRONT_END_COUNT
} tt_front_end;

#endif
