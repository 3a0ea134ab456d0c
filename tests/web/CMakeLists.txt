if(MUSTER_WEB_TESTS)
  muster_python_tests(web)
endif()
