/* A longjmp skips the exit hooks of the functions that it leaves, and under Clang so does an exception. These
 * stand in front of the system's functions, to end those regions at the right time. */
#include "base/compiler.h"
#include "hooks.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <string.h>
#include <unwind.h>

typedef void (*any_function)(void);

static any_function find_next(_Atomic(any_function) *known, const char *symbol)
{
    any_function next = atomic_load(known);
    if (!next) {
        void *address = dlsym(RTLD_NEXT, symbol);
        memcpy((void *)&next, (const void *)&address, sizeof next);
        atomic_store(known, next);
    }
    return next;
}

/* The runtime calls this just before it enters a handler, or the code that runs a frame's destructors. There
 * is a next one, since _Unwind_GetCFA makes the unwinder a dependency of this library. */
TT_SHARED void tt_set_landing_pad(struct _Unwind_Context *context, _Unwind_Ptr pad) __asm__("_Unwind_SetIP");

void tt_set_landing_pad(struct _Unwind_Context *context, _Unwind_Ptr pad)
{
    static _Atomic(any_function) next;
    tt_functions_unwind_to(_Unwind_GetCFA(context));
    ((void (*)(struct _Unwind_Context *, _Unwind_Ptr))find_next(&next, "_Unwind_SetIP"))(context, pad);
}

#if defined(__x86_64__) && defined(__GLIBC__)

/* glibc disguises the pointers in a jmp_buf: an exclusive or with the thread's guard, then a rotation. */
static uintptr_t stack_pointer_in(const jmp_buf target)
{
    enum {
        STACK_POINTER_WORD = 6,
        ROTATION = 17
    };
    uintptr_t guard = 0;
    __asm__("mov %%fs:0x30, %0" : "=r"(guard));
    uintptr_t stored = (uintptr_t)target->__jmpbuf[STACK_POINTER_WORD];
    return (stored >> ROTATION | stored << (64 - ROTATION)) ^ guard;
}

/* The next function is found at start-up, since a signal handler may jump, and must not call dlsym. */
#define WRAP_JUMP(name, symbol)                                                                              \
    static _Atomic(any_function) next_##name;                                                                \
    __attribute__((constructor)) static void find_##name(void)                                               \
    {                                                                                                        \
        find_next(&next_##name, symbol);                                                                     \
    }                                                                                                        \
    TT_SHARED void tt_##name(jmp_buf target, int value) __asm__(symbol);                                     \
    void tt_##name(jmp_buf target, int value)                                                                \
    {                                                                                                        \
        tt_functions_unwind_to(stack_pointer_in(target));                                                    \
        ((void (*)(jmp_buf, int))find_next(&next_##name, symbol))(target, value);                            \
    }

WRAP_JUMP(jump, "longjmp")
WRAP_JUMP(bare_jump, "_longjmp")
WRAP_JUMP(signal_jump, "siglongjmp")
WRAP_JUMP(checked_jump, "__longjmp_chk")

#endif
