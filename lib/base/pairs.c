#include "base/pairs.h"

#include "base/text.h"

#define BLANKS " \t\r"
#define STOPS ",;\n"

tt_span tt_span_without_blanks(const char *bytes, size_t length)
{
    for (; length > 0 && strchr(BLANKS "\n", *bytes); length--) {
        bytes++;
    }
    while (length > 0 && strchr(BLANKS "\n", bytes[length - 1])) {
        length--;
    }
    return (tt_span){bytes, length};
}

static bool may_start_key(char letter)
{
    return letter == '_' || (unsigned char)letter > 0x7F ||
           (tt_upper_case(letter) >= 'A' && tt_upper_case(letter) <= 'Z');
}

/* After a mere blank, the next key must be one word. */
static bool ends_value(const char *at)
{
    const char *key = at + strspn(at, BLANKS STOPS);
    if (!*key) {
        return true;
    }
    const char *end = key + strcspn(key, strchr(STOPS, *at) ? "=" STOPS : "=" BLANKS STOPS);
    return key > at && may_start_key(*key) && end[strspn(end, BLANKS)] == '=';
}

static const char *read_value(const char *at, tt_span *value)
{
    const char *first = at + strspn(at, BLANKS);
    const char *closing = *first == '"' || *first == '\'' ? strchr(first + 1, *first) : NULL;
    if (closing && ends_value(closing + 1)) {
        *value = (tt_span){first + 1, (size_t)(closing - first - 1)};
        return closing + 1;
    }
    const char *end = at;
    while (!ends_value(end)) {
        end++;
    }
    *value = tt_span_without_blanks(at, (size_t)(end - at));
    return end;
}

bool tt_next_pair(const char **text, tt_span *key, tt_span *value)
{
    *text += strspn(*text, BLANKS STOPS);
    size_t length = strcspn(*text, "=" STOPS);
    if (length == 0 || (*text)[length] != '=') {
        return false;
    }
    *key = tt_span_without_blanks(*text, length);
    *text = read_value(*text + length + 1, value);
    return true;
}

int64_t tt_count_pairs(const char *text)
{
    int64_t count = 0;
    tt_span key;
    tt_span value;
    while (tt_next_pair(&text, &key, &value)) {
        count++;
    }
    return *text || count > TT_MOST_PAIRS ? -1 : count;
}
