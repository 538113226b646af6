#pragma once

#include <string>

namespace imaging {

class Op {
public:
  virtual ~Op() = default;
  virtual std::string describe() const = 0;
};

} // namespace imaging
