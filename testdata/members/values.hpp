#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <ostream>
#include <set>
#include <variant>
#include <vector>

#include "op.hpp"

namespace kiln {

enum class Fuse { Bias = 1, Relu = 2, Pool = 4 };
constexpr Fuse operator|(Fuse a, Fuse b) { return Fuse(int(a) | int(b)); }
enum class Mode { Max, Mean, Sum };

struct Point {
  int x = 0, y = 0;
};

struct Attrs {
  float step = 1.5f; ///< Between boxes.
  std::vector<int> sizes;
  Point origin;
  unsigned bits : 3;
  char tag[4];
  short pair[2];
  [[deprecated]] int legacy = 0;
};

struct MoreAttrs : Point {
  bool clip = false;
};

struct Frozen {
  const int id;
  const std::string name = "none";
};

struct Shape : std::vector<long> {
  Shape(std::initializer_list<long> sizes) : std::vector<long>(sizes) {}
};

struct Axes : std::set<int> {
  explicit Axes(const std::set<int> &axes) : std::set<int>(axes) {}
};

class Length {
public:
  Length(long value) : value_(value) {}
  bool operator==(const Length &other) const { return value_ == other.value_; }
  bool operator<(const Length &other) const { return value_ < other.value_; }
  Length operator+(const Length &other) const { return value_ + other.value_; }
  void operator+=(long more) { value_ += more; }
  long operator()(long times, long plus = 0) const { return value_ * times + plus; }
  long operator[](int digit) const { return digit ? value_ / 10 : value_ % 10; }
  explicit operator bool() const { return value_ != 0; }
  operator Point() const { return {int(value_), 0}; }
  friend std::ostream &operator<<(std::ostream &out, const Length &length) {
    return out << length.value_ << " m";
  }

private:
  long value_;
};

template <class T> class Handle {
public:
  template <class U, class = std::enable_if_t<std::is_base_of<T, U>::value>>
  Handle(const std::shared_ptr<U> &target) : target_(target) {}
  std::shared_ptr<T> get() const { return target_; }

private:
  std::shared_ptr<T> target_;
};

template <class T, int N> struct Vec {
  Vec() = default;
  int cross() const {
    static_assert(N == 3, "only in three dimensions");
    return N;
  }
  // Point has no ==.
  bool same(const Vec &other) const { return equal(first, other.first); }
  bool differs(const Vec &other) const { return !equal(first, other.first); }
  T first{};

private:
  static bool equal(const T &a, const T &b) { return a == b; }
};

struct Box : Op {
  Box(const Attrs &attrs, MoreAttrs = {}, Frozen frozen = {1}) : attrs_(attrs), id(frozen.id) {}
  std::string kind() const override { return "box"; }
  const Attrs &attrs() const { return attrs_; }
  Attrs &edit() { return attrs_; }

private:
  Attrs attrs_;

public:
  const int id;
};

struct Reshape : Op {
  Reshape(Handle<Op> input, const Shape &shape, const std::vector<Length> &pads = {},
          const Axes &axes = Axes({}))
      : input(input), shape(shape), pads(pads), axes(axes) {}
  explicit Reshape(Vec<int, 3>, Vec<Point, 2>) : Reshape(std::make_shared<Leaf>(), {}) {}
  std::string kind() const override { return "reshape of " + input.get()->kind(); }
  static int x_of(Point point) { return point.x; }

  Handle<Op> input;
  Shape shape;
  std::vector<Length> pads;
  Axes axes;
};

struct Echo : Op {
  struct Options {
    enum class Level { Low };
    struct Later;
    struct Earlier {
      Level level;
      Later *later;
    };
    struct Later {};
    Earlier earlier;
  };
  explicit Echo(Options, Options::Later) {}
  Echo() {}
  std::string kind() const override { return "echo"; }
  static int fuse(Fuse flags) { return int(flags); }
  static Mode mode(Mode mode) { return mode; }
  static std::chrono::milliseconds twice(std::chrono::seconds time) { return 2 * time; }
  static std::filesystem::path parent(const std::filesystem::path &path) {
    return path.parent_path();
  }
  static std::size_t index(std::variant<std::int64_t, bool, double> value) { return value.index(); }
  static std::map<std::string, Point> points() { return {{"a", {1, 2}}}; }
};

} // namespace kiln
