# opextract_add_metadata(<name> TARGET <library> OUTPUT <file> [HEADERS <header>...] [CONFIG <file>]
#                        [BASE <class>...] [EXCEPTIONS <file>] [OPTIONS <option>...]
#                        [WAIT_FOR [<target>...]])
#
# Makes the target <name>, which extracts with the library's own compile command: CMake is told to
# put that in compile_commands.json, and opextract reads it there. docs/build-reference.md is the
# manual.

# The project file that a run in the current source directory would find, or "".
function(_opextract_find_config result)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
  while(NOT EXISTS "${folder}/opextract.yaml")
    cmake_path(HAS_RELATIVE_PART folder is_below_root)
    if(NOT is_below_root)
      set(${result} "" PARENT_SCOPE)
      return()
    endif()
    cmake_path(GET folder PARENT_PATH folder)
  endwhile()
  set(${result} "${folder}/opextract.yaml" PARENT_SCOPE)
endfunction()

function(_opextract_export_commands library)
  if(NOT TARGET ${library})
    return()
  endif()
  get_target_property(aliased ${library} ALIASED_TARGET)
  if(aliased)
    set(library ${aliased})
  endif()
  set_property(TARGET ${library} PROPERTY EXPORT_COMPILE_COMMANDS ON)
endfunction()

# A library without C++ sources has no command. For it, CMake works out that of an empty source
# with the same properties, which is never built.
function(_opextract_add_stand_in name library source)
  file(GENERATE OUTPUT "${source}" CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${source}")
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
    set_property(TARGET ${name} APPEND PROPERTY ${property}
      "$<TARGET_PROPERTY:${library},${property}>"
      "$<TARGET_PROPERTY:${library},INTERFACE_${property}>")
  endforeach()
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS ON UNITY_BUILD OFF)
  foreach(property CXX_STANDARD CXX_EXTENSIONS)
    if(TARGET ${library})
      get_target_property(value ${library} ${property})
      if(NOT value STREQUAL "value-NOTFOUND")
        set_property(TARGET ${name} PROPERTY ${property} "${value}")
      endif()
    endif()
  endforeach()
endfunction()

# A generator expression for the objects of the library's C++ sources. If there may be none, this
# adds a stand-in.
function(_opextract_objects result name library work)
  list(JOIN CMAKE_CXX_SOURCE_FILE_EXTENSIONS "|" extensions)
  string(REPLACE "+" "[+]" extensions "[.](${extensions})")
  set(sources "")
  if(TARGET ${library})
    get_target_property(type ${library} TYPE)
    if(NOT type STREQUAL "INTERFACE_LIBRARY")
      get_target_property(sources ${library} SOURCES)
      string(GENEX_STRIP "${sources}" sources)
      list(FILTER sources INCLUDE REGEX "${extensions}$")
    endif()
  endif()
  if(sources)
    _opextract_export_commands(${library})
    set(${result} "$<TARGET_OBJECTS:${library}>" PARENT_SCOPE)
    return()
  endif()

  # The library, or its sources, may yet come, so the choice waits until the project is whole.
  _opextract_add_stand_in(${name}_stand_in ${library} "${work}/flags.cpp")
  _opextract_defer("${CMAKE_SOURCE_DIR}" _opextract_export_commands ${library})
  set(type "$<TARGET_PROPERTY:${library},TYPE>")
  set(is_linked "$<IN_LIST:${type},STATIC_LIBRARY;SHARED_LIBRARY;MODULE_LIBRARY;EXECUTABLE>")
  set(own "$<$<OR:${is_linked},$<STREQUAL:${type},OBJECT_LIBRARY>>:$<TARGET_OBJECTS:${library}>>")
  set(${result} "$<FILTER:${own},INCLUDE,${extensions}[.]o(bj)?$>" PARENT_SCOPE)
endfunction()

