/* The command's own parser. It takes C++, which the library must not bring into a program. */
#ifndef TT_CLI_FAST_JSON_H
#define TT_CLI_FAST_JSON_H

#ifdef __cplusplus
extern "C" {
#endif

#include "profile/json_tree.h"

tt_json_parser tt_parse_json_fast;

#ifdef __cplusplus
}
#endif

#endif
