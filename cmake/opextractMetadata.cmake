# opextract_add_metadata(NAME TARGET lib HEADERS ... OUTPUT file.json
#                        [BASE ...] [EXCEPTIONS file] [OPTIONS ...])
function(opextract_add_metadata name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "TARGET;OUTPUT;EXCEPTIONS" "HEADERS;BASE;OPTIONS")
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "opextract_add_metadata: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  foreach(keyword TARGET HEADERS OUTPUT)
    if(NOT DEFINED ARG_${keyword})
      message(FATAL_ERROR "opextract_add_metadata: ${keyword} is required")
    endif()
  endforeach()

  set(headers "")
  foreach(header ${ARG_HEADERS})
    get_filename_component(header "${header}" ABSOLUTE)
    list(APPEND headers "${header}")
  endforeach()
  get_filename_component(output "${ARG_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  set(options --root "${PROJECT_SOURCE_DIR}")
  foreach(base IN LISTS ARG_BASE)
    list(APPEND options --base "${base}")
  endforeach()
  set(exceptions "")
  if(ARG_EXCEPTIONS)
    get_filename_component(exceptions "${ARG_EXCEPTIONS}" ABSOLUTE)
    list(APPEND options --exceptions "${exceptions}")
  endif()

  # The settings travel in a file. A command line can't evaluate $<COMPILE_LANGUAGE:CXX> in the
  # library's flags, and would need quoting for a shell.
  set(work "${CMAKE_CURRENT_BINARY_DIR}/${name}.opextract")
  set(settings "${work}/settings$<CONFIG>.cmake")
  set(property "TARGET_PROPERTY:${ARG_TARGET}")
  file(GENERATE OUTPUT "${settings}" CONTENT "\
set(program [==[$<TARGET_FILE:opextract::opextract>]==])
set(headers [==[${headers}]==])
set(output [==[${output}]==])
set(options [==[${options};${ARG_OPTIONS}]==])
set(include_directories [==[$<${property},INCLUDE_DIRECTORIES>;$<${property},INTERFACE_INCLUDE_DIRECTORIES>]==])
set(definitions [==[$<${property},COMPILE_DEFINITIONS>;$<${property},INTERFACE_COMPILE_DEFINITIONS>]==])
set(features [==[$<${property},COMPILE_FEATURES>;$<${property},INTERFACE_COMPILE_FEATURES>]==])
set(standard [==[$<${property},CXX_STANDARD>]==])
set(extensions [==[$<${property},CXX_EXTENSIONS>]==])
set(default_standard [==[${CMAKE_CXX_STANDARD}]==])
set(compiler_standard [==[${CMAKE_CXX_STANDARD_DEFAULT}]==])
set(implicit_directories [==[${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}]==])
set(generator [==[${CMAKE_GENERATOR}]==])
set(work [==[${work}]==])
set(target_directory [==[${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir]==])
" CONDITION "$<COMPILE_LANGUAGE:CXX>")

  # The JSON is rewritten only on change, so as the OUTPUT it would leave Make forever out of date.
  set(runner "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run-metadata.cmake")
  add_custom_command(
    OUTPUT "${work}/stamp"
    BYPRODUCTS "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DSETTINGS=${settings}" -P "${runner}"
    DEPENDS "${settings}" "${runner}" opextract::opextract ${headers} ${exceptions}
    DEPFILE "${work}/stamp.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Extracting op metadata for ${name}"
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${work}/stamp")
  set_target_properties(${name} PROPERTIES
    OPEXTRACT_OUTPUT "${output}"
    OPEXTRACT_STAMP "${work}/stamp"
    OPEXTRACT_HEADERS "${headers}"
    OPEXTRACT_ROOT "${PROJECT_SOURCE_DIR}"
    OPEXTRACT_LIBRARY "${ARG_TARGET}")
endfunction()
