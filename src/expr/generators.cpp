#include "expr/generators.hpp"

#include <cmath>

#include "expr/build.hpp"

namespace tatu::detail {
namespace {

// Element k of a complex draw is made of reals 2k and 2k + 1.
Expression paired(const Expression& reals, const Shape& shape) {
  const auto part = [&](std::int64_t which) {
    return window(reals, {shape.count(), 1}, {.origin = {which, 0, 0}, .step = {2, 1, 1}});
  };
  return graph::reshaped(graph::map(Function::complex, part(0), part(1)), shape);
}

// Floats count exactly only to 2^24.
ElementType counting_type(ElementType type, uword count) {
  return part_type(type) == ElementType::f32 && count <= (1U << 24) ? ElementType::f32 : ElementType::f64;
}

Expression evenly_spaced(ElementType type, double start, double end, uword count) {
  const Expression index = iota({count, 1}, Iota::index);
  return with_type(counting_type(type, count), [&]<class Real>(Real) {
    constexpr ElementType real = element_type_of<Real>();
    const Real step = count < 2 ? Real{0} : static_cast<Real>(end - start) / static_cast<Real>(count - 1);
    return graph::where(graph::map(Function::equal, index, index_number(count - 1)), number(real, end),
                        number(real, start) + cast(index, real) * number(real, step));
  });
}

}  // namespace

Expression graph::scalar(ElementType type, Scalar value) { return make(type, {1, 1}, Constant{value, true}); }

Expression filled(ElementType type, const Shape& shape, Scalar value) {
  return make(type, shape, Constant{value});
}

Expression iota(const Shape& shape, std::uint8_t axis) { return make(ElementType::u64, shape, Iota{axis}); }

Expression drawn(const Sampler& sampler, const Cursor& cursor, ElementType type, const Shape& shape) {
  return graph::convert(make(sampler.type, shape, Draw{sampler, cursor}), type);
}

Generated::Generated(const Generator& generator, ElementType type, const Shape& shape, Backend& backend) {
  backend.require(type);
  if (generator.kind == Generator::Kind::constant) {
    values_ = filled(type, shape, generator.value);
  } else if (generator.kind == Generator::Kind::identity) {
    values_ = cast(graph::map(Function::equal, iota(shape, 0), iota(shape, 1)), type);
  } else {
    const Engine engine = default_engine();
    const Sampler sampler = make_sampler(generator.kind, generator.parameters, part_type(type), engine);
    backend.require(sampler.type);
    if (traits_of(engine).is_curand) backend.curand();
    // As in Armadillo, complex integers have no imaginary part.
    const bool is_paired = is_complex(type) && generator.kind != Generator::Kind::randi;
    const uword count = shape.count() * (is_paired ? 2 : 1);
    blocks_ = blocks_taken(engine, count, size_of(sampler.type));
    cursor_ = take_blocks(engine, blocks_);
    values_ = is_paired ? paired(drawn(sampler, cursor_, part_type(type), {count, 1}), shape)
                        : drawn(sampler, cursor_, type, shape);
  }
}

Generated::~Generated() {
  if (blocks_ != 0) return_blocks(cursor_, blocks_);
}

Expression graph::linspace(ElementType type, double start, double end, uword count) {
  require_countable({count, 1}, type);
  return convert(evenly_spaced(type, start, end, count), type);
}

Expression graph::logspace(ElementType type, double start, double end, uword count) {
  require_countable({count, 1}, type);
  Expression exponents = evenly_spaced(type, start, end, count);
  Expression ten = number(exponents.type(), 10);
  return convert(map(Function::pow, std::move(ten), std::move(exponents)), type);
}

Expression graph::regspace(ElementType type, Number start, Number step, Number end) {
  if (is_integer(type) && std::trunc(step) != step) step = Number(std::trunc(static_cast<double>(step)));
  const long double distance = end - start;
  // Armadillo counts the steps in double, which decides whether the end is reached.
  const long double steps =
      is_integer(type) ? distance / step : static_cast<double>(distance) / static_cast<double>(step);
  const bool is_empty = step == 0 || steps < 0;
  require(is_empty || steps < 0x1p62L, "regspace()",
          "the number of elements must be finite, and is too large");
  const Shape shape{is_empty ? 0 : 1 + static_cast<uword>(steps), 1};
  require_countable(shape, type);
  const Expression index = iota(shape, Iota::index);
  if (is_integer(type)) {
    const auto wrapped = [](long double x) {
      return index_number(x < 0 ? static_cast<uword>(static_cast<sword>(x)) : static_cast<uword>(x));
    };
    return cast(wrapped(start) + index * wrapped(step), type);
  }
  const ElementType real = counting_type(type, shape.rows);
  return convert(
      number(real, static_cast<double>(start)) + cast(index, real) * number(real, static_cast<double>(step)),
      type);
}

}  // namespace tatu::detail
