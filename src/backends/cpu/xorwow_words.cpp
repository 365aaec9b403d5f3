#include "backends/cpu/xorwow_words.hpp"

#include <optional>

#include "random/xorwow_jump.hpp"

namespace tatu::detail::cpu {
namespace {

struct Place {
  std::uint64_t seed;
  std::uint64_t stream;
  std::uint64_t position;

  bool operator==(const Place&) const = default;
};

template <class BitsOfLane>
XorwowLanes lanes_from(const BitsOfLane& bits_of_lane) {
  XorwowLanes lanes{};
  for (std::size_t lane = 0; lane < TATU_XORWOW_LANES; ++lane) {
    for (std::size_t i = 0; i < 5; ++i) lanes.word[i][lane] = bits_of_lane(lane).word[i];
  }
  return lanes;
}

XorwowLanes seek(const Steps& steps, const tatu_draw& draw) {
  static const XorwowLanes jumps =
      lanes_from([list = xorwow::thread_jumps(TATU_XORWOW_LANES)](std::size_t lane) { return list[lane]; });
  const xorwow::tatu_xorwow_start start = xorwow::start_of(draw);
  XorwowLanes lanes = lanes_from([&](std::size_t) { return start.state; });
  lanes.weyl = start.weyl;
  steps.xorwow_jump(lanes, jumps);
  return lanes;
}

}  // namespace

void xorwow_words(const Steps& steps, void* words, std::size_t blocks, const tatu_draw& draw) {
  thread_local std::optional<Place> place;
  thread_local XorwowLanes lanes;
  if (place != Place{draw.seed, draw.stream, draw.position}) lanes = seek(steps, draw);
  const std::size_t rows = (blocks + TATU_XORWOW_LANES - 1) / TATU_XORWOW_LANES;
  steps.xorwow(words, rows, lanes);
  place = {draw.seed, draw.stream, draw.position + rows * TATU_XORWOW_LANES};
}

}  // namespace tatu::detail::cpu
