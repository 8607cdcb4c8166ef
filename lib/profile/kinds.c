#include "profile/kinds.h"

#define INFO(name, word, account, meeting, is_mpi)                                                           \
    [TT_KIND_##name] = {TT_ACCOUNT_##account, TT_MEETS_##meeting, is_mpi},
const tt_kind_info tt_kinds[TT_KIND_COUNT] = {TT_EACH_KIND(INFO)};

#define MPI_WORD(name, word, account, meeting, is_mpi)                                                       \
    [TT_KIND_##name] = (is_mpi) || TT_KIND_##name == TT_KIND_USER ? (word) : "",
const char *const tt_mpi_words[TT_KIND_COUNT + 1] = {TT_EACH_KIND(MPI_WORD)};

#define OTHER_WORD(name, word, account, meeting, is_mpi) [TT_KIND_##name] = (is_mpi) ? "" : (word),
const char *const tt_kind_words[TT_KIND_COUNT + 1] = {TT_EACH_KIND(OTHER_WORD)};

#define ACCOUNT_NAME(name, key, words) [TT_ACCOUNT_##name] = (words),
const char *const tt_account_names[TT_ACCOUNT_COUNT] = {TT_EACH_ACCOUNT(ACCOUNT_NAME)};
