# From a C++ library to a Python module with stubs, or to a wheel:
#
#   cmake -S . -B build && cmake --build build && PYTHONPATH=build python3 demo.py
#   pip wheel .
cmake_minimum_required(VERSION 3.20)
project(imaging CXX)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)
find_package(opextract REQUIRED)

add_library(imaging_ops STATIC src/resize.cpp)
target_include_directories(imaging_ops PUBLIC include)
target_compile_features(imaging_ops PUBLIC cxx_std_17)
set_target_properties(imaging_ops PROPERTIES POSITION_INDEPENDENT_CODE ON)

opextract_add_metadata(imaging_metadata TARGET imaging_ops OUTPUT imaging.json
  HEADERS include/imaging/op.hpp include/imaging/blur.hpp include/imaging/resize.hpp
  OPTIONS --api imaging)

# For a larger library, add UNITS: a few large sources compile sooner than one for each header.
pybind11_add_module(imaging)
opextract_generate(imaging_bindings GENERATOR pybind11 METADATA imaging_metadata MODULE imaging
  ADD_TO imaging)
opextract_generate(imaging_stubs GENERATOR pyi METADATA imaging_metadata OUTPUT_DIR .)

install(TARGETS imaging LIBRARY DESTINATION .)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/imaging DESTINATION .)
