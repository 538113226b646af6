#pragma once

#include <utility>

#include "methods.hpp"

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
public:
  void retain() { count_++; }
  void release() {
    if (--count_ == 0)
      delete this;
  }

protected:
  virtual ~Counted() = default;

private:
  int count_ = 0;
};

// Only declared here.
struct Echo;

struct Texture : Leaf, Counted {
  using Leaf::Leaf;
};

// The Texture in it is not at its own address.
struct Bitmap : Watcher, Texture {
  Bitmap() {}
};

// No signature has it in a Ref.
class Layer : public Leaf, public Counted {
public:
  Layer() {}
  void borrow() { Ref<Layer> held(this); }

private:
  ~Layer() override = default;
};

struct Material : Op {
  explicit Material(Ref<Texture> texture) : texture(texture) {}
  Material(std::shared_ptr<Op> shared, const std::shared_ptr<Echo> &) : shared(shared) {}
  std::string kind() const override { return "material"; }
  Ref<Texture> texture;
  std::shared_ptr<Op> shared;
};

} // namespace kiln
