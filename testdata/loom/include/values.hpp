// Values that are easy to get wrong in silence.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <ostream>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace loom {

/// Of a thread.
constexpr double kTension = .5;
constexpr char kMaker[] = "jacquard";
enum { kMaxShafts = 8 };
enum class Weave { Plain, Twill };

inline int gauge(Thread thread = {}) { return thread.gauge; }

namespace units {
inline double to_cm(double inches) { return inches * 2.5; }
}

struct Tools {
  enum { kCount = 3 };
  Tools() = delete;
  static std::string name() { return "tools"; }
};

struct Slot {
  explicit Slot(int id) : id(id) {}
  typedef int Slot::*Test;
  operator Test() const { return id ? &Slot::id : nullptr; }
  int id;
};

struct Width {
  Width(int threads) : threads(threads) {}
  friend bool operator==(const Width &a, const Width &b) { return a.threads == b.threads; }
  int threads;
};
inline Width operator*(double by, const Width &width) { return int(by * width.threads); }
inline Width operator-(const Width &width) { return -width.threads; }
inline bool operator<(int threads, const Width &width) { return threads < width.threads; }

struct Unknown { int value = 5; };
struct Positive : Unknown { int operator+(int) const { return -1; } };
struct Summand { int operator-(int) const { return -2; } };
struct Digit {};
struct Numeral : Digit, Summand {};
struct Formula {
  Formula(int value) : value(value) {}
  Formula(const Unknown &unknown) : value(unknown.value) {}
  Formula(Digit) : value(0) {}
  int value;
};
inline int operator+(const Formula &a, const Formula &b) { return a.value + b.value; }
inline int operator-(Formula a, Formula b) { return a.value - b.value; }
inline int operator-(const Formula &a) { return -a.value; }

template <class T> struct Pair {
  T first, second;
  int length() const { return first.size(); } // which an int lacks
};
template <class T> bool operator==(const Pair<T> &a, const Pair<T> &b) {
  return a.first == b.first && a.second == b.second;
}
inline Pair<int> pair_of(int value) { return {value, value}; }

struct Colour {
  int code = 0;
  bool operator==(const Colour &other) const { return code == other.code; }
};

struct Stitch {
  int x = 0;
};

struct Pattern {
  Pattern() : repeat(1) {}
  int repeat;
  Weave weave = Weave::Plain;
  std::vector<int> rows;
  std::map<std::string, int> counts;
  std::set<int> tags;
  std::vector<std::vector<int>> grid;
  std::vector<Stitch> stitches;
};

struct Label {
  const int id;
  const std::string text;
};

// It holds others of its kind.
class Tree {
public:
  using value_type = std::pair<const std::string, Tree>;
  Tree(std::vector<Tree> branches = {}) : branches_(branches) {}
  const std::vector<Tree> &branches() const { return branches_; }

private:
  std::vector<Tree> branches_;
};

template <class T> class Optional {
public:
  Optional() {}
  Optional(const T &value) : value_{value} {}
  int count() const { return int(value_.size()); }

private:
  std::vector<T> value_;
};

template <class T> class View {
public:
  template <class A> View(const std::vector<T, A> &values) : first_(values.data()) {}
  View(std::initializer_list<T> values) : first_(values.begin()) {}
  T first() const { return *first_; }

private:
  const T *first_;
};

template <class T> struct Day {
  T number;
  friend Day operator+(Day day, int later) { return {day.number + later}; }
  friend T operator-(const Day &a, const Day &b) { return a.number - b.number; }
};

using WholeDay = Day<int>;
using PartDay = Day<double>;

template <class T> struct Point {
  union { T x, width; };
  Stitch stitch;
};

using IntPoint = Point<int>;

struct Pick {
  static int count(Optional<int> value) { return value.count(); }
  static long first(View<long> values) { return values.first(); }
  static double of(int value) { return value; }
  static double of(double value) { return value; }
  static int axis(int value) { return value; }
  static int time(std::variant<std::chrono::seconds, float> value) { return int(value.index()); }
  static int text(std::variant<std::filesystem::path, char, std::string> value) { return int(value.index()); }
  static int real(std::variant<float, double> value) { return int(value.index()); }
  static std::string pack() { return std::string("\xff\0\x80", 3); }
  static bool is_packed(const std::string &text) { return text == pack(); }
  static std::map<std::vector<int>, int> shapes() { return {{{2, 3}, 1}}; }
  static std::set<std::set<int>> groups() { return {{4}}; }
  static long total(std::initializer_list<long> values) {
    long sum = 0;
    for (long value : values)
      sum += value;
    return sum;
  }
};

class Ports {
public:
  int operator[](int port) const { return all_.at(port); }
  std::size_t size() const { return all_.size(); }
  using key_type = int;

private:
  std::map<int, int> all_{{10, 1}, {-1, 2}};
};

class Cell {
public:
  explicit Cell(double value) : value_(value) {}
  template <class T> T as() const {
    if constexpr (std::is_same_v<T, std::string>)
      return std::to_string(int(value_));
    else
      return T(value_);
  }
  template <class Key> Cell operator[](const Key &key) const { return Cell(value_ + key); }
  std::size_t size() const { return 1; }

private:
  double value_;
};

struct Squares {
  struct Cursor {
    int operator*() const { return at * at; }
    Cursor &operator++() { return ++at, *this; }
    bool operator!=(const Cursor &other) const { return at != other.at; }
    int at;
  };
  Cursor begin() const { return {0}; }
  Cursor end() const { return {3}; }
};

struct Motto {
  std::string words;
};

struct Clock {
  template <class Unit> using At = std::chrono::time_point<std::chrono::system_clock, Unit>;
  using Days = std::chrono::duration<int, std::ratio<86400>>;
  static long seconds(At<std::chrono::seconds> time) { return time.time_since_epoch().count(); }
  static At<std::chrono::seconds> at(long seconds) { return At<std::chrono::seconds>(std::chrono::seconds(seconds)); }
  static At<Days> day(At<Days> day) { return day; }
  static int count(Days days) { return days.count(); }
  static double hours(std::chrono::duration<double, std::ratio<3600>> time) { return time.count(); }
  using Ticks = std::chrono::duration<int, std::ratio<1, 90000>>;
  static bool is_limit(std::chrono::seconds time) { return time == time.max(); }
  static int ticks(Ticks time) { return time.count(); }
  static constexpr Ticks kTick{1};
  static constexpr std::chrono::seconds kForever = std::chrono::seconds::max();
};

struct Count {
  Count(int value) : value(value) {}
  int value;
};
inline Count operator-(const Count &a, const Count &b) { return a.value - b.value; }
template <class Char, class Traits>
std::basic_ostream<Char, Traits> &operator<<(std::basic_ostream<Char, Traits> &out, const Count &term) {
  return out << term.value;
}

struct Big {
  Big(long) {}
  Big(double) : is_real(true) {}
  bool is_real = false;
};

struct Packed {
  int id;
};
template <class Stream> Stream &operator<<(Stream &out, const Packed &) { return out; }

// The runtime has a function of this name.
template <class Made, class... Values> int create(Values &&...);

} // namespace loom

inline std::ostream &operator<<(std::ostream &out, const loom::Motto &motto) {
  return out << motto.words << '!';
}
inline loom::Motto operator+(const char *start, const loom::Motto &rest) {
  return {start + rest.words};
}

template <> struct std::hash<loom::Colour> {
  std::size_t operator()(const loom::Colour &colour) const { return colour.code; }
};
