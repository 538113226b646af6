#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "op.hpp"

namespace kiln {

struct Note {
  std::string text;
};

struct Page {
  Note title;
};

// Has only addresses.
struct Span {
  Span(const std::vector<long> &values) : first(values.data()), count(values.size()) {}
  long last() const { return first[count - 1]; }

private:
  const long *first;
  std::size_t count;
};

class Viewer : public Op {
public:
  Viewer(std::optional<std::string_view> label, std::vector<const Op *> ops, Span span)
      : label_(*label), ops_(ops), span_(span) {}
  void relabel(const std::string &label) { label_ = label; }
  void watch(const std::map<int, const char *> &names) { names_ = names; }
  std::string kind() const override {
    return std::string(label_) + ops_.at(0)->kind() + std::to_string(span_.last()) + names_.at(1);
  }

private:
  std::string_view label_;
  std::vector<const Op *> ops_;
  Span span_;
  std::map<int, const char *> names_;
};

// Its copy would free the buffer too.
struct Buffer {
  Buffer() : bytes(new char[4]{7}) {}
  ~Buffer() { delete[] bytes; }
  int first() const { return *bytes; }

private:
  char *bytes;
};

struct Reader : Op {
  explicit Reader(const Buffer &buffer) : buffer(buffer) {}
  std::string kind() const override { return "reader"; }
  const Buffer &buffer;
};

class Book : public Op {
public:
  explicit Book(Page first = {}) : pages_{first} {}
  std::string kind() const override { return "book"; }
  Leaf &leaf() { return leaf_; }
  const Leaf &fixed() const { return leaf_; }
  const Page &front() const { return pages_.front(); }
  Page &operator[](std::size_t index) { return pages_[index]; }
  const Page &operator[](std::size_t index) const { return pages_[index]; }
  std::size_t size() const { return pages_.size(); }
  const Page *begin() const { return pages_.data(); }
  const Page *end() const { return pages_.data() + pages_.size(); }
  void clear() { std::vector<Page>().swap(pages_); }

  static void reset(Leaf &leaf) { leaf.value = 0; }
  static void visit(const std::function<void(const Op &, const Note &)> &visitor) {
    visitor(Leaf(5), Note{std::string(40, 'n')});
  }
  static std::function<int(int)> adder(int more) {
    return [more](int value) { return value + more; };
  }

private:
  Leaf leaf_{7};
  std::vector<Page> pages_;
};

// It claims to be copyable.
struct Batch {
  Batch() { items.emplace_back(new Leaf(1)); }
  std::vector<std::unique_ptr<Leaf>> items;
};

struct Sink : Op {
  explicit Sink(Batch batch) : batch(std::move(batch)) {}
  std::string kind() const override { return "sink"; }
  Batch batch;
};

} // namespace kiln
