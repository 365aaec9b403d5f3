#include "expr/generators.hpp"

#include <cmath>

#include "backend/curand.hpp"
#include "expr/build.hpp"
#include "random/parameters.hpp"
#include "tatu/random.hpp"

namespace tatu::detail {
namespace {

// Element k of a complex draw is made of reals 2k and 2k + 1.
Expression paired(const Expression& reals, const Shape& shape) {
  const auto part = [&](std::int64_t which) {
    return window(reals, {shape.count(), 1}, {.origin = {which, 0, 0}, .step = {2, 1, 1}});
  };
  return graph::reshaped(graph::map(Function::complex, part(0), part(1)), shape);
}

// Both parts of a complex element have its parameter.
Expression doubled(const Expression& parameter) {
  return !parameter || is_scalar(parameter) ? parameter
                                            : graph::repelem(graph::vectorise(parameter, 0), 2, 1);
}

// Each part has half of the variance.
distr_param for_each_part(distr_param parameters) {
  parameters.b = Number(static_cast<double>(parameters.b) * std::sqrt(0.5));
  return parameters;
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

Generated::Generated(const Generator& generator, ElementType type, const Shape& shape, Backend& backend,
                     Parameters* each) {
  backend.require(type);
  if (generator.kind == Generator::Kind::constant) {
    values_ = filled(type, shape, generator.value);
  } else if (generator.kind == Generator::Kind::identity) {
    values_ = cast(is_on_diagonal(shape), type);
  } else {
    draw(generator, type, shape, backend, each);
  }
}

void Generated::draw(const Generator& generator, ElementType type, const Shape& shape, Backend& backend,
                     Parameters* each) {
  using enum Generator::Kind;
  const Generator::Kind kind = generator.kind;
  const Engine engine = engine_of(generator.rng);
  // As in Armadillo, other complex draws have no imaginary part.
  const bool is_paired = is_complex(type) && (kind == randu || kind == randn || kind == randn_unit);
  const Formula formula = each != nullptr
                              ? Formula(kind, *each, part_type(type), engine)
                              : Formula(kind,
                                        is_paired && kind == randn_unit ? for_each_part(generator.parameters)
                                                                        : generator.parameters,
                                        part_type(type), engine);
  backend.require(formula.working_type());

  const Shape reals = is_paired ? Shape{2 * shape.count(), 1} : shape;
  if (is_paired && each != nullptr) *each = {doubled(each->a), doubled(each->b)};
  const std::uint64_t run_blocks = blocks_taken(engine, reals.count(), formula.word_bytes());
  const Cursor& cursor = reservation_.emplace(generator.rng, engine, formula.runs() * run_blocks).cursor();
  if (is_curand(engine)) backend.curand().require(cursor, formula.first_type());
  values_ = formula.values(cursor, run_blocks, reals, each);
  if (is_complex(type)) values_ = is_paired ? paired(values_, shape) : graph::convert(values_, type);
}

Expression draw_each(Generator::Kind kind, ElementType type, Form form, Expression a, Expression b,
                     Rng* rng) {
  if (b && !is_scalar(a) && !is_scalar(b) && a.shape() != b.shape())
    throw_incompatible(std::string(name_of(kind)) + "()", a.shape(), b.shape());
  const Shape shape = (is_scalar(a) ? b : a).shape();
  require(form == Form::cube || shape == Shape{} ||
              (shape.slices == 1 && (form != Form::column || shape.cols == 1) &&
               (form != Form::row || shape.rows == 1)),
          std::string(name_of(kind)) + "()", "the result's type cannot have the shape of the parameters");
  Backend& backend = device_of({is_scalar(a) ? b : a});
  Parameters each{std::move(a), std::move(b)};
  Generated generated({kind, {}, {}, rng}, type, shape, backend, &each);
  generated.keep();
  return generated.values();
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
