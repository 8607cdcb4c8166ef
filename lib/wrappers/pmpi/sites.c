#include "wrappers/pmpi/sites.h"

#include "base/hash.h"
#include "base/lock.h"
#include "base/out.h"
#include "profile/sites.h"
#include "symbols/places.h"
#include "symbols/source_names.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

enum {
    BUCKET_BITS = 10,
    LONGEST_FUNCTION = 1000
};

/* Entries are only added, so look-ups need no lock. One address serves several calls if the program calls
 * through a pointer, or if its functions end in different ones. */
typedef struct site {
    const void *return_address;
    const char *call;
    const struct site *next;
    tt_call_name name;
    char text[];
} site;

_Atomic bool tt_sites_are_on;

static _Atomic(const site *) buckets[1 << BUCKET_BITS];
static tt_lock adding;

/* The target of the direct call that returns to this address; else null, or an address that means nothing. */
static const char *callee_of(const char *return_address)
{
#if defined(__x86_64__)
    const unsigned char opcode = 0xE8;
    return (unsigned char)return_address[-5] == opcode
               ? return_address + (int32_t)tt_load32(return_address - 4)
               : NULL;
#elif defined(__aarch64__)
    const uint32_t opcode = 0x25;
    uint32_t instruction = (uint32_t)tt_load32(return_address - 4);
    return instruction >> 26 == opcode ? return_address - 4 + (int32_t)(instruction << 6) / 16 : NULL;
#else
    (void)return_address;
    return NULL;
#endif
}

/* Overloads are told apart by the line or the offset, so a C++ function needs no parameters. */
static const char *function_name(tt_arena *arena, const char *symbol)
{
    return tt_format(arena, "%.*s", LONGEST_FUNCTION, tt_name_without_parameters(arena, symbol));
}

/* The same on every rank, wherever the code was loaded. */
static const char *describe(tt_arena *arena, const char *call, const char *return_address)
{
    /* An optimiser turns a function's last call into a jump, which returns straight to that function's
     * caller. The stubs that lead to other libraries have no symbols. */
    tt_code_place places[] = {{.address = (uintptr_t)return_address - 1},
                              {.address = (uintptr_t)callee_of(return_address)}};
    int is_callee_first = places[1].address < places[0].address;
    tt_code_place rising[] = {places[is_callee_first], places[!is_callee_first]};
    tt_find_loaded_symbols(arena, rising, TT_COUNT_OF(rising));
    tt_code_place *caller = &rising[is_callee_first];
    const tt_code_place *callee = &rising[!is_callee_first];
    if (callee->symbol && callee->in_symbol == 0 && strncasecmp(callee->symbol, call, strlen(call)) != 0) {
        return tt_format(arena, "%s (at its end)", function_name(arena, callee->symbol));
    }
    if (!caller->symbol) {
        return tt_format(arena, "%s+0x%" PRIxPTR, *caller->object ? caller->object : "generated code",
                         caller->in_object);
    }
    tt_find_sources(caller, 1);
    if (caller->file) {
        return tt_format(arena, "%s (%s:%d)",
                         function_name(arena, caller->inlined ? caller->inlined : caller->symbol),
                         caller->file, caller->line);
    }
    return tt_format(arena, "%s+0x%" PRIxPTR, function_name(arena, caller->symbol), caller->in_symbol);
}

/* An optimiser also makes several calls of one line. */
static const char *same_text(const char *text)
{
    for (int64_t bucket = 0; bucket < TT_COUNT_OF(buckets); bucket++) {
        for (const site *known = TT_GET(buckets[bucket]); known; known = known->next) {
            if (strcmp(known->name.bytes, text) == 0) {
                return known->name.bytes;
            }
        }
    }
    return NULL;
}

TT_INLINE _Atomic(const site *) *bucket_of(const void *return_address)
{
    return &buckets[(uintptr_t)return_address * TT_GOLDEN_RATIO >> (64 - BUCKET_BITS)];
}

/* Two threads may both add a site, which does no harm: it has one name. */
static void add_site(tt_arena *scratch, void *context)
{
    site *wanted = context;
    const char *text = tt_format(scratch, "%s" TT_BEFORE_SITE "%s", wanted->call,
                                 describe(scratch, wanted->call, wanted->return_address));
    size_t length = strlen(text);
    site *added = malloc(sizeof *added + length + 1);
    if (!added) {
        return;
    }
    tt_lock_take(&adding);
    const char *known = same_text(text);
    wanted->name = (tt_call_name){known ? known : memcpy(added->text, text, length + 1), length};
    added->return_address = wanted->return_address;
    added->call = wanted->call;
    added->name = wanted->name;
    added->next = TT_PEEK(*bucket_of(wanted->return_address));
    TT_SET(*bucket_of(wanted->return_address), added);
    tt_lock_release(&adding);
}

static TT_NOINLINE tt_call_name name_new_site(tt_call_name call, const void *return_address)
{
    site wanted = {.return_address = return_address, .call = call.bytes, .name = call};
    tt_run_in_scratch(add_site, &wanted);
    return wanted.name;
}

tt_call_name tt_name_with_site(tt_call_name call, const void *return_address)
{
    for (const site *known = TT_GET(*bucket_of(return_address)); TT_LIKELY(known); known = known->next) {
        if (TT_LIKELY(known->return_address == return_address && known->call == call.bytes)) {
            return known->name;
        }
    }
    return name_new_site(call, return_address);
}
