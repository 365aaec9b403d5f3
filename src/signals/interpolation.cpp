
#include <array>
#include "linalg/input.hpp"
#include "ordering/ordering.hpp"
#include "signals/loops.hpp"

#include "tatu/detail/signals.hpp"

namespace tatu::detail::signals {
namespace {

void require_of(bool condition, std::string_view who, std::string_view name, std::string_view need) {
  if (!condition) require(false, who, std::string(name) + " must " + std::string(need));
}

void require_two_points(const Expression& grid, std::string_view who, std::string_view name) {
  require_of(grid.shape().count() >= 2, who, name, "have at least two unique elements");
}

}  // namespace

Expression interp1(const Expression& x, const Expression& y, const Expression& queries,
                   std::string_view method, Scalar outside) {
  constexpr std::string_view who = "interp1()";
  const bool is_trusted = method.starts_with('*');
  const bool is_nearest = linalg::is_option(method.substr(is_trusted ? 1 : 0), "nearest", "linear", who);
  require(is_vector(x.shape()) && is_vector(y.shape()) && is_vector(queries.shape()), who,
          "currently only vectors are supported");
  require(x.shape().count() == y.shape().count(), who, "X and Y must have the same number of elements");
  require_two_points(x, who, "X");
  Backend& backend = device_of({x, y, queries});
  Contiguous grid(backend, x);
  Contiguous values(backend, y);
  if (!is_trusted && !ordering::rises_strictly({&grid, 1})) {
    require(graph::holds(graph::Property::no_nan, grid.values()), who, "detected NaN in X");
    const Array firsts(backend, ordering::find_unique(grid.values(), false));
    require_two_points(firsts.values(), who, "X");
    grid = {backend, gather(grid.values(), firsts.values())};
    values = {backend, gather(values.values(), firsts.values())};
  }
  const Contiguous points(backend, queries);
  const Array result(backend, x.type(), points.rows, points.cols);
  if (!result.is_empty()) run(Interpolation{{grid, points}, {}, values, result, is_nearest, outside});
  return result.values();
}

Expression interp2(const Expression& x, const Expression& y, const Expression& z, const Expression& x_queries,
                   const Expression& y_queries, std::string_view method, Scalar outside) {
  constexpr std::string_view who = "interp2()";
  const bool is_nearest = linalg::is_option(method, "nearest", "linear", who);
  require_two_points(x, who, "X");
  require_two_points(y, who, "Y");
  require(x.shape().count() == z.shape().cols, who,
          "number of elements in X must equal the number of columns in Z");
  require(y.shape().count() == z.shape().rows, who,
          "number of elements in Y must equal the number of rows in Z");
  Backend& backend = device_of({x, y, z, x_queries, y_queries});
  constexpr std::array names = {"X", "Y", "XI", "YI"};
  const auto stored = [&](const Expression& vector, std::string_view name) {
    require_of(is_vector(vector.shape()), who, name, "resolve to a vector");
    return Contiguous(backend, vector);
  };
  const std::array vectors = {stored(x, names[0]), stored(y, names[1]), stored(x_queries, names[2]),
                              stored(y_queries, names[3])};
  if (!ordering::rises_strictly(vectors)) {
    for (std::size_t k = 0; k < vectors.size(); ++k)
      require_of(ordering::rises_strictly({&vectors[k], 1}), who, names[k], "be monotonically increasing");
  }
  const auto& [grid_across, grid_down, across, down] = vectors;
  const Contiguous values(backend, z);
  const Array result(backend, z.type(), down.count(), across.count());
  if (!result.is_empty())
    run(Interpolation{{grid_down, down}, {{grid_across, across}}, values, result, is_nearest, outside});
  return result.values();
}

}  // namespace tatu::detail::signals
