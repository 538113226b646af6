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

class Bell {
public:
  void set_handler(int (*handler)(int, void *), void *context) { handler_ = handler, context_ = context; }
  int ring(int times) { return handler_ ? handler_(times, context_) : -1; }

private:
  int (*handler_)(int, void *) = nullptr;
  void *context_ = nullptr;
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

struct Snag {
  std::string reason;
};

inline void fail(int how) {
  struct Hidden : BadRow {
    using BadRow::BadRow;
  };
  if (how == 0)
    throw OffLoom();
  if (how == 1)
    throw Snag{"snagged"};
  throw Hidden(how);
}

inline int row_of(const BadRow &error) { return error.row; }

} // namespace loom
