#pragma once

#include "backend/backend.hpp"
#include "expr/node.hpp"

namespace tatu::detail {

Expression drawn(const Sampler& sampler, const Cursor& cursor, ElementType type, const Shape& shape);

/// A generator's values. A draw takes its positions from the default stream, and gives them back unless it is
/// kept.
class Generated {
 public:
  /// Throws if the generator cannot run on `backend`. Its kind must not be `none`.
  Generated(const Generator& generator, ElementType type, const Shape& shape, Backend& backend);
  Generated(const Generated&) = delete;
  Generated& operator=(const Generated&) = delete;
  ~Generated();

  [[nodiscard]] const Expression& values() const { return values_; }
  void keep() { blocks_ = 0; }

 private:
  Expression values_;
  Cursor cursor_;
  std::uint64_t blocks_ = 0;
};

/// If `use` throws, the stream stays where it was.
template <class Use>
void with_generated(const Generator& generator, ElementType type, const Shape& shape, Backend& backend,
                    const Use& use) {
  Generated generated(generator, type, shape, backend);
  use(generated.values());
  generated.keep();
}

}  // namespace tatu::detail
