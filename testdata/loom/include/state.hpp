// State that is passed on the side: status codes, tables of function pointers, and variables.
#pragma once

#include <cstdarg>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

namespace loom {

enum Verdict { kSound, kFlawed };

class Tieup {
public:
  Tieup(const std::string &text, Verdict &verdict) : shafts_(int(text.size())) {
    verdict = text.empty() ? kFlawed : kSound;
  }
  explicit Tieup(double width, std::string *error = nullptr) : shafts_(int(width)) {
    if (error)
      *error = "rounded";
  }
  Tieup(int shafts, int *treadles) : shafts_(shafts) { *treadles = shafts + 2; }
  explicit Tieup(long long shafts) : shafts_(-int(shafts)) {}
  int shafts() const { return shafts_; }
  static int OpenAsCopy(Tieup **copy) { return *copy = nullptr, 1; }

private:
  int shafts_;
};

class Proof {
public:
  Proof(const Tieup *draft, Verdict &verdict) : draft_(draft) { verdict = kFlawed; }
  Proof(const Proof &) = delete;
  int shafts() const { return draft_->shafts(); }
  static int construct() { return 1; }

private:
  const Tieup *draft_;
};

class Logbook {
public:
  explicit Logbook(std::string &text) : text_(text) { text_ += "dear"; }
  std::size_t write() { return text_.append(100, '.').size(); }

private:
  std::string &text_;
};

struct Tally {
  explicit Tally(std::vector<int> &entries) : entries(entries) {}
  Tally(std::vector<int> &entries, float **rows) : entries(entries) { (void)rows; }
  std::vector<int> &entries;
};

using Tuning = int (*)(int);
inline int doubled(int x) { return 2 * x; }

struct Monitor {
  bool (*cancel)(void *cancel_this, int words) = nullptr;
  std::size_t (*read)(void *ptr, std::size_t count, void *user) = nullptr;
  double (*cost)(unsigned n, const double *x) = nullptr;
  Tuning tune = doubled;
  void (*log)(const char *format, std::va_list values) = nullptr;
  void (*fatal)(const char *text) __attribute__((noreturn)) = nullptr;
  Tuning (*loader)(const char *name) = nullptr;

  bool is_cancelled() { return cancel(this, 3); }
  bool is_self(void *pointer) const { return pointer == this; }
  std::string text() {
    char room[4] = {};
    return std::string(room, read(room, 3, this));
  }
  int tuned(int x) const { return tune(x); }
  bool passes_through(void *(*pass)(void *)) { return pass(this) == this; }
  void each(const std::function<void(const void *data, std::size_t size, void *user)> &show) {
    show("abc", 2, nullptr);
  }
};

extern int verbosity;
extern const char *role;
extern std::vector<int> widths;
extern Tieup *current;
extern Tuning tuning;
extern int undefined_level;
static int own_count;
static const char *own_name = "own";
static const std::string kPattern("(=(.*){2", 3);
namespace units { extern std::string unit; }

Tuning get_tuning();
void set_tuning(Tuning next);
std::string describe_state();

struct Recogniser {
  virtual ~Recogniser() = default;
  /** The recognized text is returned, and must be freed with the delete [] operator. */
  char *GetText() const { return std::strcpy(new char[64], "read"); }
  // Returns a string. The caller must release it with free().
  virtual const char *report() const { return std::strcpy(static_cast<char *>(std::malloc(64)), "fine"); }
  /** Returns the string. The object is responsible for calling delete[] on it. */
  const char *owned() const { return "kept"; }
  /** Returns a string. The caller should copy it before calling free() on the handle. */
  const char *borrowed() const { return "kept"; }
  /** Returns a string. The caller must release it by calling Free(). */
  const char *pooled() const { return "kept"; }
  /** Returns a string that the caller must not delete[]. */
  const char *name() const { return "kept"; }
  /** Returns a string, which you should delete [] only if `copied` was set. */
  const char *label() const { return "kept"; }
  /** Returns the text of the error. The caller must delete[] `room`. */
  const char *explain(char **room = nullptr) const { return room ? *room : "kept"; }
};

struct QuickRecogniser : Recogniser {
  const char *report() const override { return Recogniser::report(); }
};

class Memo {
public:
  std::string *release_title() { return new std::string(64, 't'); }
  void set_allocated_title(std::string *title) { delete title; }
  std::string *release_cached() { return &cached_; }

private:
  std::string cached_ = "cached";
};

inline int own_state() { return own_count + *own_name; }

} // namespace loom
