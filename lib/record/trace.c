#include "record/trace.h"

#include "record/clock.h"

static const double middling_seconds = 10e-6;
static const double lengthy_seconds = 1e-3;

tt_thread_trace *tt_trace_new(void)
{
    tt_thread_trace *trace = tt_pages_map(sizeof *trace);
    if (trace) {
        trace->middling = tt_seconds_to_ticks(middling_seconds);
        trace->lengthy = tt_seconds_to_ticks(lengthy_seconds);
    }
    return trace;
}

/* Null unless it is of that node. */
static tt_traced_call *latest_call(const tt_thread_trace *trace, const tt_node *node)
{
    int64_t count = trace->latest ? TT_PEEK(trace->latest->count) : 0;
    tt_traced_call *call = count > 0 ? tt_ring_call(trace->latest, count - 1) : NULL;
    return call && TT_PEEK(call->node) == node ? call : NULL;
}

void tt_trace_call_again(tt_thread_trace *trace, const tt_node *node, int64_t started, int64_t ended)
{
    tt_traced_call *before = latest_call(trace, node);
    if (before) {
        started = TT_PEEK(before->started);
        TT_SET(before->node, NULL);
        TT_ADD(trace->latest->count, -1);
    }
    tt_trace_call(trace, node, started, ended);
}

void tt_trace_set_key(tt_thread_trace *trace, const tt_node *node, uint64_t key)
{
    tt_traced_call *call = latest_call(trace, node);
    if (call) {
        TT_SET(call->key, key);
    }
}
