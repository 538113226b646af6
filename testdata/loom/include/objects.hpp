// Objects that point at each other, change hands, or can't simply be made.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace loom {

struct Settings {
  static Settings &get() {
    static Settings one;
    return one;
  }
  static int level_in_library();
  int level = 0;
};

// The library defines some of these, and this header's -inl file another.
struct Shuttle {
  Shuttle();
  int speed();
  int planned();
  int planned_twice() { return 2 * planned(); }
  int weight() const;
  static int unset;
};

class Frame;
Frame make_frame(int size);

struct OnStack {
  static void *operator new(std::size_t) = delete;
  static OnStack make() { return {}; }
  int value = 5;
};

class Guarded {
public:
  explicit Guarded(int) {}
  explicit Guarded(long, long) {}
  int pick(int) const { return 1; }

private:
  Guarded(int, int = 0);
  int pick(double) const;
};

struct Force {
  Force(double x) : x_(x) { living++; }
  Force(const Force &other) : x_(other.x_) { living++; }
  ~Force() { living--; }
  double x() const { return x_; }
  static inline int living = 0;

private:
  double x_;
};

class Bobbin {
public:
  explicit Bobbin(int length = 4) : length(length) { living++; }
  virtual ~Bobbin() { living--; }
  virtual int wind() const { return length; }
  void push(const Force &force) { pushed_ += force.x(); }
  void link(Bobbin *next) { next_ = next; }
  int next_length() const { return next_->length; }
  void on_wind(std::function<int()> callback) { callback_ = callback; }
  int notify() { return callback_(); }

  int length;
  static inline int living = 0;

private:
  Bobbin *next_ = nullptr;
  double pushed_ = 0;
  std::function<int()> callback_;
};

// Its destructor uses what it points at.
class Watcher {
public:
  explicit Watcher(Bobbin &bobbin) : bobbin_(bobbin) {}
  ~Watcher() { last_length = bobbin_.length; }
  static inline int last_length = 0;

private:
  Bobbin &bobbin_;
};

class Rack {
public:
  int add(std::unique_ptr<Bobbin> bobbin) { return all_.push_back(std::move(bobbin)), wind(); }
  int add(std::unique_ptr<Bobbin> bobbin, const std::string &) { return -add(std::move(bobbin)); }
  void add_all(std::vector<std::unique_ptr<Bobbin>> bobbins) { all_ = std::move(bobbins); }
  void adopt(Bobbin *bobbin) { all_.emplace_back(bobbin); }
  /// The rack takes ownership of the bobbin, which saves an extra copy.
  void hang(Bobbin *bobbin) { all_.emplace_back(bobbin); }
  /// The parent takes ownership of this rack.
  void set_parent(Bobbin *) const {}
  /// It does not take ownership.
  void look_at(Bobbin *) const {}
  static Bobbin *spin() { return new Bobbin(9); }
  std::unique_ptr<Bobbin> take() {
    std::unique_ptr<Bobbin> last = std::move(all_.back());
    return all_.pop_back(), std::move(last);
  }
  void clear() { all_.clear(); }
  int wind() const { return all_.back()->wind(); }

private:
  std::vector<std::unique_ptr<Bobbin>> all_;
};

// Only the library makes and destroys one.
class Plan {
public:
  using Pointer = std::unique_ptr<Plan, void (*)(Plan *)>;
  static Pointer Create(int steps) { return {new Plan(steps), Destroy}; }
  static void Destroy(Plan *plan) { living--, delete plan; }
  int steps;
  static inline int living = 0;

private:
  explicit Plan(int steps) : steps(steps) { living++; }
  ~Plan() = default;
};

class Workshop {
public:
  int load(int &id, Plan::Pointer plan) { return id = 7, (plan_ = std::move(plan)) ? plan_->steps : -1; }
  static int pick(Plan::Pointer) { return 1; }
  static int pick(std::shared_ptr<Plan>) { return 2; }
  std::shared_ptr<Plan> copy() const { return {std::shared_ptr<Plan>(), plan_.get()}; }
  void share(std::shared_ptr<Plan> plan) { shared_ = plan; }
  Plan *plan() { return plan_.get(); }

private:
  Plan::Pointer plan_{nullptr, nullptr};
  std::shared_ptr<Plan> shared_;
};

struct Spool {
  static bool spin(int length, std::unique_ptr<Bobbin> *result) { return result->reset(new Bobbin(length)), true; }
  static void share(std::shared_ptr<Bobbin> &result) { result = std::make_shared<Bobbin>(result ? 2 : 1); }
  static void set(std::shared_ptr<Bobbin> &bobbin) { bobbin->length = 0; }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  static std::auto_ptr<Bobbin> old(int length) { return std::auto_ptr<Bobbin>(new Bobbin(length)); }
  static int unwind(std::auto_ptr<Bobbin> bobbin) { return bobbin->length; }
#pragma GCC diagnostic pop
};

struct Terms {
  int living = 0;
};

class Term {
public:
  explicit Term(Terms &terms) : terms_(&terms) { terms_->living++; }
  Term(const Term &other) : Term(*other.terms_) {}
  ~Term() { terms_->living--; }

private:
  Terms *terms_;
};

struct Sum : Term {
  using Term::Term;
  Sum simplify() const { return *this; }
};

// A view doesn't own what it shares with the one that it came from.
class Bolt {
public:
  Bolt() : terms_(new Terms{7}), owns_(true) {}
  Bolt(const Bolt &other) : terms_(other.terms_), owns_(false) {}
  ~Bolt() { delete (owns_ ? terms_ : nullptr); }
  Bolt view() const { return *this; }
  int first() const { return terms_->living; }

private:
  Terms *terms_;
  bool owns_;
};

class Reader {
public:
  void open(const void *data, std::size_t size) { last_ = static_cast<const char *>(data) + size - 1; }
  char last() const { return *last_; }

private:
  const char *last_ = nullptr;
};

// A row must be gone before its query is.
class Row {
public:
  explicit Row(std::shared_ptr<void> state) : state_(state) {}

private:
  std::shared_ptr<void> state_;
};

class Query {
public:
  Query() = default;
  Query(const Query &) = delete;
  Row row() const { return Row(state_); }
  void bind_no_copy(const std::string &text) { state_.reset(const_cast<char *>(text.c_str()), [](void *) {}); }
  std::string text() const { return static_cast<const char *>(state_.get()); }

private:
  std::shared_ptr<void> state_;
};

struct Limits {
  int top = 1;
  void lift() { top++; }
};

class Clip {
public:
  std::shared_ptr<const Limits> limits() const { return limits_; }
  static void reset(std::shared_ptr<Limits> limits) { limits->top = 0; }

private:
  std::shared_ptr<const Limits> limits_ = std::make_shared<Limits>();
};

class Piece {
public:
  std::string text() const { return std::string(start_, size_); }
  Piece rest() const {
    Piece rest = *this;
    return rest.start_++, rest.size_--, rest;
  }
  static void head(const std::string &text, Piece *piece) { piece->start_ = text.data(), piece->size_ = text.size(); }

private:
  const char *start_ = "";
  std::size_t size_ = 0;
};

} // namespace loom
