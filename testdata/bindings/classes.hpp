#pragma once

#include <memory>

#include "op.hpp"

namespace hard {

struct Left : virtual Op {
  Left() {}
  int left = 10;
};

struct Right : virtual Op {
  Right() {}
  int right = 20;
};

struct Both : Left, Right {
  Both() : Op("both") {}
};

struct Second : Op {
  explicit Second(const Right &op) : Op(op.right) {}
};

struct Child : Op {
  Child() : Op("child") {}
};

struct Padding {
  virtual ~Padding() = default;
  long bytes[4] = {};
};

template <class Base> struct Padded : Padding, Base {};

struct Grandchild : Padded<Child> {
  Grandchild() {}
};

struct Shared : Op, std::enable_shared_from_this<Shared> {
  Shared() {}
  std::string describe() const override { return std::to_string(shared_from_this() != nullptr); }
};

class Immortal : public Op {
public:
  Immortal() : Op("immortal") {}

protected:
  ~Immortal() override = default;
};

struct Mortal final : Immortal {
  Mortal() {}
};

// No ops, but bound for the sake of the arguments that name them.
struct Node : Op {
  virtual int rank() const = 0;
};

struct Source : Node {};

struct Constant : Source {
  Constant() {}
  int rank() const override { return 4; }
};

struct Consumer : Op {
  Consumer(const Op &any, std::shared_ptr<Node> node, const Source *source)
      : Op(any.describe(), node->rank(), source->rank()) {}
};

struct Outer : Op {
  struct Options {
    enum class Depth { Shallow, Deep };
  };
  struct Inner : Op {
    explicit Inner(Options::Depth depth) : Op(int(depth)) {}
  };
  Outer() {}
};

} // namespace hard
