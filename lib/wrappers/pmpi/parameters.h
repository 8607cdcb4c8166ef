/* Turns a row's list of (type, name) pairs into a parameter or argument list. */
#ifndef TT_PMPI_PARAMETERS_H
#define TT_PMPI_PARAMETERS_H

#define TT_MAP_1(f, pair) f pair
#define TT_MAP_2(f, pair, ...) f pair, TT_MAP_1(f, __VA_ARGS__)
#define TT_MAP_3(f, pair, ...) f pair, TT_MAP_2(f, __VA_ARGS__)
#define TT_MAP_4(f, pair, ...) f pair, TT_MAP_3(f, __VA_ARGS__)
#define TT_MAP_5(f, pair, ...) f pair, TT_MAP_4(f, __VA_ARGS__)
#define TT_MAP_6(f, pair, ...) f pair, TT_MAP_5(f, __VA_ARGS__)
#define TT_MAP_7(f, pair, ...) f pair, TT_MAP_6(f, __VA_ARGS__)
#define TT_MAP_8(f, pair, ...) f pair, TT_MAP_7(f, __VA_ARGS__)
#define TT_MAP_9(f, pair, ...) f pair, TT_MAP_8(f, __VA_ARGS__)
#define TT_MAP_10(f, pair, ...) f pair, TT_MAP_9(f, __VA_ARGS__)
#define TT_MAP_11(f, pair, ...) f pair, TT_MAP_10(f, __VA_ARGS__)
#define TT_MAP_12(f, pair, ...) f pair, TT_MAP_11(f, __VA_ARGS__)
#define TT_MAP_13(f, pair, ...) f pair, TT_MAP_12(f, __VA_ARGS__)
#define TT_MAP_FOR(p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, count, ...) TT_MAP_##count

/* f(type, name) for each pair, with commas between. */
#define TT_MAP(f, ...) TT_MAP_FOR(__VA_ARGS__, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(f, __VA_ARGS__)

#define TT_AS_DECLARED(type, name) type name
#define TT_BY_REFERENCE(type, name) void *name
#define TT_NAME_ONLY(type, name) name

#endif
