#include "tatu/wall_clock.hpp"

#include <chrono>

#include "tatu/device.hpp"

namespace tatu {
namespace {

double now() {
  synchronize();
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void wall_clock::tic() {
  start_ = now();
  frozen_at_.reset();
}

double wall_clock::toc() const { return start_ ? (frozen_at_ ? *frozen_at_ : now()) - *start_ : 0; }

void wall_clock::freeze() {
  if (!frozen_at_) frozen_at_ = now();
}

void wall_clock::unfreeze() {
  if (start_ && frozen_at_) *start_ += now() - *frozen_at_;
  frozen_at_.reset();
}

}  // namespace tatu
