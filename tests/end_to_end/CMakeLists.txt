# The system's Python comes first, since that is the one that python3-jsonschema serves.
find_program(MUSTER_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS "*_test.py")
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  string(REGEX REPLACE "_test$" "" name "${name}")
  add_test(NAME end_to_end.${name} COMMAND "${MUSTER_PYTHON}" -B -m unittest -v ${name}_test
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(end_to_end.${name} PROPERTIES
                       ENVIRONMENT "MUSTER_BUILD=${CMAKE_BINARY_DIR};MUSTER_BUILD_TYPE=${CMAKE_BUILD_TYPE}")
endforeach()
