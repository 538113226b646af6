#pragma once

#include <memory>
#include <ostream>
#include <vector>

#include "op.hpp"

namespace other {
struct Unrecorded {
  std::vector<std::unique_ptr<int>> parts;
};
}

namespace kiln {

class Visitor;

class Gain : public Op {
public:
  static constexpr int limit = 9;
  static const int undefined = 4;
  static inline std::string label = "gain";

  /// Makes one.
  static std::shared_ptr<Gain> create(int by = 2);
  static std::unique_ptr<Gain> unique() { return std::unique_ptr<Gain>(new Gain); }

  /// Scales it.
  /// @param x What to scale.
  virtual int run(int x) { return x; }
  std::string pick(double) const { return "double"; }
  std::string pick(int) const { return "int"; }
  std::string pick(bool) const { return "bool"; }
  std::string pick(const Op &op) const { return op.kind(); }
  static std::string pick(int, int) { return "static"; }
  int add(int first, int second = kSecret) const { return first + second; }
  int lambda(int from = limit) const { return from; }
  [[deprecated("use run")]] int old() const { return 1; }
  int __hidden() const { return 6; }
  std::string str() const { return "hides the built-in"; }
  std::string kind() const override { return "gain"; }

  // None of these is defined, so binding one would fail the import.
  void accept(Visitor &visitor);
  other::Unrecorded unrecorded() const;
  void take(other::Unrecorded unrecorded);
  void print(std::wostream &out) const;
  void split(int *parts) const;
  int format(const char *pattern, ...);

  void unwanted() {}

protected:
  Gain() = default;

private:
  static constexpr int kSecret = 40;
};

inline std::shared_ptr<Gain> Gain::create(int by) {
  struct Real : Gain {
    int by = 0;
    int run(int x) override { return x * by; }
  };
  auto gain = std::make_shared<Real>();
  gain->by = by;
  return gain;
}

using Amplifier = Gain;

// Python can't order these bases as they are declared.
struct Watcher {
  virtual ~Watcher() = default;
  int watching() const { return 1; }
};
struct Watched {
  virtual ~Watched() = default;
  int watched() const { return 2; }
};
struct Curve : virtual Watcher, virtual Watched {};
struct Lazy : virtual Watched, virtual Watcher {};
struct Flat : Leaf, Curve, Lazy {
  Flat() {}
};

} // namespace kiln
