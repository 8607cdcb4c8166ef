target_sources(bench PRIVATE gptl_dropin.c)
target_link_libraries(bench PRIVATE ticktree-gptl)
