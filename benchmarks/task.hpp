#pragma once

#include <array>
#include <cstddef>
#include <tatu/tatu.hpp>

namespace benchmark {

enum class Task { randu, randn, randi };

inline constexpr int lowest_integer = 100;
inline constexpr int highest_integer = 500;

inline const char* name_of(Task task) {
  return std::array{"randu", "randn", "randi"}[static_cast<std::size_t>(task)];
}

/// Fills the matrix, and waits for the device.
template <class T>
void perform(Task task, tatu::Mat<T>& matrix) {
  if (task == Task::randu) matrix.randu();
  if (task == Task::randn) matrix.randn();
  if (task == Task::randi) matrix.randi(tatu::distr_param(lowest_integer, highest_integer));
  tatu::synchronize();
}

}  // namespace benchmark
