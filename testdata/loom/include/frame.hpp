// No other header includes this one.
#pragma once

namespace loom {

class Frame {
public:
  int size;
};

} // namespace loom
