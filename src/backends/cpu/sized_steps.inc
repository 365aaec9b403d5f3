// The steps for elements of TATU_BITS bits. steps.cpp reads this once for each width.

#include "kernels/sample_integer.h"
#include "kernels/sample_real.h"
#include "kernels/truncate.h"

#define TATU_NAMESPACE TATU_SIZED(bits)
namespace TATU_NAMESPACE {

using Word = TATU_WORD;
using Signed = TATU_SIGNED;
using Real = TATU_REAL;

Word word_parameter(const tatu_draw& draw, int index) {
  return broadcast<Word>(static_cast<LaneOf<Word>>(draw.parameters[index]));
}

Real real_parameter(const tatu_draw& draw, int index) {
  return reinterpret<Real>(word_parameter(draw, index));
}

template <class Operand, Real (*sample)(Operand, Real, Real, Real)>
void uniform(void* result, const void* operand, std::size_t count, const tatu_draw& draw) {
  const Real lowest = real_parameter(draw, 0);
  const Real width = real_parameter(draw, 1);
  const Real highest = real_parameter(draw, 2);
  map<Operand>(result, operand, count, [&](Operand x) { return sample(x, lowest, width, highest); });
}

void normal(void* result, const void* words, std::size_t count, const tatu_draw& draw) {
  const Real mean = real_parameter(draw, 0);
  const Real deviation = real_parameter(draw, 1);
  // The radii take a pass of their own: as one chain with the rest, they leave the processor idle.
  constexpr std::size_t together = 4;
  const std::size_t pairs = (count + 2 * lanes_of<Word> - 1) / (2 * lanes_of<Word>);
  for (std::size_t i = 0; i < pairs; i += together) {
    Pair<Word> batch[together];
    TATU_UNROLL
    for (std::size_t k = 0; k < together; ++k) {
      const auto [radius, angle] =
          unzip16(load<Real>(words, 2 * (i + k)), load<Real>(words, 2 * (i + k) + 1));
      batch[k] = {reinterpret<Word>(TATU_SIZED(tatu_radius)(reinterpret<Word>(radius))),
                  reinterpret<Word>(angle)};
    }
    TATU_UNROLL
    for (std::size_t k = 0; k < together; ++k) store(result, i + k, batch[k]);
  }
  for (std::size_t i = 0; i < pairs; ++i) {
    Real first;
    Real second;
    TATU_SIZED(tatu_normal_pair)
    (load<Real>(result, 2 * i), load<Word>(result, 2 * i + 1), mean, deviation, &first, &second);
    store(result, i, zip<16>(first, second));
  }
}

// Returns whether the results stand, which they do if no word was rejected.
bool try_integers(void* result, const void* words, std::size_t count, const tatu_draw& draw) {
  const Word lowest = word_parameter(draw, 0);
  const Word range = word_parameter(draw, 1);
  const Word threshold = word_parameter(draw, 2);
  Word least = ~Word{};
  map<Word>(result, words, count, [&](Word word) {
    Word remainder;
    const Word value = TATU_SIZED(tatu_bounded)(word, lowest, range, &remainder);
    least = lesser(least, remainder);
    return value;
  });
  return !any(least < threshold);
}

void integer(void* result, const void* words, std::size_t count, const tatu_draw& draw) {
  constexpr std::size_t step_vectors = step_elements / lanes_of<Word>;
  const std::size_t vectors = (count + lanes_of<Word> - 1) / lanes_of<Word>;
  const Word range = word_parameter(draw, 1);
  const Word threshold = word_parameter(draw, 2);
  Word kept[step_vectors];
  Word fresh[step_vectors];
  for (tatu_uint attempt = 1; !try_integers(result, words, count, draw); ++attempt) {
    const tatu_block key = tatu_retry_key(draw, attempt);
    tatu_draw retry = draw;
    retry.seed = join_halves(key.word[0].vector[0], key.word[1].vector[0])[0];
    philox(fresh, vectors * vector_bytes / block_bytes, retry);
    for (std::size_t i = 0; i < vectors; ++i) {
      const Word word = load<Word>(words, i);
      kept[i] = word * range < threshold ? fresh[i] : word;
    }
    words = kept;
  }
}

template <auto function>
void truncate(void* result, const void* operand, std::size_t count) {
  map<Real>(result, operand, count, [](Real x) { return function(x); });
}

constexpr SizedSteps steps = {
    .uniform = uniform<Word, TATU_SIZED(tatu_uniform)>,
    .rescale = uniform<Real, TATU_SIZED(tatu_rescale)>,
    .normal = normal,
    .integer = integer,
    .truncate = {truncate<TATU_SIZED(tatu_truncate_u)>, truncate<TATU_SIZED(tatu_truncate_s)>},
    .clamp = {clamp<Word>, clamp<Signed>},
};

}  // namespace TATU_NAMESPACE
