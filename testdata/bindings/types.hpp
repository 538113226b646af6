#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string_view>
#include <variant>
#include <vector>

#include "leaf.hpp"

namespace hard {

class Graph;

struct Containers : Op {
  Containers(std::map<std::string, std::vector<int>> lists, const std::set<long> &set,
             const std::pair<int, std::string> &pair, std::variant<int, std::string> either,
             std::array<short, 2> two)
      : Op(lists["a"].size(), *set.begin(), pair.second, std::get<1>(either), two[1]) {}
};

struct Function : Op {
  explicit Function(const std::function<int(const std::string &, int)> &call) : Op(call("abc", 2)) {}
};

// Keeps both addresses.
struct Text : Op {
  Text(const char *text, std::string_view view = "view") : text(text), view(view) {}
  std::string describe() const override { return (text ? text : "null") + (" " + std::string(view)); }
  const char *text;
  std::string_view view;
};

struct Nothing : Op {
  Nothing(std::nullptr_t, std::tuple<>, const std::pair<int, int> &pair = {1, 2}) : Op(pair.second) {}
};

struct Moved : Op {
  Moved(std::vector<int> &&values, const std::string text) : Op(values.size(), text) {}
};

struct Uses : Op {
  Uses(Leaf &reference, const Leaf *pointer, std::shared_ptr<const Leaf> shared,
       const std::vector<std::shared_ptr<Leaf>> &list)
      : Op(reference.describe(), pointer ? pointer->describe() : "none",
           shared ? shared->describe() : "none", list.empty() ? "0" : list[0]->describe()) {}
};

struct Token {
  explicit Token(int value) : value(new int(value)) {}
  std::unique_ptr<int> value;
};

struct Label {
  explicit Label(std::string text) : text(std::move(text)) {}
  std::string text;
};

struct Owns : Op {
  Owns(Token token, Label &&label) : Op(*token.value, Label(std::move(label)).text) {}
};

struct Tokens : Op {
  explicit Tokens(std::vector<Token>) {}
  explicit Tokens(std::array<Label, 2>) {}
};

enum class Early { One };

struct Eager : Op {
  explicit Eager(Early early) : Op(int(early)) {}
};

class Unbindable : public Op {
  struct Key {};

public:
  explicit Unbindable(const std::unique_ptr<Leaf> &leaf);
  explicit Unbindable(double *scratch);
  explicit Unbindable(int &count);
  explicit Unbindable(Early &early);
  explicit Unbindable(void (*callback)(int, ...));
  explicit Unbindable(const float (&weights)[3][3]);
  explicit Unbindable(const Graph &graph);
  explicit Unbindable(std::vector<std::initializer_list<int>> values);
  explicit Unbindable(std::shared_ptr<int> counter);
  explicit Unbindable(Key key);
};

} // namespace hard
