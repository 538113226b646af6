# opextract_generate(<name> GENERATOR pybind11|pyi|cpp|markdown METADATA <target>
#                    [ADD_TO <target>] [OUTPUT_DIR <dir>] [MODULE <name>] [REGISTRY <file>]
#                    [UNITS <count>] [PYTHON_NAMESPACE <namespace>] [HOLDER <template>...]
#                    [OPTIONS <option>...])
#
# Makes the target <name>, which runs `opextract generate` on the document of an
# opextract_add_metadata() target. docs/build-reference.md is the manual.

# The names of the sources that `generate pybind11 --every-header` writes for the headers.
# src/generate/catalog.c follows the same rule.
function(_opextract_binding_sources result headers root)
  file(REAL_PATH "${root}" root)
  set(stems bindings index)
  set(resolved "")
  if(NOT headers OR headers MATCHES "[$]<")
    message(FATAL_ERROR "opextract_generate: CMake must know the binding sources in advance, so "
                        "list each header in HEADERS, without generator expressions, or give UNITS.")
  endif()
  foreach(header IN LISTS headers)
    if(IS_DIRECTORY "${header}" OR (header MATCHES "[*?[]" AND NOT EXISTS "${header}"))
      message(FATAL_ERROR "opextract_generate: ${header} is a folder or a pattern. CMake must know "
                          "the binding sources in advance, so list each header in HEADERS, "
                          "or give UNITS.")
    endif()
    file(REAL_PATH "${header}" header)
    list(APPEND resolved "${header}")
  endforeach()
  list(REMOVE_DUPLICATES resolved)
  foreach(header IN LISTS resolved)
    file(RELATIVE_PATH stem "${root}" "${header}")
    string(REGEX MATCH "[^./].*" stem "${stem}")
    string(REPLACE "/" "." stem "${stem}")
    while(stem IN_LIST stems)
      string(APPEND stem "_")
    endwhile()
    list(APPEND stems "${stem}")
  endforeach()
  list(REMOVE_ITEM stems index)
  list(TRANSFORM stems APPEND ".cpp")
  set(${result} "${stems}" PARENT_SCOPE)
endfunction()

# The number of units that the options or else the project file ask for, or "". opextract can't be
# asked, since it may not be built yet.
function(_opextract_find_units result options config)
  set(${result} "" PARENT_SCOPE)
  if(config)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${config}")
    file(STRINGS "${config}" lines REGEX "units" ENCODING UTF-8)
    if(";${lines}" MATCHES ";([^#;]*[ \t{,])?[\"']?units[\"']?[ \t]*:[ \t]*[\"']?([0-9]+)")
      set(${result} "${CMAKE_MATCH_2}" PARENT_SCOPE)
    endif()
  endif()
  if(";${options};" MATCHES ";--units[;=]([^;]*);")
    set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
endfunction()

# The files that define what a library's headers declare: its own, and those of all that it links.
# There are none for a library of headers alone, whose definitions may be anywhere.
function(_opextract_library_files result library)
  set(files "")
  _opextract_closure(targets ${library})
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type MATCHES "^(STATIC|SHARED|UNKNOWN)_LIBRARY$")
      list(APPEND files "$<TARGET_FILE:${target}>")
    elseif(type STREQUAL "OBJECT_LIBRARY")
      list(APPEND files "$<TARGET_OBJECTS:${target}>")
    elseif(NOT files)
      break()
    endif()
    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    foreach(link IN LISTS links)
      if(IS_ABSOLUTE "${link}")
        list(APPEND files "${link}")
      elseif(NOT TARGET "${link}" AND link MATCHES "^(-l)?([A-Za-z0-9_][A-Za-z0-9_.+-]*)$")
        find_library(_OPEXTRACT_LIBRARY_${CMAKE_MATCH_2} "${CMAKE_MATCH_2}")
        if(_OPEXTRACT_LIBRARY_${CMAKE_MATCH_2})
          list(APPEND files "${_OPEXTRACT_LIBRARY_${CMAKE_MATCH_2}}")
        endif()
      endif()
    endforeach()
  endforeach()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

# Deferred, as a target may be given more to link after the call that names it.
function(_opextract_note_libraries name library)
  _opextract_library_files(files ${library})
  set_property(TARGET ${name} PROPERTY OPEXTRACT_LIBRARY_FILES "${files}")
endfunction()

