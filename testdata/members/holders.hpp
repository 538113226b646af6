#pragma once

#include <utility>

#include "op.hpp"

namespace kiln {

// Keeps its count in the object.
template <class T> class Ref {
public:
  Ref(T *object = nullptr) : object_(object) {
    if (object_)
      object_->retain();
  }
  Ref(const Ref &other) : Ref(other.object_) {}
  Ref &operator=(Ref other) { return std::swap(object_, other.object_), *this; }
  ~Ref() {
    if (object_)
      object_->release();
  }
  T *get() const { return object_; }

private:
  T *object_;
};

class Counted {
  template <class> friend class Ref;
  void retain() { count_++; }
  void release() {
    if (--count_ == 0)
      delete this;
  }
  int count_ = 0;

protected:
  virtual ~Counted() = default;
};

// Only declared here.
struct Echo;

struct Texture : Leaf, Counted {
  using Leaf::Leaf;
};

struct Material : Op {
  explicit Material(Ref<Counted> texture) : texture(texture) {}
  Material(std::shared_ptr<Op> shared, const std::shared_ptr<Echo> &) : shared(shared) {}
  std::string kind() const override { return "material"; }
  Ref<Counted> texture;
  std::shared_ptr<Op> shared;
};

} // namespace kiln
