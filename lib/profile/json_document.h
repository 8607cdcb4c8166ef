/* From parsed JSON to a profile or a summary. */
#ifndef TT_PROFILE_JSON_DOCUMENT_H
#define TT_PROFILE_JSON_DOCUMENT_H

#include "profile/formats.h"

/* Nothing of the tree is shared. */
tt_document tt_document_of(tt_arena *arena, const tt_json *root);

#endif
