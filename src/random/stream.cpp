#include "random/stream.hpp"

#include <atomic>
#include <mutex>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>

#include "core/environment.hpp"
#include "tatu/random.hpp"

namespace tatu::detail {
namespace {

struct DefaultStream {
  std::atomic<std::optional<Engine>> engine;
  std::mutex mutex;
  std::uint64_t seed = 0;
  std::array<std::uint64_t, engines.size()> positions{};
};

// Constant-initialised, so that the constructor of a user's global can draw.
constinit DefaultStream default_stream;

// cuRAND's offsets count words in 64 bits.
constexpr std::uint64_t curand_blocks = std::uint64_t{1} << 62;

Engine engine_named(std::string_view name) {
  std::string known;
  for (std::size_t index = 0; index < engines.size(); ++index) {
    if (engines[index].name == name) return static_cast<Engine>(index);
    known += (index == 0 ? "" : ", ") + std::string(engines[index].name);
  }
  throw std::invalid_argument("unknown engine \"" + std::string(name) + "\": use one of " + known);
}

}  // namespace

Engine default_engine() {
  std::optional<Engine> engine = default_stream.engine.load(std::memory_order_relaxed);
  if (engine) return *engine;
  const std::string_view name = environment("TATU_ENGINE");
  const Engine first = name.empty() ? Engine::philox : engine_named(name);
  return default_stream.engine.compare_exchange_strong(engine, first) ? first : engine.value_or(first);
}

Cursor take_blocks(Engine engine, std::uint64_t blocks) {
  const std::scoped_lock lock(default_stream.mutex);
  std::uint64_t& position = default_stream.positions[static_cast<std::size_t>(engine)];
  if (blocks > (traits_of(engine).is_curand ? curand_blocks : UINT64_MAX) - position) {
    throw std::overflow_error("the random stream is used up; set another seed");
  }
  const Cursor cursor{engine, default_stream.seed, 0, position};
  position += blocks;
  return cursor;
}

void return_blocks(const Cursor& cursor, std::uint64_t blocks) {
  const std::scoped_lock lock(default_stream.mutex);
  std::uint64_t& position = default_stream.positions[static_cast<std::size_t>(cursor.engine)];
  if (default_stream.seed == cursor.seed && position == cursor.position + blocks) position = cursor.position;
}

}  // namespace tatu::detail

namespace tatu::rng {

void set_seed(u64 seed) {
  const std::scoped_lock lock(detail::default_stream.mutex);
  detail::default_stream.seed = seed;
  detail::default_stream.positions = {};
}

u64 set_seed_random() {
  std::random_device entropy;
  const u64 seed = std::uniform_int_distribution<u64>()(entropy);
  set_seed(seed);
  return seed;
}

void set_engine(std::string_view name) { detail::default_stream.engine = detail::engine_named(name); }

}  // namespace tatu::rng
