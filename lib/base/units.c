#include "base/units.h"

#include "base/out.h"

#include <math.h>

typedef struct {
    char text[8]; /* padded, so that it is copied without a loop */
    size_t length;
} suffix;
#define SUFFIX(text)                                                                                         \
    {                                                                                                        \
        text, sizeof(text) - 1                                                                               \
    }

typedef struct {
    double size;
    double used_below; /* in this unit */
    suffix name;
} unit;

/* `scaled` has that many decimals, at most two. */
TT_INLINE char *put_scaled(char *at, int64_t scaled, int decimals, const suffix *after)
{
    if (scaled < 0) {
        *at++ = '-';
        scaled = -scaled;
    }
    /* Each divisor is a constant, which spares a slow division. */
    at = tt_put_integer(at, decimals == 2 ? scaled / 100 : decimals == 1 ? scaled / 10 : scaled);
    if (decimals > 0) {
        *at++ = '.';
        if (decimals == 2) {
            *at++ = (char)('0' + scaled / 10 % 10);
        }
        *at++ = (char)('0' + scaled % 10);
    }
    memcpy(at, after->text, sizeof after->text);
    return at + after->length;
}

static char *put_fixed(char *at, double value, int decimals, const suffix *after)
{
    static const double scales[] = {1, 10, 100};
    return put_scaled(at, tt_round(value * scales[decimals]), decimals, after);
}

/* The list of units ends with one whose `used_below` is 0. */
static char *put_three_digits(char *at, double value, const unit *units, bool first_is_whole)
{
    const unit *chosen = units;
    while (chosen->used_below > 0 && fabs(value) >= chosen->used_below * chosen->size) {
        chosen++;
    }
    if (chosen == units && first_is_whole) {
        return put_scaled(at, (int64_t)value, 0, &chosen->name);
    }
    value /= chosen->size;
    return put_fixed(at, value, (fabs(value) < 99.95) + (fabs(value) < 9.995), &chosen->name);
}

char *tt_put_duration(char *at, int64_t nanoseconds)
{
    static const unit units[] = {
        {1, 999.5, SUFFIX(" ns")},   {1e3, 999.5, SUFFIX(" us")}, {1e6, 999.5, SUFFIX(" ms")},
        {1e9, 9999.5, SUFFIX(" s")}, {3600e9, 0, SUFFIX(" h")},
    };
    return nanoseconds == 0 ? tt_put_integer(at, 0) : put_three_digits(at, (double)nanoseconds, units, true);
}

tt_figure tt_duration(int64_t nanoseconds)
{
    tt_figure figure;
    *tt_put_duration(figure.text, nanoseconds) = '\0';
    return figure;
}

tt_figure tt_byte_size(int64_t bytes)
{
    static const unit units[] = {
        {1, 1024, SUFFIX(" B")},          {0x1p10, 1023.5, SUFFIX(" KiB")}, {0x1p20, 1023.5, SUFFIX(" MiB")},
        {0x1p30, 1023.5, SUFFIX(" GiB")}, {0x1p40, 1023.5, SUFFIX(" TiB")}, {0x1p50, 0, SUFFIX(" PiB")},
    };
    tt_figure figure;
    *put_three_digits(figure.text, (double)bytes, units, true) = '\0';
    return figure;
}

tt_figure tt_amount_of(double amount)
{
    static const unit units[] = {
        {1, 999.5, SUFFIX("")},    {1e3, 999.5, SUFFIX("k")},  {1e6, 999.5, SUFFIX("M")},
        {1e9, 999.5, SUFFIX("G")}, {1e12, 999.5, SUFFIX("T")}, {1e15, 999.5, SUFFIX("P")},
        {1e18, 0, SUFFIX("E")},
    };
    tt_figure figure;
    *put_three_digits(figure.text, amount, units, false) = '\0';
    return figure;
}

tt_figure tt_count(int64_t count)
{
    return count > -10000000 && count < 10000000 ? tt_exact(count) : tt_amount_of((double)count);
}

tt_figure tt_percent(double fraction)
{
    static const suffix percent = SUFFIX("%");
    bool small = fraction > -0.0995 && fraction < 0.0995;
    tt_figure figure;
    *put_fixed(figure.text, 100 * fraction, small ? 1 : 0, &percent) = '\0';
    return figure;
}

tt_figure tt_model_time(int64_t microseconds)
{
    static const struct {
        int64_t seconds;
        const char *suffix;
    } units[] = {{INT64_C(365) * 86400, " y"}, {86400, " d"}, {3600, " h"}, {60, " min"}, {1, " s"}};
    const int64_t second = 1000000;
    int64_t chosen = 0;
    while (units[chosen].seconds > 1 && microseconds % (units[chosen].seconds * second) != 0) {
        chosen++;
    }
    tt_figure figure;
    char *at = tt_put_integer(figure.text, microseconds / (units[chosen].seconds * second));
    int64_t fraction = microseconds % second;
    at = stpcpy(at, fraction > 0 ? "." : "");
    for (int64_t place = second / 10; fraction > 0; place /= 10) {
        *at++ = (char)('0' + fraction / place);
        fraction %= place;
    }
    stpcpy(at, units[chosen].suffix);
    return figure;
}

tt_figure tt_exact(int64_t value)
{
    tt_figure figure;
    *tt_put_integer(figure.text, value) = '\0';
    return figure;
}

const char *tt_counted(tt_arena *arena, int64_t count, const char *noun)
{
    char *text = TT_NEW(arena, char, TT_INTEGER_SIZE + (int64_t)(strlen(noun) + sizeof " s"));
    char *end = stpcpy(tt_put_integer(text, count), " ");
    end = stpcpy(end, noun);
    stpcpy(end, count == 1 ? "" : "s");
    return text;
}
