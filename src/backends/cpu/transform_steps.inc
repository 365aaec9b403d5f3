// The transforms of words and normals, for TATU_BITS bits. steps.cpp reads this once for each width.

#include "kernels/sample_discrete.h"
#include "kernels/sample_math.h"
// After sample_math.h, which they use.
#include "kernels/sample_gamma.h"
#if TATU_BITS == 64
#include "kernels/sample_poisson.h"
#endif

#define TATU_TRANSFORMS TATU_SIZED(transforms)
namespace TATU_TRANSFORMS {

using Word = TATU_WORD;
using Real = TATU_REAL;
using Mask = TATU_MASK;
constexpr std::size_t lanes = lanes_of<Word>;

/// The `index`-th vector of `count` elements. Ones are valid as any operand, so they fill it up.
template <class V>
TATU_FN V load_counted(const void* source, std::size_t index, std::size_t count) {
  if ((index + 1) * lanes <= count) return load<V>(source, index);
  return load_partly(source, index, (count - index * lanes) * sizeof(LaneOf<V>), V{} + 1);
}

template <class V>
TATU_FN void store_counted(void* target, std::size_t index, std::size_t count, V vector) {
  if ((index + 1) * lanes <= count) return store(target, index, vector);
  store_partly(target, index, (count - index * lanes) * sizeof(LaneOf<V>), vector);
}

/// Stores `compute(get)` for each vector, where `get(source, V{})` loads an operand's.
template <class Compute>
TATU_FN void for_each_vector(void* result, std::size_t count, const Compute& compute) {
  const std::size_t whole = count / lanes;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < whole; ++i)
    store(result, i, compute([&]<class V>(const void* source, V) { return load<V>(source, i); }));
  if (whole * lanes == count) return;
  store_counted(result, whole, count, compute([&]<class V>(const void* source, V) {
                  return load_counted<V>(source, whole, count);
                }));
}

template <auto function>
void of_real(void* result, const Transforming& job) {
  for_each_vector(
      result, job.count, [reals = job.operands[0]](const auto& get) __attribute__((always_inline)) {
        return function(get(reals, Real{}));
      });
}

template <auto function>
void of_word_and_real(void* result, const Transforming& job) {
  const void* const words = job.operands[0];
  const void* const reals = job.operands[1];
  for_each_vector(
      result, job.count, [&](const auto& get) __attribute__((always_inline)) {
        return function(get(words, Word{}), get(reals, Real{}));
      });
}

void alias(void* result, const Transforming& job) {
  const auto* const table = static_cast<const TATU_LANE*>(job.table);
  const void* const words = job.operands[0];
  const auto bits = static_cast<tatu_uint>(job.draw->parameters[1]);
  const auto first = static_cast<TATU_LANE>(job.draw->parameters[2]);
  for_each_vector(
      result, job.count, [&](const auto& get) __attribute__((always_inline)) {
        return TATU_SIZED(tatu_alias)(get(words, Word{}), table, bits) + first;
      });
}

void permute(void* result, const Transforming& job) {
  const tatu_draw draw = *job.draw;
  for (std::size_t first = 0; first * lanes < job.count; first += TATU_GROUP) {
    Word indices[TATU_GROUP] = {};
    Word places[TATU_GROUP];
    for (std::size_t i = 0; i < TATU_GROUP && (first + i) * lanes < job.count; ++i)
      indices[i] = load_counted<Word>(job.operands[0], first + i, job.count);
    TATU_SIZED(tatu_permute)(places, indices, draw);
    for (std::size_t i = 0; i < TATU_GROUP && (first + i) * lanes < job.count; ++i)
      store_counted(result, first + i, job.count, places[i]);
  }
}

/// The places in a step whose last attempt was rejected.
struct Rejected {
  /// Of the lanes of a vector, `place_of(lane)` for the first `used`.
  template <class PlaceOf>
  TATU_FN void note(Mask is_accepted, std::size_t used, const PlaceOf& place_of) {
    for (std::uint32_t left = lane_bits(is_accepted == 0); left != 0; left &= left - 1) {
      const auto lane = static_cast<std::size_t>(__builtin_ctz(left));
      if (lane < used) places[count++] = static_cast<std::uint16_t>(place_of(lane));
    }
  }

  std::size_t count = 0;
  std::uint16_t places[step_elements];
};

// Philox gives this many blocks at once.
constexpr std::size_t retry_batch = philox_vectors * lanes_of<tatu_u64>;

