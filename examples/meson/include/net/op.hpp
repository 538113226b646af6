#pragma once

namespace net {

class Op {
public:
  virtual ~Op() = default;
};

} // namespace net
