#include "profile/joined_file.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define BEFORE_VERSION "{\"format\":\"" TT_JOINED_FORMAT "\",\"version\":"
#define BEFORE_ID ",\"run\":{\"id\":\""
#define BEFORE_RANKS "\",\"ranks\":"
#define BEFORE_TIME "},\"written_at_ns\":"
#define BEFORE_PARTS "],\"ranks\":[\n"
#define BETWEEN_PARTS ","
#define AFTER_PARTS "]}\n"

void tt_write_joined_head(tt_out *out, const tt_profile *of_first_rank)
{
    tt_out_printf(out, BEFORE_VERSION "%d" BEFORE_ID "%s" BEFORE_RANKS "%" PRId64 BEFORE_TIME "%" PRId64,
                  TT_FORMAT_VERSION, of_first_rank->run.id, of_first_rank->run.ranks,
                  of_first_rank->written_at);
    tt_out_text(out, ",\"index\":[\n");
}

static const char *before_part(int64_t rank)
{
    return rank == 0 ? BEFORE_PARTS : "";
}

static const char *after_part(int64_t rank, int64_t ranks)
{
    return rank == ranks - 1 ? AFTER_PARTS : BETWEEN_PARTS;
}

void tt_write_joined_part(tt_out *out, const tt_profile *profile)
{
    tt_out_text(out, before_part(profile->rank));
    tt_write_profile_json(out, profile);
    tt_out_text(out, after_part(profile->rank, profile->run.ranks));
}

void tt_put_index_line(char *line, int64_t rank, int64_t ranks, tt_extent part)
{
    int64_t before = (int64_t)strlen(before_part(rank));
    int64_t after = (int64_t)strlen(after_part(rank, ranks));
    char text[2 * TT_INDEX_LINE_SIZE];
    (void)snprintf(text, sizeof text, "[%16" PRId64 ",%11" PRId64 "]%c\n", part.offset + before,
                   part.size - before - after, rank == ranks - 1 ? ' ' : ',');
    memcpy(line, text, TT_INDEX_LINE_SIZE);
}

/* Passes `before`, blanks and a number. *text is null from the first thing on that is not as expected. */
static int64_t take_number(const char **text, const char *before)
{
    const char *digits = *text ? tt_after_prefix(*text, before) : NULL;
    digits = digits ? digits + strspn(digits, " ") : "";
    size_t length = strspn(digits, "0123456789");
    *text = length > 0 ? digits + length : NULL;
    return tt_leading_number(digits);
}

bool tt_parse_index_line(const char *line, tt_extent *extent)
{
    extent->offset = take_number(&line, "[");
    extent->size = take_number(&line, ",");
    return line && *line == ']';
}

tt_joined_file tt_parse_joined_head(tt_arena *arena, const char *head)
{
    const char *at = head;
    int64_t version = take_number(&at, BEFORE_VERSION);
    if (version > TT_FORMAT_VERSION) {
        return (tt_joined_file){.problem = tt_newer_version_problem(arena, version)};
    }
    const char *id = at ? tt_after_prefix(at, BEFORE_ID) : NULL;
    char *run_id = tt_copy_text(arena, id ? id : "");
    run_id[strcspn(run_id, "\"")] = '\0';
    at = id ? id + strlen(run_id) : NULL;
    int64_t ranks = take_number(&at, BEFORE_RANKS);
    int64_t written_at = take_number(&at, BEFORE_TIME);
    const char *end = at ? strchr(at, '\n') : NULL;
    if (!end || version < 1 || ranks < 1 || ranks > TT_MAX_RANKS) {
        return (tt_joined_file){.problem = "is damaged: its first line is not as ticktree writes it"};
    }
    return (tt_joined_file){
        .run_id = run_id, .ranks = ranks, .written_at = written_at, .index_offset = end + 1 - head};
}

bool tt_is_joined_file(const char *path)
{
    char head[sizeof BEFORE_VERSION];
    tt_read_file_head(path, head, sizeof head);
    return strcmp(head, BEFORE_VERSION) == 0;
}

tt_joined_file tt_open_joined_file(tt_arena *arena, const char *path)
{
    int descriptor = tt_open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0 && (errno == ENOENT || errno == ENOTDIR)) {
        return (tt_joined_file){0};
    }
    if (descriptor < 0) {
        return (tt_joined_file){.path = path,
                                .problem = tt_format(arena, "cannot be opened: %s", strerror(errno))};
    }
    char head[TT_HEAD_SIZE] = "";
    tt_read_at(descriptor, head, sizeof head - 1, 0);
    tt_joined_file file = tt_parse_joined_head(arena, head);
    file.path = path;
    if (file.problem) {
        close(descriptor);
    } else {
        file.descriptor = descriptor;
    }
    return file;
}

void tt_close_joined_file(const tt_joined_file *file)
{
    if (file->run_id) {
        close(file->descriptor);
    }
}

static bool find_rank(const tt_joined_file *file, int64_t rank, tt_extent *extent)
{
    char line[TT_INDEX_LINE_SIZE + 1] = "";
    tt_read_at(file->descriptor, line, TT_INDEX_LINE_SIZE, file->index_offset + rank * TT_INDEX_LINE_SIZE);
    return tt_parse_index_line(line, extent);
}

tt_document tt_read_joined_rank(tt_arena *arena, const tt_joined_file *file, int64_t rank)
{
    tt_extent extent;
    tt_document part = {.problem = "is not in its index"};
    if (find_rank(file, rank, &extent)) {
        part = tt_read_document_at(arena, file->descriptor, extent);
    }
    const tt_profile *profile = part.profile;
    if (profile && profile->rank == rank && profile->run.ranks == file->ranks &&
        strcmp(profile->run.id, file->run_id) == 0) {
        return part;
    }
    return (tt_document){.problem =
                             tt_format(arena, "is truncated or damaged: the part of rank %" PRId64 " %s",
                                       rank, part.problem ? part.problem : "is not that rank's")};
}
