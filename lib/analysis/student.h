#ifndef TT_ANALYSIS_STUDENT_H
#define TT_ANALYSIS_STUDENT_H

#include "base/compiler.h"

enum {
    TT_MANY_DEGREES = 200 /* of freedom; more are taken as this many, which errs on the safe side */
};

/* The value that Student's t exceeds with probability `chance`, below one half. `freedom` is at least 1. */
double tt_student_limit(double chance, int64_t freedom);

#endif
