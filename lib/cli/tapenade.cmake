file(GLOB tapenade_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/tapenade/*.c)
target_sources(ticktree-cli PRIVATE ${tapenade_sources})
