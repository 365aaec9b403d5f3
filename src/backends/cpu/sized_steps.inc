// The steps for elements of TATU_BITS bits. steps.cpp reads this once for each width.

#include "kernels/sample_integer.h"
#include "kernels/sample_real.h"
#include "kernels/truncate.h"
// After truncate.h, which it uses.
#include "kernels/sums.h"

#define TATU_NAMESPACE TATU_SIZED(bits)
namespace TATU_NAMESPACE {

using Word = TATU_WORD;
using Real = TATU_REAL;

Word word_parameter(const tatu_draw& draw, int index) {
  return broadcast<Word>(static_cast<LaneOf<Word>>(draw.parameters[index]));
}

Real real_parameter(const tatu_draw& draw, int index) {
  return reinterpret<Real>(word_parameter(draw, index));
}

template <class Operand, Real (*sample)(Operand, Real, Real, Real)>
void uniform(void* result, const void* operand, std::size_t count, const Blocks& blocks) {
  const tatu_draw& draw = blocks.draw;
  const Real lowest = real_parameter(draw, 0);
  const Real width = real_parameter(draw, 1);
  const Real highest = real_parameter(draw, 2);
  map<Operand>(result, operand, count, [&](Operand x) { return sample(x, lowest, width, highest); });
}

void normal(void* result, const void* words, std::size_t count, const Blocks& blocks) {
  const tatu_draw& draw = blocks.draw;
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

void integer(void* result, const void* words, std::size_t count, const Blocks& blocks) {
  const tatu_draw& draw = blocks.draw;
  constexpr std::size_t step_vectors = step_elements / lanes_of<Word> + widest_batch / vector_bytes;
  const std::size_t vectors = (count + lanes_of<Word> - 1) / lanes_of<Word>;
  const Word range = word_parameter(draw, 1);
  const Word threshold = word_parameter(draw, 2);
  Word kept[step_vectors];
  Word fresh[step_vectors];
  for (tatu_uint attempt = 1; !try_integers(result, words, count, draw); ++attempt) {
    const tatu_block key = tatu_retry_key(draw, attempt);
    Blocks retry{draw, blocks.listed};
    retry.draw.seed = join_halves(key.word[0].vector[0], key.word[1].vector[0])[0];
    philox(fresh, vectors * vector_bytes / block_bytes, retry);
    for (std::size_t i = 0; i < vectors; ++i) {
      const Word word = load<Word>(words, i);
      kept[i] = word * range < threshold ? fresh[i] : word;
    }
    words = kept;
  }
}

void unchanged(void* result, const void* words, std::size_t count, const Blocks& /*blocks*/) {
  map<Word>(result, words, count, [](Word word) { return word; });
}

template <auto function>
void truncate(void* result, const void* a, const void* /*b*/, const void* /*c*/, std::size_t count) {
  const std::size_t whole = count / lanes_of<Real>;
  const std::size_t rest = count % lanes_of<Real> * sizeof(LaneOf<Real>);
  map<Real>(result, a, whole * lanes_of<Real>, [](Real x) { return function(x); });
  if (rest != 0) store_partly(result, whole, rest, function(load_partly(a, whole, rest, Real{})));
}

template <std::size_t which>
void part(void* result, const void* a, const void* /*b*/, const void* /*c*/, std::size_t count) {
  constexpr auto pick = [](std::size_t i) { return 2 * i + which; };
  const std::size_t whole = count / lanes_of<Real>;
  for (std::size_t i = 0; i < whole; ++i) {
    store(result, i,
          shuffle<pick>(load<Real>(a, 2 * i), load<Real>(a, 2 * i + 1),
                        std::make_index_sequence<lanes_of<Real>>()));
  }
  for (std::size_t i = whole * lanes_of<Real>; i < count; ++i)
    store(result, i, load<LaneOf<Real>>(a, 2 * i + which));
}

void complex(void* result, const void* a, const void* b, const void* /*c*/, std::size_t count) {
  const std::size_t whole = count / lanes_of<Real>;
  for (std::size_t i = 0; i < whole; ++i) store(result, i, zip(load<Real>(a, i), load<Real>(b, i)));
  for (std::size_t i = whole * lanes_of<Real>; i < count; ++i) {
    store(result, i, Pair<LaneOf<Real>>{load<LaneOf<Real>>(a, i), load<LaneOf<Real>>(b, i)});
  }
}

// Reads `cols` neighbours at each of `rows` places that lie `stride` elements apart, and writes them as
// columns that lie `pitch` apart. It takes at least a vector of rows and 16 bytes of columns, and where they
// do not come out even, the last overlap those before.
void transpose(void* result, std::size_t pitch, const void* source, std::int64_t stride, std::size_t rows,
               std::size_t cols) {
  using T = LaneOf<Real>;
  constexpr std::size_t side = 16 / sizeof(T);
  T* const out = static_cast<T*>(result);
  const auto row_at = [&](std::size_t row) {
    return static_cast<const T*>(source) + static_cast<std::int64_t>(row) * stride;
  };
  for (std::size_t top = 0; top < rows; top += lanes_of<Real>) {
    const std::size_t row = top + lanes_of<Real> <= rows ? top : rows - lanes_of<Real>;
    for (std::size_t left = 0; left < cols; left += side) {
      const std::size_t col = left + side <= cols ? left : cols - side;
      // Each 16 bytes of a vector take their own square of rows, which rounds of zips turn over.
      Real square[side];
      TATU_UNROLL
      for (std::size_t k = 0; k < side; ++k) square[k] = load_runs<Real>(row_at(row + k) + col, stride * 16);
      TATU_UNROLL
      for (std::size_t round = 1; round < side; round *= 2) {
        Pair<Real> zipped[side / 2];
        TATU_UNROLL
        for (std::size_t k = 0; k < side / 2; ++k) zipped[k] = zip<16>(square[k], square[k + side / 2]);
        TATU_UNROLL
        for (std::size_t k = 0; k < side; ++k)
          square[k] = k % 2 == 0 ? zipped[k / 2].first : zipped[k / 2].second;
      }
      TATU_UNROLL
      for (std::size_t k = 0; k < side; ++k) store(out + (col + k) * pitch + row, 0, square[k]);
    }
  }
}

constexpr SizedSteps steps = {
    .sample = {unchanged, uniform<Word, TATU_SIZED(tatu_uniform)>, uniform<Real, TATU_SIZED(tatu_rescale)>,
               normal, integer},
    .truncate = {truncate<TATU_SIZED(tatu_truncate_u)>, truncate<TATU_SIZED(tatu_truncate_s)>},
    .part = {part<0>, part<1>},
    .complex = complex,
};

}  // namespace TATU_NAMESPACE

// Overloads, for the templates that serve both widths.
TATU_FN TATU_REAL fold_sum(TATU_REAL folded, TATU_REAL x, int terms, int term) {
  return TATU_SIZED(tatu_fold)(folded, x, terms, term);
}
TATU_FN void accumulate_sum(TATU_REAL* total, TATU_REAL* carry, TATU_REAL folded) {
  TATU_SIZED(tatu_accumulate)(total, carry, folded);
}
TATU_FN TATU_REAL finish_sum(const TATU_REAL* totals, int terms, TATU_REAL divisor) {
  return TATU_SIZED(tatu_finish)(totals, terms, divisor);
}