/// Fills `words[k][i]` with the k-th spare word of the element at `indices[i]`.
template <std::size_t word_count>
TATU_FN void spare_words(TATU_LANE (*words)[retry_batch], const std::uint64_t* indices, const tatu_draw& draw,
                         tatu_uint attempt) {
  const auto index = [&](std::size_t i) { return load<tatu_u64>(indices, i); };
  const tatu_philox_word position =
      each_vector([&](std::size_t i) { return index(i) / TATU_WORDS_PER_BLOCK + draw.position; });
  for (std::size_t b = 0; b * TATU_WORDS_PER_BLOCK < word_count; ++b) {
    const tatu_block block =
        tatu_spare_block(draw.seed, attempt,
                         each_vector([&](std::size_t i) { return index(i) % TATU_WORDS_PER_BLOCK * 2 + b; }),
                         position, tatu_high_half(position));
    for (std::size_t k = 0; k < TATU_WORDS_PER_BLOCK; ++k) {
      for (std::size_t i = 0; i < philox_vectors; ++i) {
#if TATU_BITS == 32
        for (std::size_t lane = 0; lane < lanes_of<tatu_u64>; ++lane)
          words[k][i * lanes_of<tatu_u64> + lane] = static_cast<std::uint32_t>(block.word[k].vector[i][lane]);
#else
        store(words[2 * b + k], i, join_halves(block.word[2 * k].vector[i], block.word[2 * k + 1].vector[i]));
#endif
      }
    }
  }
}

// The rejected elements are gathered, so that their retries fill whole vectors too.
template <class First, auto first_attempt, auto retry, std::size_t word_count>
void by_rejection(void* result, const Transforming& job) {
  const std::size_t count = job.count;
  const auto [first, second, parameters, indices] = job.operands;
  LaneOf<Real> values[step_elements];  // The result may be an operand.
  Rejected rejected;
  for (std::size_t i = 0; i * lanes < count; ++i) {
    Mask is_accepted;
    store(values, i,
          first_attempt(load_counted<First>(first, i, count), load_counted<Word>(second, i, count),
                        load_counted<Real>(parameters, i, count), &is_accepted));
    rejected.note(is_accepted, count - i * lanes, [&](std::size_t lane) { return i * lanes + lane; });
  }
  for (tatu_uint attempt = 1; rejected.count != 0 && attempt <= TATU_LAST_ATTEMPT; ++attempt) {
    const std::size_t waiting = rejected.count;
    rejected.count = 0;
    for (std::size_t done = 0; done < waiting; done += retry_batch) {
      std::uint16_t places[retry_batch];
      std::uint64_t listed[retry_batch];
      LaneOf<Real> own[retry_batch];
      for (std::size_t i = 0; i < retry_batch; ++i) {
        places[i] = rejected.places[done + i < waiting ? done + i : done];
        listed[i] = load<std::uint64_t>(indices, places[i]);
        own[i] = load<LaneOf<Real>>(parameters, places[i]);
      }
      TATU_LANE words[4][retry_batch] = {};
      spare_words<word_count>(words, listed, *job.draw, attempt);
      for (std::size_t i = 0; i * lanes < retry_batch && done + i * lanes < waiting; ++i) {
        const Word spare[] = {load<Word>(words[0], i), load<Word>(words[1], i), load<Word>(words[2], i)};
        Mask is_accepted;
        const Real value = retry(spare, load<Real>(own, i), &is_accepted);
        for (std::size_t lane = 0; lane < lanes; ++lane) values[places[i * lanes + lane]] = value[lane];
        rejected.note(is_accepted, waiting - done - i * lanes,
                      [&](std::size_t lane) { return places[i * lanes + lane]; });
      }
    }
  }
  __builtin_memcpy(result, values, count * sizeof(values[0]));
}

// In the order of Distribution.
constexpr TransformStep* steps[] = {
    of_real<TATU_SIZED(tatu_exp)>,
    of_real<TATU_SIZED(tatu_reciprocal)>,
    of_word_and_real<TATU_SIZED(tatu_exponential)>,
    of_word_and_real<TATU_SIZED(tatu_bernoulli)>,
    alias,
    permute,
    by_rejection<Real, TATU_SIZED(tatu_try_gamma), TATU_SIZED(tatu_retry_gamma), 3>,
#if TATU_BITS == 64
    by_rejection<Word, tatu_try_poisson64, tatu_retry_poisson64, 2>,
#endif
};

}  // namespace TATU_TRANSFORMS
