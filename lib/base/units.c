#include "base/units.h"

#include "base/out.h"

typedef struct {
    double size;
    double used_below; /* in this unit */
    const char *suffix;
} unit;

static tt_figure fixed(double value, int decimals, const char *suffix)
{
    static const int64_t scales[] = {1, 10, 100};
    tt_figure figure;
    char *at = figure.text;
    int64_t scaled = tt_round(value * (double)scales[decimals]);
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
    while ((*at++ = *suffix++)) {
    }
    return figure;
}

/* The list of units ends with one whose `used_below` is 0. */
static tt_figure three_digits(double value, const unit *units, bool first_is_whole)
{
    double magnitude = value < 0 ? -value : value;
    const unit *chosen = units;
    while (chosen->used_below > 0 && magnitude >= chosen->used_below * chosen->size) {
        chosen++;
    }
    magnitude /= chosen->size;
    int decimals = chosen == units && first_is_whole ? 0 : (magnitude < 99.95) + (magnitude < 9.995);
    return fixed(value / chosen->size, decimals, chosen->suffix);
}

tt_figure tt_duration(int64_t nanoseconds)
{
    static const unit units[] = {
        {1, 999.5, " ns"}, {1e3, 999.5, " us"}, {1e6, 999.5, " ms"}, {1e9, 9999.5, " s"}, {3600e9, 0, " h"},
    };
    return nanoseconds == 0 ? tt_exact(0) : three_digits((double)nanoseconds, units, true);
}

tt_figure tt_byte_size(int64_t bytes)
{
    static const unit units[] = {
        {1, 1024, " B"},          {0x1p10, 1023.5, " KiB"}, {0x1p20, 1023.5, " MiB"},
        {0x1p30, 1023.5, " GiB"}, {0x1p40, 1023.5, " TiB"}, {0x1p50, 0, " PiB"},
    };
    return three_digits((double)bytes, units, true);
}

tt_figure tt_amount_of(double amount)
{
    static const unit units[] = {
        {1, 999.5, ""},     {1e3, 999.5, "k"},  {1e6, 999.5, "M"}, {1e9, 999.5, "G"},
        {1e12, 999.5, "T"}, {1e15, 999.5, "P"}, {1e18, 0, "E"},
    };
    return three_digits(amount, units, false);
}

tt_figure tt_count(int64_t count)
{
    return count > -10000000 && count < 10000000 ? tt_exact(count) : tt_amount_of((double)count);
}

tt_figure tt_percent(double fraction)
{
    bool small = fraction > -0.0995 && fraction < 0.0995;
    return fixed(100 * fraction, small ? 1 : 0, "%");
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
