tt_add_library(tapenade DESCRIPTION "The recording calls of Tapenade's event-log profiler, on ticktree"
               SOURCES calls.c event_log.c)
