/* What the unit tests of the GPTL drop-in share. Each test starts uninitialised, with default options and a
 * thread limit of 1. A name keeps its place in the order after a GPTLfinalize, so tests of the order use
 * names of their own. */
#ifndef TT_TESTS_GPTL_CASES_H
#define TT_TESTS_GPTL_CASES_H

#include "gptl/reports.h"

#include <gptl.h>

#define OK(call) assert_int_equal(call, 0)
#define FAILS(call) assert_int_equal(call, -1)
#define GPTL_TEST(test) cmocka_unit_test_setup_teardown(test, begin_case, end_case)

int begin_case(void **state);
int end_case(void **state);

/* The injected clock belongs to main.c. */
void pass_ms(double milliseconds);
void time_call(const char *name, double milliseconds);

/* The caller's finished calls of a name. */
int count_of(const char *name);

const char *report(void);

int test_calls(void);
int test_layout(void);
int test_shared_tree(void);
int test_threads(void);

#endif
