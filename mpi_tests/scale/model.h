#ifndef TT_TESTS_SCALE_MODEL_H
#define TT_TESTS_SCALE_MODEL_H

/* Collective, on at least four ranks. Returns the status of ticktree_init_mpi. */
int run_model(void);

#endif
