// Classes for Python to derive from.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <thread>

namespace loom {

struct Yarn {
  int length = 1;
};

class Step {
public:
  Step(const Step &) = default;
  virtual ~Step() { ended++; }
  virtual int run(int x) const = 0;
  virtual const std::string &name() const { return name_; }
  virtual void stretch(Yarn &) {}
  virtual int safe() const noexcept { return 1; }
  virtual void write(const void *, std::size_t) {}
  virtual void measure(int *) {}
  virtual Step *clone() const { return nullptr; }
  int all(int x) { return before() + run(x) + secret() + hidden(); }
  static inline int ended = 0;

protected:
  explicit Step(const std::string &name) : name_(name) {}
  virtual int before() { return 100; }

private:
  virtual int secret() = 0;
  virtual int hidden() { return 0; }
  std::string name_;
};

struct Gain {
  virtual ~Gain() = default;
  virtual int run(int x) const { return x ? 1 + run(x - 1) : 0; }
};

class Pen {
public:
  virtual Pen *clone() const { return nullptr; }
  virtual int draw(const Yarn *, int count) { return count; }
  virtual int letter(const wchar_t *, std::size_t) { return 0; }
  int letter_two() { return letter(L"abc", 2); }
  int draw_two() {
    Yarn yarns[] = {{2}, {3}};
    return draw(yarns, 2);
  }

protected:
  virtual ~Pen() = default;
};

class Chain {
public:
  void add(std::shared_ptr<Step> step) { step_ = step; }
  std::shared_ptr<Step> step() const { return step_; }
  int run(int x) const { return step_->all(x); }
  int run_beside(int x) const {
    std::thread([&] { x = step_->run(x); }).join();
    return x;
  }
  std::string names() const { return step_->name() + step_->name(); }
  int safe() const { return step_->safe(); }
  int stretched() const {
    Yarn yarn;
    return step_->stretch(yarn), yarn.length;
  }
  void write() const { step_->write("a\0b", 3); }
  int run_clone(int x) const { return std::unique_ptr<Step>(step_->clone())->run(x); }
  static int gain(const Gain &gain, int x) { return gain.run(x); }

private:
  std::shared_ptr<Step> step_;
};

} // namespace loom