function(opextract_add_metadata name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG ""
    "TARGET;OUTPUT;CONFIG;EXCEPTIONS" "HEADERS;BASE;OPTIONS;WAIT_FOR")
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "opextract_add_metadata: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  foreach(keyword TARGET OUTPUT)
    if(NOT DEFINED ARG_${keyword})
      message(FATAL_ERROR "opextract_add_metadata: ${keyword} is required")
    endif()
  endforeach()

  set(config "")
  if(DEFINED ARG_CONFIG)
    get_filename_component(config "${ARG_CONFIG}" ABSOLUTE)
  elseif(NOT DEFINED ARG_HEADERS)
    _opextract_find_config(config)
    if(NOT config)
      message(FATAL_ERROR "opextract_add_metadata: HEADERS or CONFIG is required")
    endif()
  endif()
  if(config)
    cmake_path(GET config PARENT_PATH root)
    set(options --config "${config}")
  else()
    set(root "${PROJECT_SOURCE_DIR}")
    set(options --no-config --root "${root}")
  endif()

  set(headers "")
  set(named "") # no file has a pattern's name; the depfile lists what it matches
  foreach(header ${ARG_HEADERS})
    if(NOT header MATCHES "^[$]<")
      get_filename_component(header "${header}" ABSOLUTE)
    endif()
    list(APPEND headers "${header}")
    if(EXISTS "${header}" OR header MATCHES "^[$]<" OR NOT header MATCHES "[*?[]")
      list(APPEND named "${header}")
    endif()
  endforeach()
  get_filename_component(output "${ARG_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  foreach(base IN LISTS ARG_BASE)
    list(APPEND options --base "${base}")
  endforeach()
  set(exceptions "")
  if(ARG_EXCEPTIONS)
    get_filename_component(exceptions "${ARG_EXCEPTIONS}" ABSOLUTE)
    list(APPEND options --exceptions "${exceptions}")
  endif()

  set(work "${CMAKE_CURRENT_BINARY_DIR}/${name}.opextract")
  _opextract_objects(objects ${name} ${ARG_TARGET} "${work}")

  # The settings travel in a file. A command line can't evaluate $<COMPILE_LANGUAGE:CXX> in the
  # library's properties, and would need quoting for a shell.
  set(settings "${work}/settings$<CONFIG>.cmake")
  set(property "TARGET_PROPERTY:${ARG_TARGET}")
  file(GENERATE OUTPUT "${settings}" CONTENT "\
set(program [==[$<TARGET_FILE:opextract::opextract>]==])
set(headers [==[${headers}]==])
set(output [==[${output}]==])
set(options [==[${options};${ARG_OPTIONS}]==])
set(database [==[${CMAKE_BINARY_DIR}/compile_commands.json]==])
set(objects [==[${objects}]==])
set(stand_in_object [==[$<$<TARGET_EXISTS:${name}_stand_in>:$<TARGET_OBJECTS:${name}_stand_in>>]==])
set(own_directories [==[$<${property},INCLUDE_DIRECTORIES>;${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}]==])
set(own_definitions [==[$<${property},COMPILE_DEFINITIONS>]==])
set(own_options [==[$<${property},COMPILE_OPTIONS>]==])
set(own_features [==[$<${property},COMPILE_FEATURES>;cxx_std_$<${property},CXX_STANDARD>;cxx_std_${CMAKE_CXX_STANDARD_DEFAULT}]==])
set(extensions [==[$<${property},CXX_EXTENSIONS>]==])
set(interface_features [==[$<${property},INTERFACE_COMPILE_FEATURES>]==])
set(interface_directories [==[$<${property},INTERFACE_INCLUDE_DIRECTORIES>]==])
set(interface_definitions [==[$<${property},INTERFACE_COMPILE_DEFINITIONS>]==])
set(interface_options [==[$<${property},INTERFACE_COMPILE_OPTIONS>]==])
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
    DEPENDS "${settings}" "${runner}" opextract::opextract "${named}" ${exceptions}
    DEPFILE "${work}/stamp.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Extracting op metadata for ${name}"
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${work}/stamp")
  if(DEFINED ARG_WAIT_FOR)
    add_dependencies(${name} ${ARG_WAIT_FOR})
  elseif(NOT WAIT_FOR IN_LIST ARG_KEYWORDS_MISSING_VALUES)
    _opextract_defer("${CMAKE_CURRENT_SOURCE_DIR}"
                     _opextract_find_prerequisites ${name} ${ARG_TARGET})
  endif()
  set_target_properties(${name} PROPERTIES
    OPEXTRACT_OUTPUT "${output}"
    OPEXTRACT_STAMP "${work}/stamp"
    OPEXTRACT_HEADERS "${headers}"
    OPEXTRACT_CONFIG "${config}"
    OPEXTRACT_ROOT "${root}"
    OPEXTRACT_LIBRARY "${ARG_TARGET}")
endfunction()
