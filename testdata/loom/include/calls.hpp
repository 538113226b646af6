// Functions whose arguments are not simply passed in.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <mutex>
#include <ostream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace loom {

struct Outs {
  static bool split(double x, int &whole, double &part) { return whole = int(x), part = x - whole, true; }
  static bool split(double x, int &whole) { return whole = int(x), false; }
  static void mark(std::string *text) { *text += "!"; }
  static void extend(std::vector<int> &values, int by) { values.push_back(by); }
  static void count(int *counts) { counts[0] = counts[1] = 0; }
  static bool query_int(const char *text, int *value) { return *text ? *value = *text, true : false; }
  static void query_string(const char **value) { *value = "text"; }
  static void get_float3(float *value) { value[2] = 0; }
  static void look_up(const char *, bool &value) { value = true; }
  static void look_up(const char *, int &value) { value = 1; }
  static void look_up(const char *, long &value) { value = 1L << 40; }
  static void look_up(const char *key, std::string &value) { value = key; }
  static int code(char letter) { return letter; }
  static int code(wchar_t letter) { return letter; }
};

struct Wide {
  operator int() const { return 0; }
  operator unsigned long() const { return 1; }
  operator long() const { return 1L << 40; }
};

// It gives its number only in the type that it has.
struct Dial {
  int turns = -3;
  operator long long() const { if (turns) throw std::invalid_argument("no long"); return 7; }
  operator int() const { if (turns > 0) throw std::domain_error("no int"); return turns; }
  bool read(const char *, long &) const { return false; }
  bool read(const char *key, int &value) const { return *key && (value = turns); }
  bool read(const char *, double &value) const { return value = .5, true; }
  bool read(const char *, float &) const { return false; }
};

struct Huge {
  operator long() const { throw std::overflow_error("too large"); }
  operator int() const { return 7; }
};

struct Knot {
  int x;
};

struct Word {
  const char *text = "";
  static void split(const char *line, Word *words, int count) { words[count - 1].text = line + 1; }
};

struct Cord {
  static bool open(const Knot &knot, Cord **result) { return *result = new Cord{&knot}, true; }
  static void get_all(Cord **cords) { cords[1] = nullptr; }
  const Knot *knot;
};

// A list or a dictionary of others like it.
class Chart {
public:
  Chart(const char *text = "") : text_(text) {}
  Chart(const std::string &text) : text_(text) {}
  Chart &operator[](const std::string &) { return parts_.empty() ? parts_.emplace_back("part") : parts_[0]; }
  Chart &operator[](int) { throw std::logic_error("it is no list"); }
  bool isMember(const std::string &key) const { return key == "a"; }
  std::size_t size() const { return parts_.size(); }
  const Chart *begin() const { return parts_.data(); }
  const Chart *end() const { return parts_.data() + parts_.size(); }
  void clear() { parts_ = std::vector<Chart>(); }
  std::string text() const { return text_; }
  void mark(const Knot *knot) { knot_ = knot; }
  friend std::ostream &operator<<(std::ostream &out, const Chart &chart) { return out << chart.text_; }

private:
  std::string text_;
  std::vector<Chart> parts_;
  const Knot *knot_ = nullptr;
};

struct Index {
  const int *begin() const { return rows; }
  const int *end() const { return rows + 2; }
  std::size_t size() const { return 2; }
  int rows[2] = {4, 5};
};

struct NamedIndex : Index {
  int operator[](const std::string &) const { return rows[0]; }
};

class Gauge {
public:
  void define(double *variable) { variable_ = variable; }
  double read() const { return *variable_; }

private:
  double *variable_ = nullptr;
};

struct Arrays {
  static void scale(float *data, std::size_t count, float by) {
    while (count--)
      data[count] *= by;
  }
  static long sum(const std::int32_t *values, int n) { return n ? *values + sum(values + 1, n - 1) : 0; }
  static int checksum(const char *data, std::size_t size) { return size ? (unsigned char)*data + checksum(data + 1, size - 1) : 0; }
  static std::size_t bytes(const void *, std::size_t size) { return size; }
  static int open(const char *path, int size) { return *path + size; }
  static void strided(float *data, std::size_t count, int stride) { data[count * stride] = 0; }
  static void bounds(int *low, int *high) { *low = 1, *high = 9; }
  static double dot(int rank, const double *left, const double *right) { return rank ? *left * *right + dot(rank - 1, left + 1, right + 1) : 0; }
  static double corner(const double *point) { return point[2]; }
  static int second(const int pair[2]) { return pair[1]; }
  static int last(const Knot *knots, int count) { return count ? knots[count - 1].x : -1; }
  static void tie(Knot *knot, int nknot) { knot[nknot - 1].x = 9; }
  static void attach(Knot *knots, int count) { knots[count - 1].x = 0; }
  static int grow(Knot *knot, int count) { return knot->x += count; }
  static long length(const char *begin, const char *end, int more) { return end - begin + more; }
};

