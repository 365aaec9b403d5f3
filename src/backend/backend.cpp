#include "backend/backend.hpp"

#include <stdexcept>

#include "backend/curand.hpp"

namespace tatu::detail {

Backend::Backend(Device device) : device_(std::move(device)) {}

Backend::~Backend() = default;

Curand& Backend::curand() {
  const std::scoped_lock lock(curand_mutex_);
  if (!curand_) curand_ = open_curand();
  return *curand_;
}

std::unique_ptr<Curand> Backend::open_curand() {
  throw std::runtime_error("the cuRAND engines do not run on " + device_.name +
                           "; use the philox or xorwow engine, or the cuda or cpu backend");
}

}  // namespace tatu::detail
