// The base of a library whose ops are hard to bind. Each op describes the values it received.
#pragma once

#include <sstream>
#include <string>

namespace hard {

class Op {
public:
  virtual ~Op() = default;
  virtual std::string describe() const { return text_; }

protected:
  template <class... Values> explicit Op(const Values &...values) {
    std::ostringstream text;
    int unused[] = {0, (text << (text.tellp() > 0 ? " " : "") << values, 0)...};
    (void)unused;
    text_ = text.str();
  }

private:
  std::string text_;
};

} // namespace hard
