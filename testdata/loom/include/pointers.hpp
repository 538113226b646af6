// Pointers and iterators that lead to more than their types say.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace loom {

class Skein {
public:
  explicit Skein(int d) : d(d) {}
  void add(long n, const float *x, const float *weights = nullptr) {
    for (long i = 0; i < n * d; i++)
      all_.push_back(x[i] * (weights ? weights[i / d] : 1));
  }
  unsigned DigestSize() const { return 2; }
  void finish(unsigned char *digest) const { digest[0] = 1, digest[1] = 2; }
  static void pack(char *room, std::size_t *room_size) { room[*room_size - 1] = 'z', *room_size = 1; }
  std::size_t count() const { return all_.size() / d; }
  float *values() { return all_.data(); }
  const float *values() const { return all_.data(); }
  const void *raw(int &size) const { return size = 4, all_.data(); }
  static short *ramp(int n) { return new short[n]{1, 2}; }
  static const char *skip(const char *bytes, int size) { return size ? bytes + 1 : nullptr; }
  const int d;

private:
  std::vector<float> all_;
};

struct Tag {
  int id;
};

struct Ticket {
  char *copy() const { return strdup(name); }
  static int shout(char *word) { return *word = 'X', int(std::strlen(word)); }
  static const unsigned char *echo(const unsigned char *text = nullptr) { return text; }
  const char *data() const { return "whole"; }
  int size() const { return 1; }
  const Tag *all() const { return tags_; }
  char *title() const { return name; }
  float *levels() const { return nullptr; }
  static bool is_removal(const char *text) { return text == kRemove; }

  static inline const char *const kRemove = reinterpret_cast<const char *>(1);
  static const char kKind[];
  char *name = own_;
  int rows = 1, cols = 2;
  unsigned char *cells = reinterpret_cast<unsigned char *>(own_);
  char *note = nullptr;

private:
  char own_[4] = "abc";
  Tag tags_[2] = {{1}, {2}};
};

class Tags {
public:
  using iterator = std::list<Tag>::iterator;
  using const_iterator = std::list<Tag>::const_iterator;
  iterator begin() { return tags_.begin(); }
  iterator end() { return tags_.end(); }
  const_iterator begin() const { return tags_.begin(); }
  const_iterator end() const { return tags_.end(); }
  std::list<Tag>::reverse_iterator rbegin() { return tags_.rbegin(); }
  std::list<Tag>::reverse_iterator rend() { return tags_.rend(); }
  iterator find(int id) { return std::find_if(begin(), end(), [=](Tag tag) { return tag.id == id; }); }
  const_iterator find(int id) const { return const_cast<Tags *>(this)->find(id); }
  iterator erase(iterator position) { return tags_.erase(position); }
  iterator erase(const_iterator first, const_iterator last) { return tags_.erase(first, last); }
  int index_of(iterator position) const { return position->id; }
  void drop(iterator position) { tags_.erase(position); }
  void drop(const Tag &tag) { tags_.erase(find(tag.id)); }
  iterator insert(const_iterator position, int id) { return tags_.insert(position, {id}); }

private:
  std::list<Tag> tags_{{1}, {2}, {3}};
};

class TagIndex {
public:
  using Entries = std::map<std::string, Tag>;
  Entries::iterator find(const std::string &name) { return entries_.find(name); }
  Entries::iterator end() { return entries_.end(); }
  void clear() { entries_.clear(); }

private:
  Entries entries_{{"a", {1}}};
};

inline Tags::const_iterator second_of(const Tags &tags) { return tags.find(2); }

class Cloth {
public:
  using Threads = std::vector<int>::const_iterator;
  Threads warp_begin() const { return warp_.begin(); }
  Threads warp_end() const { return warp_.end(); }
  Threads weft_begin() const { return weft_.begin(); }
  Threads weft_end() const { return weft_.end(); }
  Threads find_thread(int) const { return weft_.end(); }
  std::map<std::string, int>::iterator findDye(const std::string &name) { return dyes_.find(name); }
  std::map<std::string, int>::iterator dyesEnd() { return dyes_.end(); }
  std::map<std::string, int>::iterator dyesBegin() { return dyes_.begin(); }

private:
  std::vector<int> warp_{1, 2}, weft_;
  std::map<std::string, int> dyes_{{"red", 1}};
};

// Only the library defines these.
struct Spindle;
struct Whorl;
struct Distaff;
Spindle *make_spindle(int turns);
bool open_whorl(Whorl **result);
int turns_of(const Spindle *spindle);
int turns_of(Whorl *whorl);
void drop(Spindle *spindle);
void dress(Distaff *distaff);
struct Wheel {
  std::vector<Spindle *> spindles;
};

struct Snippet {
  const char *start;
  std::string text() const { return start; }
};

struct Scratch {
  static const std::string &fill(int count, std::string *room) { return room->assign(count, 'x'); }
  static const char *spell(std::string &room) { return room.assign("abc").c_str(); }
  static Snippet cut(std::string &room) { return {room.assign(40, 'y').c_str() + 38}; }
  static Tag &add(std::vector<Tag> &tags) { return tags.push_back({7}), tags.back(); }
  static void rotate(double (&rgb)[3]) { std::swap(rgb[0], rgb[2]); }
  static long volume(const long *shape, int rank) { return rank ? *shape * volume(shape + 1, rank - 1) : 1; }
  static int top(const int *labels, int nlabels) { return labels[nlabels - 1]; }
  static void draw(const float *points, int npoints) { (void)points[3 * npoints - 1]; }
  static void set_allocated_name(std::string *name) { delete name; }
  static int last(const int (&pair)[2]) { return pair[1]; }
};

