#include "profile/metrics.h"

#include <string.h>

#define INFO(name, key, column, unit, source, group, heading, meaning)                                       \
    [TT_##name] = {key, column, TT_UNIT_##unit, TT_SOURCE_##source, TT_GROUP_##group, heading, meaning},
const tt_metric_info tt_metrics[TT_METRIC_COUNT] = {TT_EACH_METRIC(INFO)};

const char *const tt_group_titles[TT_GROUP_COUNT] = {
    [TT_GROUP_OPENMP] = "Lost by the mean thread",
    [TT_GROUP_APART] = "Outside the efficiencies",
    [TT_GROUP_CPU] = "CPU time",
    [TT_GROUP_MEMORY] = "Change in memory",
};

bool tt_is_read_by_probe(tt_metric metric)
{
    return tt_metrics[metric].source == TT_SOURCE_THREAD || tt_metrics[metric].source == TT_SOURCE_PROCESS;
}

tt_metric tt_metric_of_reading(const char *name)
{
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        if (tt_is_read_by_probe(metric) && strcmp(tt_metrics[metric].key, name) == 0) {
            return metric;
        }
    }
    return TT_METRIC_COUNT;
}

tt_formatter tt_formatter_of(tt_metric metric)
{
    return tt_metrics[metric].unit == TT_UNIT_BYTES ? tt_byte_size : tt_duration;
}
