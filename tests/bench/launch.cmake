if(TARGET ticktree-cli AND TARGET ticktree-gate AND TICKTREE_HAS_MPI AND MPI_Fortran_HAVE_F90_MODULE)
  target_sources(bench PRIVATE launch.c)
  target_link_libraries(bench PRIVATE m)
  add_dependencies(bench ${TICKTREE_LIBRARIES} ticktree-cli shallow_water)
  target_compile_definitions(bench PRIVATE
    "LAUNCH_MPIEXEC=\"${MPIEXEC_EXECUTABLE}\"" "LAUNCH_PROGRAMS=\"${PROJECT_BINARY_DIR}/bin\"")
endif()
