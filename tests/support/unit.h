/* What cmocka tests share: its header, and a clock that moves only when told to. */
#ifndef TT_TESTS_UNIT_H
#define TT_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/fake_clock.h"

#endif
