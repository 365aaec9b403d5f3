#pragma once

#include <tatu/tatu.hpp>
#include <vector>

namespace tatu::test {

template <class T>
std::vector<T> elements(const Mat<T>& matrix) {
  std::vector<T> result(matrix.n_elem);
  matrix.copy_to_host(result.data());
  return result;
}

/// Calls `function` with a zero of each element type.
template <class Function>
void for_each_type(const Function& function) {
  const auto call = [&](auto... zeros) { (function(zeros), ...); };
  call(u8{}, s8{}, u16{}, s16{}, u32{}, s32{}, u64{}, s64{}, float{}, double{});
}

/// Sets the default stream, and puts the default engine back at the end.
class Seeded {
 public:
  explicit Seeded(u64 seed, std::string_view engine = "philox") {
    rng::set_engine(engine);
    rng::set_seed(seed);
  }
  Seeded(const Seeded&) = delete;
  Seeded& operator=(const Seeded&) = delete;
  ~Seeded() { rng::set_engine("philox"); }
};

/// Switches the backend for a while.
class OnBackend {
 public:
  explicit OnBackend(std::string_view name) { set_backend(name); }
  OnBackend(const OnBackend&) = delete;
  OnBackend& operator=(const OnBackend&) = delete;
  ~OnBackend() { set_backend(before_); }

 private:
  Device before_ = current_device();
};

}  // namespace tatu::test
