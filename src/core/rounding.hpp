#pragma once

#include <cstdint>

namespace tatu::detail {

constexpr std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }
constexpr std::uint64_t round_up(std::uint64_t a, std::uint64_t b) { return divide_up(a, b) * b; }
constexpr std::int64_t signed_of(std::uint64_t size) { return static_cast<std::int64_t>(size); }

}  // namespace tatu::detail