class Diary {
public:
  void set_log(std::string *log) { log_ = log; }
  std::string note() { return log_->append(40, '.'); }

private:
  std::string *log_ = nullptr;
};

// Nothing shows what it stores.
class Scroll {
public:
  /// The text must remain valid while the scroll is read.
  void process(const char *text, std::size_t size);
  void follow(const char *text, std::size_t size);
  /// The text must remain valid during the call.
  void digest(const char *text, std::size_t size);

private:
  struct Hidden;
  std::shared_ptr<Hidden> hidden_;
};

class Archive {
public:
  int size() const { return 1; }

private:
  std::vector<Distaff> distaffs_;
};
Archive &archive();
const std::vector<Archive> &archives();

class Pouch {
public:
  Pouch() = default;
  Pouch(const Pouch &) = delete;
  ~Pouch() { delete tag_, std::fputs(farewell.c_str(), stdout); }
  void adoptTag(Tag *tag) { tag_ = tag; }
  /// It takes ownership of nothing.
  void show(Tag *) const {}
  // Stores it without a change. Takes ownership of the tag.
  void pin(Tag *tag) { tag_ = tag; }
  // @param tag will be owned by the pouch
  void clip(Tag *tag, Tag *model) { tag_ = tag, tag->id = model->id; }
  /// Takes ownership of the tag.
  // The caller must not delete it.
  void sew(Tag *tag) { tag_ = tag; }
  // Looks at the tag without transfer of ownership.
  void peek(Pouch *) {}
  // TODO: take ownership here.
  void skim(Pouch *) {}
  // Takes ownership of the given label.
  void mark(Pouch *pouch, const Tag *_label) { (void)pouch, (void)_label; }
  void hang(Pouch *pouch, bool takeOwnership = false) { delete (takeOwnership ? pouch : nullptr); }
  bool can_adopt(Tag *) { return true; }
  void tie(const Pouch *other) { other_ = other; }
  std::string farewell;

private:
  Tag *tag_ = nullptr;
  const Pouch *other_ = nullptr;
};

using Sink = void (*)(void *context, const char *data, int length);
using Drain = Sink;
struct Feed {
  static void each_text(Drain reader, void *context) { reader(context, "a\0bc", 3); }
  static void each_line(void (*log)(const char *file, std::size_t line)) { log("f", 1000); }
  static void each_url(std::function<void(const char *url, std::size_t bytes)> show) { show("u", 1 << 30); }
  static void each_block(const std::function<void(const short *, std::size_t)> &read) {
    const short block[] = {1, 2, 3};
    read(block, 2);
  }
  static void each_byte(void (*read)(const void *data, int size, void *), void *context) { read("ab", 1, context); }
  static void each_name(void (*show)(const char *, std::size_t)) { show("name", 1); }
  static void each_frame(std::function<void(const float *samples, int frames)>) {}
  void flush() const { on_text("abc", 2); }
  std::function<void(const char *text, unsigned size)> on_text;
};

using Objective = double (*)(unsigned n, const double *x, double *gradient, void *context);
struct Descent {
  void aim(Objective objective, void *context) { objective_ = objective, context_ = context; }
  void aim(std::function<double(double)>) { objective_ = nullptr; }
  std::vector<double> step(bool with_gradient) const {
    double x[] = {1, 2}, gradient[] = {7, 7};
    double value = objective_(2, x, with_gradient ? gradient : nullptr, context_);
    return {value, gradient[0], gradient[1]};
  }
  static std::string paint(const std::function<void(unsigned char *, int, int)> &fill) {
    unsigned char pixels[] = "......!";
    fill(pixels, 1, 2);
    return reinterpret_cast<char *>(pixels);
  }
  static void each_reader(const std::vector<std::function<void(const short *, std::size_t)>> &readers) {
    const short block[] = {1, 2, 3};
    for (const auto &read : readers)
      read(block, 2);
  }

private:
  Objective objective_ = nullptr;
  void *context_ = nullptr;
};

struct Parcel {
  void store(std::size_t *size, unsigned char **data) const { *data = new unsigned char[*size = 2]{4, 5}; }
  bool peek(const float *&values, int &count) const { return values = weights_.data(), count = 2, true; }
  void explain(char **message) const { *message = std::strcpy(static_cast<char *>(std::malloc(4)), "why"); }
  void handle(void **out) { *out = this; }
  void grow() { weights_.resize(100); }
  bool is_tagged() const { return tag == this; }
  std::string *mutable_name() { return &name_; }
  std::string *release_name() { return name_.empty() ? nullptr : new std::string(std::move(name_)); }
  std::vector<float> *weights() { return &weights_; }
  static std::size_t units(const char16_t *text) { return std::char_traits<char16_t>::length(text); }
  static std::u16string head(const char16_t *text, int length) { return {text, text + length}; }
  static std::wstring wide_head(const wchar_t *text, std::size_t size) { return {text, size}; }
  static int span(const char16_t *begin, const char16_t *end) { return int(end - begin); }
  static int width(const char16_t *text = nullptr) { return text ? 16 : 0; }
  static int pick(const char16_t *) { return 16; }
  static int pick(const std::string &) { return 8; }
  static void each_word(void (*read)(const wchar_t *text, std::size_t size)) { read(L"abc", 2); }
  std::vector<Tag *> *select() { return new std::vector<Tag *>{&first_}; }
  void *tag = nullptr;

private:
  std::string name_ = "a name that is too long to be inline";
  std::vector<float> weights_{.5, 1.5};
  Tag first_{1};
};

inline void write_word(std::FILE *file = stdout) { std::fputs("word", file); }
inline void log_to(std::FILE *file = nullptr) {
  static std::FILE *log;
  std::fputs(".", log = file ? file : log);
}
inline int read_letter(std::FILE *file) { return std::fgetc(file); }

} // namespace loom
