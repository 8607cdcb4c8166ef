/* The kinds of finding. A summary stores a kind's key, so that one from a later release still opens. */
#ifndef TT_PROFILE_FINDING_KINDS_H
#define TT_PROFILE_FINDING_KINDS_H

#include "base/compiler.h"

typedef enum tt_finding_topic {
    TT_ABOUT_PERFORMANCE, /* where the program loses time */
    TT_ABOUT_MISTAKE,     /* a call or a setting that had no effect; also said on standard error */
    TT_ABOUT_MEASUREMENT  /* what limits the figures */
} tt_finding_topic;

/* X(name, key in the files, word for the cause where several share a key, topic) */
#define TT_EACH_FINDING_KIND(X)                                                                              \
    X(IMBALANCE, "imbalance", "slow-rank", PERFORMANCE)                                                      \
    X(MOVING_IMBALANCE, "imbalance", "moving-rank", PERFORMANCE)                                             \
    X(UNTIMED_IMBALANCE, "imbalance", "no-region", PERFORMANCE)                                              \
    X(PIPELINE, "imbalance", "pipeline", PERFORMANCE)                                                        \
    X(NOISE, "imbalance", "noise", PERFORMANCE)                                                              \
    X(COMPONENT_IMBALANCE, "component-imbalance", "", PERFORMANCE)                                           \
    X(IDLE_RANKS, "idle-ranks", "", PERFORMANCE)                                                             \
    X(TRANSFER, "transfer", "", PERFORMANCE)                                                                 \
    X(SERIAL_IO, "serial-io", "", PERFORMANCE)                                                               \
    X(TINY_IO, "tiny-io", "", PERFORMANCE)                                                                   \
    X(PERIODIC, "periodic", "", PERFORMANCE)                                                                 \
    X(STARVED, "starved", "", PERFORMANCE)                                                                   \
    X(THREAD_IMBALANCE, "thread-imbalance", "", PERFORMANCE)                                                 \
    X(OPENMP_SERIAL, "openmp-serial", "", PERFORMANCE)                                                       \
    X(OPENMP_LOCK, "openmp-lock", "", PERFORMANCE)                                                           \
    X(OPENMP_OVERHEAD, "openmp-overhead", "", PERFORMANCE)                                                   \
    X(SLOW_STEP, "slow-step", "", PERFORMANCE)                                                               \
    X(DRIFT, "drift", "", PERFORMANCE)                                                                       \
    X(SHARED_CORE, "shared-core", "", PERFORMANCE)                                                           \
    X(NUMA_SPAN, "numa-span", "", PERFORMANCE)                                                               \
    X(SLOW_NODE, "slow-node", "", PERFORMANCE)                                                               \
    X(UNPAIRED, "unbalanced", "", MISTAKE)                                                                   \
    X(BAD_CALL, "bad-call", "", MISTAKE)                                                                     \
    X(LIMIT, "limit", "", MISTAKE)                                                                           \
    X(SETTING, "setting", "", MISTAKE)                                                                       \
    X(COUNTER_UNAVAILABLE, "counter-unavailable", "", MISTAKE)                                               \
    X(INCOMPLETE, "incomplete", "", MEASUREMENT)                                                             \
    X(OVERHEAD, "overhead", "", MEASUREMENT)                                                                 \
    X(FEW_SAMPLES, "few-samples", "", MEASUREMENT)                                                           \
    X(NUMBERED_NAMES, "numbered-names", "", MEASUREMENT)

#define TT_FINDING_ENUMERATOR(name, ...) TT_FINDING_##name,
typedef enum tt_finding_kind {
    TT_EACH_FINDING_KIND(TT_FINDING_ENUMERATOR) TT_FINDING_KIND_COUNT
} tt_finding_kind;

const char *tt_finding_key(tt_finding_kind kind);
const char *tt_finding_cause(tt_finding_kind kind);

/* False for a key that this release does not know. */
bool tt_finding_is_about(const char *key, tt_finding_topic topic);

#endif
