#pragma once

#include <sstream>
#include <string>
#include <vector>

namespace net {

template <class T> std::string join(const std::vector<T> &values) {
  std::ostringstream text;
  for (const T &value : values)
    text << (text.tellp() > 0 ? "x" : "") << value;
  return text.str();
}

/// The values, with spaces between them.
template <class... Values> std::string words(const Values &...values) {
  std::ostringstream text;
  ((text << (text.tellp() > 0 ? " " : "") << values), ...);
  return text.str();
}

} // namespace net