class Samples {
public:
  explicit Samples(std::size_t count) : values_(count) {}
  float *data() { return values_.data(); }
  const float *data() const { return values_.data(); }
  std::size_t size() const { return values_.size(); }
  void fill(float value) { values_.assign(values_.size(), value); }
  void grow() { values_.resize(1000 * values_.size()); }
  float first() const { return values_.at(0); }

private:
  std::vector<float> values_;
};

struct Prefix {
  const char *data() const { return "a\0bc"; }
  std::size_t size() const { return 3; }
};

struct Token {
  const char *ptr() const { return "apple"; }
  unsigned length() const { return 3; }
  const char *GetKey() const { return nullptr; }
  int GetKeyLength() const { return 0; }
  const char *name() const { return "token"; }
  const char *file() const { return "a.txt"; }
  long file_size() const { return 1 << 30; }
};

struct Bits : std::vector<bool> {
  Bits() : vector(2) {}
};

// Only its library knows what it holds.
struct Heddle;
struct Harness {
  Harness();
  ~Harness();
  int shafts() const { return 4; }

private:
  std::vector<Heddle> heddles_;
};

// Its copy constructor is declared, and never defined.
class Single {
protected:
  Single() = default;
  Single(const Single &);
};

struct Shed : Single {};

struct Mixer {
  int channels() const { return 2; }
  float last(const float *samples, int num_samples) const { return samples[2 * num_samples - 1]; }
  static int sum(const std::uint8_t *frame, std::size_t frame_len) { return frame[frame_len - 1]; }
  static float last_y(const float *xy, int point_count) { return xy[2 * point_count - 1]; }
};

struct Solver {
  std::vector<int> bounds() const { return {1, 2}; }
  void bounds(std::vector<int> &into) const { into.at(1) = 2; }
  static double slope(double (*f)(double x, std::vector<double> &gradient, void *), void *context) {
    std::vector<double> gradient(1);
    double value = f(3, gradient, context);
    return value + gradient.at(0);
  }
};

struct Swatch {
  enum { kWool, kSilk } fibre = kSilk;
  const enum { kWarp = -1 } side = kWarp;
  const char *pixel_data() const { return "\1\0\2"; }
  const char *data_path() const { return "a"; }
  int width() const { return 3; }
  int height() const { return 1; }
};

struct Lists {
  static std::string join(const char *const *words, std::size_t count) { return count ? *words + join(words + 1, count - 1) : ""; }
  static std::string last(int argc, char **argv) { return argv[argc] ? "" : argv[argc - 1]; }
  static void mix(const float *const *input, float *const *output, std::size_t frames) {
    while (frames--)
      output[0][frames] = input[0][frames] + input[1][frames];
  }
  static int total(const std::vector<char> &bytes) { return bytes.at(0) + bytes.at(1); }
  static bool trace(std::string *log = nullptr) { return log && !log->append("!").empty(); }
  static void note(std::vector<int> *notes = nullptr) { if (notes) notes->push_back(1); }
};

struct Reel {
  int operator[](unsigned index) const { return 10 * index; }
  unsigned GetSize() { return 2; }
  static const char *load(const char *) { return "path"; }
  static const char *load(const void *, std::size_t) { return "memory"; }
  static const char *load(const float *, std::size_t) { return "numbers"; }
};

class Lattice {
public:
  double &operator()(int row, int column) { return cells_[3 * row + column]; }
  double operator()(int row, int column) const { return cells_[3 * row + column]; }
  double &operator()(unsigned index) { return cells_[index]; }
  int rows() const { return 2; }
  int cols() const { return 3; }
  int size() const { return 6; }

private:
  double cells_[6] = {};
};

template <class T> struct Shift { T x; };
template <class T> Shift<T> operator+(const Shift<T> &a, const Shift<T> &b) { return {a.x + b.x}; }
template <class T> Shift<T> operator*(T by, const Shift<T> &shift) { return {by * shift.x}; }
template <class T> Shift<T> &operator-=(Shift<T> &a, const Shift<T> &b) { return a.x -= b.x, a; }
template <class T = double> struct Unit {};
template <class T> Unit<T> operator*(Unit<T> unit, T) { return unit; }
inline Unit<> unit() { return {}; }
inline Shift<double> shift(double x) { return {x}; }

struct Wires {
  static const char *put(const short *, std::size_t) { return "short"; }
  static const char *put(const int *, std::size_t) { return "int"; }
  static int hex(const std::uint8_t in[], std::size_t length, bool upper = true) { return in[length - 1] + upper; }
  static char initial(const char name[], int = 0) { return *name; }
  static int count(const std::vector<int> *values = nullptr) { return values ? int(values->size()) : -1; }
  static std::string last(const std::string *names, int count) { return names[count - 1]; }
  static std::string join(int count, const std::string *parts) { return parts[count - 1]; }
  static void fill(std::shared_ptr<Knot> *knots, int count) { knots[count - 1].reset(); }
  const std::string *label(bool is_wanted) const { return is_wanted ? &label_ : nullptr; }
  operator std::string() const { return "?"; }
  operator std::wstring() const { return L"\u20ac"; }
  Wires &operator>>(int &value) { return value = 4, *this; }
  Wires &operator>>(std::uint8_t &value) { return value = 1, *this; }
  Wires &operator>>(std::string &value) { return value = "word", *this; }
  bool operator&(int &value) { return ++value; }
  int read_string() const { return 9; }

private:
  std::string label_ = "wires";
};

