# From C++ headers to a Python module with stubs:
#
#   cmake -S . -B build && cmake --build build
#   PYTHONPATH=build python3 demo.py
cmake_minimum_required(VERSION 3.20)
project(imaging CXX)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)
find_package(opextract REQUIRED)

add_library(imaging_ops INTERFACE)
target_include_directories(imaging_ops INTERFACE include)
target_compile_features(imaging_ops INTERFACE cxx_std_17)

opextract_add_metadata(imaging_metadata TARGET imaging_ops BASE imaging::Op OUTPUT ops.json
  HEADERS include/imaging/op.hpp include/imaging/blur.hpp include/imaging/resize.hpp
  OPTIONS --members)

# For a larger library, add UNITS: a few large sources compile sooner than one for each header.
pybind11_add_module(imaging)
opextract_generate(imaging_bindings GENERATOR pybind11 METADATA imaging_metadata MODULE imaging
  ADD_TO imaging)
opextract_generate(imaging_stubs GENERATOR pyi METADATA imaging_metadata OUTPUT_DIR .)
