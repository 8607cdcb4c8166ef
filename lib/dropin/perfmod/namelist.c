#include "dropin/perfmod/namelist.h"

#include <strings.h>

#define LINE_ENDS "\r\n"
#define SEPARATORS " \t\f,;"
#define REMARKS "!#"

typedef enum {
    WORD,
    EQUALS,
    GROUP,
    GROUP_END
} token_kind;

typedef struct {
    token_kind kind;
    const char *text;
    int64_t line;
} token;

typedef TT_LIST(token) token_list;

static void blank_out(char *text, const char *unseen)
{
    for (char *at = text; (at = strstr(at, unseen));) {
        memset(at, ' ', strlen(unseen));
    }
}

static const char *copy_of(tt_arena *arena, const char *bytes, size_t length)
{
    return memcpy(TT_NEW(arena, char, (int64_t)length + 1), bytes, length);
}

/* Returns the token's end. Prose between the groups may hold a lone quote, so a string ends with its line. */
static const char *read_token(tt_arena *arena, const char *at, bool may_open_group, token *next)
{
    if (*at == '=' || *at == '/') {
        next->kind = *at == '=' ? EQUALS : GROUP_END;
        return at + 1;
    }
    if (*at == '\'' || *at == '"') {
        size_t length = strcspn(at + 1, *at == '"' ? "\"" LINE_ENDS : "'" LINE_ENDS);
        next->text = copy_of(arena, at + 1, length);
        return at + 1 + length + (at[1 + length] == *at);
    }
    bool is_marked = *at == '&' || *at == '$';
    at += is_marked ? 1 + strspn(at + 1, " \t") : 0;
    size_t length = strcspn(at, SEPARATORS LINE_ENDS REMARKS "=/&$");
    next->text = copy_of(arena, at, length);
    if (is_marked && (length == 0 || strcasecmp(next->text, "end") == 0)) {
        next->kind = GROUP_END;
    } else if (is_marked && may_open_group) {
        next->kind = GROUP;
    }
    return at + length;
}

static token_list tokens_of(tt_arena *arena, const char *at)
{
    token_list tokens = {0};
    token last = {.kind = GROUP_END};
    for (int64_t line = 1; *at;) {
        if (strchr(LINE_ENDS, *at)) {
            at += strncmp(at, "\r\n", 2) == 0 ? 2 : 1;
            line++;
        } else if (strchr(REMARKS, *at)) {
            at += strcspn(at, LINE_ENDS);
        } else if (strchr(SEPARATORS, *at)) {
            at++;
        } else {
            bool may_open_group = last.line < line || last.kind == GROUP_END;
            last = (token){WORD, "", line};
            at = read_token(arena, at, may_open_group, &last);
            *TT_PUSH(arena, &tokens) = last;
        }
    }
    return tokens;
}

static bool is_plain_word(const token *at, const token *end)
{
    return at < end && at->kind == WORD && (at + 1 == end || at[1].kind != EQUALS);
}

/* Joins the plain words of one line, and returns the token after them. */
static const token *join_words(tt_arena *arena, const token *first, const token *end, const char **text)
{
    tt_out joined = tt_out_to_memory(arena);
    const token *at = first;
    for (; is_plain_word(at, end) && at->line == first->line; at++) {
        tt_out_text(&joined, at > first ? " " : "");
        tt_out_text(&joined, at->text);
    }
    *text = tt_out_string(&joined);
    return at;
}

tt_assignments tt_scan_namelists(tt_arena *arena, const char *text)
{
    char *plain = tt_copy_text(arena, text);
    blank_out(plain, "\xEF\xBB\xBF"); /* a byte order mark */
    blank_out(plain, "\xC2\xA0");     /* a no-break space */
    token_list tokens = tokens_of(arena, plain);
    tt_assignments found = {0};
    if (tokens.count == 0) {
        return found;
    }
    const token *end = tokens.items + tokens.count;
    token group = {.text = ""};
    for (const token *at = tokens.items; at < end;) {
        if (at->kind != WORD) {
            group = at->kind == EQUALS ? group : (token){.text = at->kind == GROUP ? at->text : "", at->line};
            at++;
            continue;
        }
        tt_assignment *next = TT_PUSH(arena, &found);
        *next = (tt_assignment){group.text, group.line, at->text, NULL, at->line};
        at = is_plain_word(at, end) ? join_words(arena, at, end, &next->key)
                                    : join_words(arena, at + 2, end, &next->value);
    }
    return found;
}
