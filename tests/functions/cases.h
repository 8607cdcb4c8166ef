#ifndef TT_TESTS_FUNCTIONS_CASES_H
#define TT_TESTS_FUNCTIONS_CASES_H

void spend_ns(int nanoseconds);
void other_file(void);
void run_ocean_(void);

#endif
