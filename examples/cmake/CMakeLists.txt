# cmake -S examples/cmake -B build/example && cmake --build build/example
cmake_minimum_required(VERSION 3.20)
project(net CXX)

set(NET_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../testdata/headers")
add_library(net INTERFACE)
target_include_directories(net INTERFACE "${NET_DIR}")
target_compile_features(net INTERFACE cxx_std_17)

find_package(opextract REQUIRED)
opextract_add_metadata(net_metadata TARGET net BASE net::Op OUTPUT ops.json
  HEADERS "${NET_DIR}/net/ops/conv.hpp" "${NET_DIR}/net/ops/pool.hpp")

# A step that reads the JSON depends on the target, to come after it, and on the file, to run
# again only when the metadata changes.
add_custom_command(OUTPUT ops.csv
  COMMAND opextract::opextract audit ops.json --format csv --out ops.csv
  COMMAND "${CMAKE_COMMAND}" -E touch ops.csv
  DEPENDS net_metadata "${CMAKE_CURRENT_BINARY_DIR}/ops.json")
add_custom_target(net_inventory ALL DEPENDS ops.csv)
