#pragma once

#include "op.hpp"

// Outside the namespace that the ops share.
enum class Fit { Loose };
namespace other {
enum class Colour { Red };
}

namespace hard {

enum class Choice { None, True, value, str };

struct None : Op {
  None(int self, Choice in, int größe, int µ) : Op(self, int(in), größe, µ) {}
};

namespace global {
struct Any : Op {
  explicit Any(Choice choice) : Op(int(choice)) {}
};
} // namespace global

struct typing : Op {
  explicit typing(const std::string &text) : Op(text) {}
};

struct Foreign : Op {
  Foreign(other::Colour colour, Fit loose) : Op(int(colour), int(loose)) {}
};

/// Says "hi" \n to */ <script>alert(1)</script> ??/ """ and ends in \ or "
struct Quoted : Op {
  Quoted() {}
};

} // namespace hard
