# What the two GPTL drop-ins share. It holds no state, so each compiles its own copy.
set(gptl_shared_sources ${CMAKE_CURRENT_LIST_DIR}/services.c ${CMAKE_CURRENT_LIST_DIR}/view.c)
