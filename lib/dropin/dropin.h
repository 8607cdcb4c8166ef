/* All of the core that a drop-in may use: the functions marked TT_SHARED in these headers.
 * Inline functions that read the clock or the thread's record stay inside the core library. */
#ifndef TT_DROPIN_DROPIN_H
#define TT_DROPIN_DROPIN_H

#include "base/file.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/options.h"
#include "base/text.h"
#include "calls/calls.h"
#include "calls/instance.h"
#include "calls/query.h"
#include "calls/reset.h"
#include "probes/counters.h"
#include "probes/notes.h"
#include "probes/openmp.h"
#include "profile/merge.h"
#include "record/capture.h"
#include "record/failures.h"
#include "record/steps.h"
#include "runtime/runtime.h"

#include <ticktree/ticktree.h>

#endif
