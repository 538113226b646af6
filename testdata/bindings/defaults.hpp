#pragma once

#include <memory>

#include "op.hpp"

#define HARD_KIB(n) ((n) * 1024)

constexpr int width = 640;

namespace hard {

class Graph;

struct Window {
  int rows, columns;
};

struct Unbound : Op {
  Unbound(int first = 1, const Window &window = {7, 7}, int last = 2)
      : Op(first, window.rows, last) {}
};

struct Literals : Op {
  Literals(Window window = {4, 8}, const char *text = "a\"\\?\?/", char mark = '=',
           long bytes = HARD_KIB(3 + 1), const void *origin = NULL)
      : Op(std::to_string(window.rows) + "x" + std::to_string(window.columns), text, mark, bytes,
           origin ? 0 : 9) {}
};

struct Shadow : Op {
  Shadow(int width, int limit = ::width) : Op(width, limit) {}
};

inline int next_number() {
  static int last;
  return ++last;
}

struct Counted : Op {
  explicit Counted(int number = next_number()) : Op(number) {}
};

class Secret : public Op {
  static constexpr int kKey = 42;

public:
  Secret(int first, int key = kKey, int last = 3) : Op(first, key, last) {}
};

class PrivateTail : public Op {
  enum Tag { One = 1, Two };

public:
  PrivateTail(int first = 1, Tag tag = Two) : Op(first, int(tag)) {}
};

struct Callback : Op {
  Callback(int (*pick)(int) = [](int value) { return 2 * value; }, int scale = 1)
      : Op(pick(scale), scale) {}
};

struct Detached : Op {
  Detached(Graph *graph = nullptr, std::unique_ptr<Window> window = nullptr, int size = 0)
      : Op(!graph, !window, size) {}
};

} // namespace hard
