#pragma once

#include "net/op.hpp"

namespace net {

/// Multiplies its input. A debug build can also check the result for overflow.
class Scale : public Op {
public:
#ifdef NDEBUG
  explicit Scale(float factor) : factor_(factor) {}
#else
  explicit Scale(float factor, bool check = true) : factor_(factor), check_(check) {}
#endif

  float apply(float input) const;

private:
  float factor_;
  bool check_ = false;
};

} // namespace net
