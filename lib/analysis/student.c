#include "analysis/student.h"

#include <math.h>

/* The chance that |t| is below sqrt(freedom) tan(angle): a finite series in the angle's cosine. */
static double chance_within(double angle, int64_t freedom)
{
    bool odd = freedom % 2 == 1;
    double cosine = cos(angle);
    double term = odd ? cosine : 1;
    double sum = 0;
    for (int64_t power = odd; power <= freedom - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double tt_student_limit(double chance, int64_t freedom)
{
    freedom = tt_min(freedom, TT_MANY_DEGREES);
    double low = 0;
    double high = M_PI_2;
    for (int halving = 0; halving < 40; halving++) {
        double middle = (low + high) / 2;
        if (chance_within(middle, freedom) < 1 - 2 * chance) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return sqrt((double)freedom) * tan(low);
}
