/* Each recording thread gets a stack for handlers, so that a stack overflow can be written too. */
#ifndef TT_RECORD_SIGNAL_STACK_H
#define TT_RECORD_SIGNAL_STACK_H

/* *signal_stack is null for a new record, and stays with the record for its next thread. */
void tt_signal_stack_enter(void **signal_stack);
void tt_signal_stack_leave(void *signal_stack);

#endif
