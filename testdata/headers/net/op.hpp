#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace net {

using Shape = std::vector<int64_t>;

enum class DataType { Float32, Float16, Int32 };

/// Where and under what name an op runs.
struct Settings {
  std::string name = "unnamed";
  int device = 0;
};

/// The base of every op.
class Op {
public:
  virtual ~Op() = default;

  /// The op's attributes, as text.
  virtual std::string describe() const = 0;

protected:
  Op() = default;
};

} // namespace net