function(opextract_generate name)
  cmake_parse_arguments(PARSE_ARGV 1 arg ""
    "GENERATOR;METADATA;ADD_TO;OUTPUT_DIR;MODULE;REGISTRY;UNITS;PYTHON_NAMESPACE"
    "HOLDER;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "opextract_generate: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_GENERATOR MATCHES "^(pybind11|pyi|cpp|markdown)$")
    message(FATAL_ERROR "opextract_generate: GENERATOR must be pybind11, pyi, cpp or markdown")
  endif()
  set(document "")
  if(TARGET "${arg_METADATA}")
    get_target_property(document ${arg_METADATA} OPEXTRACT_OUTPUT)
  endif()
  if(NOT document)
    message(FATAL_ERROR "opextract_generate: METADATA must name a target that "
                        "opextract_add_metadata() made")
  endif()

  if(NOT DEFINED arg_OUTPUT_DIR)
    set(arg_OUTPUT_DIR "${name}")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIR BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  set(options --out-dir "${arg_OUTPUT_DIR}")
  get_target_property(config ${arg_METADATA} OPEXTRACT_CONFIG)
  if(config)
    list(APPEND options --config "${config}")
  else()
    list(APPEND options --no-config)
  endif()
  if(DEFINED arg_MODULE)
    list(APPEND options --module "${arg_MODULE}")
  endif()
  if(DEFINED arg_PYTHON_NAMESPACE)
    list(APPEND options --python-namespace "${arg_PYTHON_NAMESPACE}")
  endif()
  foreach(holder IN LISTS arg_HOLDER)
    list(APPEND options --holder "${holder}")
  endforeach()
  if(DEFINED arg_REGISTRY)
    cmake_path(ABSOLUTE_PATH arg_REGISTRY)
    list(APPEND options --registry "${arg_REGISTRY}")
  endif()

  # The Python generators compile the headers, so any edit of those may change what they write.
  set(inputs "${document}" ${config} ${arg_REGISTRY})
  if(arg_GENERATOR MATCHES "^(pybind11|pyi)$")
    get_target_property(library ${arg_METADATA} OPEXTRACT_LIBRARY)
    get_target_property(extracted ${arg_METADATA} OPEXTRACT_STAMP)
    set(libraries "$<GENEX_EVAL:$<TARGET_PROPERTY:${name},OPEXTRACT_LIBRARY_FILES>>")
    list(APPEND inputs "${extracted}" "${libraries}")
    list(APPEND options "$<$<BOOL:${libraries}>:--library=$<JOIN:${libraries},$<SEMICOLON>--library=>>")
    _opextract_defer("${CMAKE_CURRENT_SOURCE_DIR}" _opextract_note_libraries ${name} ${library})
  endif()

  # The files that get compiled. Ninja has to know that this step may change them.
  set(files "")
  if(arg_GENERATOR STREQUAL "pybind11")
    if(NOT DEFINED arg_UNITS)
      _opextract_find_units(arg_UNITS "${arg_OPTIONS}" "${config}")
    endif()
    if(arg_UNITS MATCHES "^[1-9][0-9]?[0-9]?[0-9]?$")
      set(files bindings.cpp)
      foreach(unit RANGE 1 ${arg_UNITS})
        list(APPEND files bindings_${unit}.cpp)
      endforeach()
      list(APPEND options --units ${arg_UNITS} --every-header=false)
    elseif(arg_UNITS STREQUAL "")
      get_target_property(headers ${arg_METADATA} OPEXTRACT_HEADERS)
      get_target_property(root ${arg_METADATA} OPEXTRACT_ROOT)
      _opextract_binding_sources(files "${headers}" "${root}")
      list(APPEND options --every-header --root "${root}")
    else()
      message(FATAL_ERROR "opextract_generate: UNITS takes a number from 1, not '${arg_UNITS}'")
    endif()
    list(APPEND files bindings.hpp bindings_support.hpp bindings_runtime.hpp)
  elseif(arg_GENERATOR STREQUAL "cpp")
    set(files op_table.hpp)
  endif()
  list(TRANSFORM files PREPEND "${arg_OUTPUT_DIR}/")
  set_property(GLOBAL APPEND PROPERTY _OPEXTRACT_GENERATED ${files})

  # Unchanged files keep their times, so only a stamp can tell Make that the step is done.
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.stamp")
  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS ${files}
    COMMAND opextract::opextract generate ${arg_GENERATOR} "${document}" ${options} ${arg_OPTIONS}
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS ${inputs} opextract::opextract
    COMMENT "Generating ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${stamp}")
  add_dependencies(${name} ${arg_METADATA})
  set_target_properties(${name} PROPERTIES
    OPEXTRACT_OUTPUT_DIR "${arg_OUTPUT_DIR}" OPEXTRACT_SOURCES "${files}")

  if(DEFINED arg_ADD_TO)
    add_dependencies(${arg_ADD_TO} ${name})
    if(files)
      target_sources(${arg_ADD_TO} PRIVATE ${files})
      target_include_directories(${arg_ADD_TO} PRIVATE "${arg_OUTPUT_DIR}")
    endif()
    if(arg_GENERATOR STREQUAL "pybind11")
      target_link_libraries(${arg_ADD_TO} PRIVATE ${library})
    endif()
  endif()
endfunction()
