/* A build without jansson writes both formats, and reads neither. */
#include "profile/formats.h"

static const tt_document unreadable = {.problem = "cannot be read: this ticktree was built without jansson"};

tt_document tt_parse_document(tt_arena *arena, const char *bytes, size_t size)
{
    (void)arena;
    (void)bytes;
    (void)size;
    return unreadable;
}

tt_document tt_read_document(tt_arena *arena, const char *path)
{
    (void)arena;
    (void)path;
    return unreadable;
}

tt_document tt_read_document_at(tt_arena *arena, int descriptor, tt_extent extent)
{
    (void)arena;
    (void)descriptor;
    (void)extent;
    return unreadable;
}

void tt_use_fast_parser(tt_json_parser *parser)
{
    (void)parser;
}

bool tt_can_read_documents(void)
{
    return false;
}
