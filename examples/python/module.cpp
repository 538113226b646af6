#include "bindings.hpp"

#include "imaging/op.hpp"

PYBIND11_MODULE(imaging, module) {
  // Bound first, the base class gives its methods to every op.
  pybind11::class_<imaging::Op, std::shared_ptr<imaging::Op>>(module, "Op")
      .def("describe", &imaging::Op::describe);
  bind_ops(module);
}