struct Fabric {
  Fabric() = default;
  Fabric(const Fabric &) = delete;
  ~Fabric() { delete[] mKnots; }
  unsigned mNumKnots = 2;
  Knot *mKnots = new Knot[2]{{1}, {2}};
  const float *weights = nullptr;
  int weight_count = 0;
  Knot *loop = mKnots;
  int loop_count = 9;
};

// Each of its places has a copy of the whole.
struct Place;
struct Places {
  Place operator[](unsigned) const;
  unsigned size() const { return 50; }
};
struct Place {
  Places all;
};
inline Place Places::operator[](unsigned) const { return {}; }

struct Steps {
  Steps &operator()(int step) { return all.push_back(step), *this; }
  std::size_t size() const { return all.size(); }
  std::vector<int> all;
};

struct Entry {
  Entry &operator=(const std::string &value) { return text = value, *this; }
  Entry &operator=(double) { return text = "real", *this; }
  Entry &operator=(int) { return text = "integer", *this; }
  std::string text;
};

class Ledger {
public:
  Entry &operator[](const std::string &) { return entry_; }

private:
  Entry entry_;
};

namespace unbound {
inline void scan(int ***) {}
}

class Bell {
public:
  void set_handler(int (*handler)(int, void *), void *context) { handler_ = handler, context_ = context; }
  int ring(int times) { return handler_ ? handler_(times, context_) : -1; }

private:
  int (*handler_)(int, void *) = nullptr;
  void *context_ = nullptr;
};

class Hooks {
public:
  struct Cursor {
    virtual ~Cursor() = default;
    virtual int read() const = 0;
  };
  Cursor *new_cursor() const {
    struct Own : Cursor {
      int read() const override { return *value; }
      const int *value;
    } *cursor = new Own;
    return cursor->value = &value_, cursor;
  }
  void *handle() { return &value_; }
  const void *view() const { return &value_; }
  static int poke(void *handle, int value) { return *static_cast<int *>(handle) = value; }
  static int peek(const void *handle = nullptr) { return handle ? *static_cast<const int *>(handle) : -1; }
  static int call(int (*function)()) { return function(); }
  static int call(int (*function)(int)) { return function(3); }
  static int call_any(int (*function)(int) = nullptr) { return function ? function(3) : -1; }
  void choose(int (*function)(int)) { function_ = function; }
  int run(int x) const { return function_(x); }
  // Nothing in these declarations says that they store what they take.
  static bool enable(int (*plain)(int)) { return (plain_ = plain); }
  static void listen(int (*bound)(void *), void *context) { bound_ = bound, context_ = context; }
  static int fire() { return plain_(bound_(context_)); }

private:
  static inline int (*plain_)(int), (*bound_)(void *);
  static inline void *context_;
  int value_ = 5;
  int (*function_)(int) = nullptr;
};

class Runner {
public:
  void set(std::function<int()> job) { job_ = job; }
  int run() {
    int result = 0;
    std::thread([&] { result = job_(); }).join();
    return result;
  }
  // It would lose counts, and crash, if two threads were in it at once.
  void note(int value) { notes_.push_back(value); }
  std::size_t notes() const { return notes_.size(); }

private:
  std::function<int()> job_;
  std::vector<int> notes_;
};

class Latch {
public:
  void open() {
    std::lock_guard<std::mutex> lock(mutex_);
    is_open_ = true;
    opened_.notify_all();
  }
  void wait() {
    std::unique_lock<std::mutex> lock(mutex_);
    opened_.wait(lock, [this] { return is_open_; });
  }

private:
  std::mutex mutex_;
  std::condition_variable opened_;
  bool is_open_ = false;
};

inline std::ostream &greet(std::ostream &out, const std::string &name) { return out << "h\xc3" << '\xa9' << name; }
inline void sign(std::ostream *out) { *out << "."; }
inline int read_number(std::istream &in) {
  int number = 0;
  return in >> number, number;
}

struct Error : std::runtime_error {
  explicit Error(const std::string &message) : std::runtime_error(message) {}
};

struct BadRow : Error {
  explicit BadRow(int row) : Error("bad row"), row(row) {}
  int doubled() const { return 2 * row; }
  int row;
};

struct OffLoom : std::out_of_range {
  OffLoom() : std::out_of_range("off the loom") {}
};

struct Draft {
  using Failure = BadRow;
};

struct Snag {
  std::string reason;
};

struct DraftError {
  const char *GetMsg() const { return "bad pattern"; }
};

inline void fail(int how) {
  struct Hidden : BadRow {
    using BadRow::BadRow;
  };
  if (how == 0)
    throw OffLoom();
  if (how == 1)
    throw Snag{"snagged"};
  if (how == 2)
    throw DraftError();
  throw Hidden(how);
}

inline int row_of(const BadRow &error) { return error.row; }

} // namespace loom
