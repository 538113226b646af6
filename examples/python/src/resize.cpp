#include "imaging/resize.hpp"

namespace imaging {

std::string Resize::describe() const {
  return "resize to " + std::to_string(size_[0]) + "x" + std::to_string(size_[1]) +
         (filter_ == Filter::Linear ? ", linear" : ", nearest");
}

} // namespace imaging
