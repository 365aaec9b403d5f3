// Lloyd's algorithm, and the means that it starts from.

#include "tatu/kmeans.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "backend/algorithms.hpp"
#include "core/rounding.hpp"
#include "core/warning.hpp"
#include "linalg/array.hpp"
#include "tatu/random.hpp"

namespace tatu::detail {
namespace {

constexpr uword tile_points = TATU_TILE_POINTS;

linalg::Results clustering_failure(std::string_view reason) {
  warn("kmeans()", reason);
  return {};
}

// NaN if an element is not finite.
double largest_magnitude(const Expression& a) {
  const Expression sizes =
      graph::where(graph::map(Function::is_nan, a), number(a.type(), HUGE_VAL), graph::map(Function::abs, a));
  const double largest = real_of(reduce_axes(Reducer::max, sizes, all_axes));
  return std::isinf(largest) ? NAN : largest;
}

// A power of two that leaves sums of squares room above, and as much as can be below.
double scale_for_squares(ElementType type, double largest) {
  const auto [wanted, limit] = type == ElementType::f32 ? std::pair{40, 120} : std::pair{470, 1000};
  return largest == 0 ? 1 : std::ldexp(1.0, std::min(wanted - std::ilogb(largest), limit));
}

uword index_below(uword count, Rng* rng) {
  return draw<uword>({Generator::Kind::randi, distr_param(0, count - 1), {}, rng});
}

/// The data, and which mean was nearest to each point at the last search.
class Points {
 public:
  /// No element of a point or of a mean is larger than `largest`.
  Points(const Contiguous& data, double largest)
      : data_(data),
        scale_(scale_for_squares(data.type, largest)),
        tiles_(backend(), data.type, tile_points * data.rows, divide_up(count(), tile_points)),
        labels_(backend(), unsigned_type(data.type), tile_points * tiles_.cols, 1),
        distances_(backend(), data.type, labels_.rows, 1) {
    const uword whole = count() / tile_points;
    if (whole != 0) fill(tiles_.left(whole), tiled(graph::head(data.values(), 1, whole * tile_points, "")));
    if (whole != tiles_.cols) {
      const Expression rest = graph::tail(data.values(), 1, count() % tile_points, "");
      fill(tiles_.from(0, whole), tiled(graph::resize(rest, {data.rows, tile_points})));
    }
  }

  [[nodiscard]] Backend& backend() const { return *data_.backend; }
  [[nodiscard]] uword count() const { return data_.cols; }
  [[nodiscard]] Expression chosen(const Expression& indices) const {
    return reordered(data_.values(), 1, Array(backend(), indices));
  }
  /// Their squares, on a scale of their own.
  [[nodiscard]] Expression distances() const { return graph::head(distances_.values(), 0, count(), ""); }

  void find_nearest(const Expression& means) const {
    const Array in_scale(backend(), means * number(data_.type, scale_));
    run(ClusteringStep::find_nearest, tiles_, in_scale, distances_);
  }

  struct Clusters {
    Array means;  ///< That of a cluster without members is NaN.
    Array sizes;
    Array last_members;
  };

  // Sums are of the distances from a member, which are exact where the cluster is small beside its mean.
  [[nodiscard]] Clusters clusters(uword k) const {
    const uword parts = divide_up(count(), part_length(k));
    const Array tallies(backend(), filled(ElementType::u64, {2 * k, parts}));
    const Array sums(backend(), filled(data_.type, {data_.rows * k, parts}));
    run(ClusteringStep::tally_members, data_, data_.left(k), tallies);
    const Array sizes(backend(),
                      reduce_axes(Reducer::sum, graph::head(tallies.values(), 0, k, ""), across_rows));
    const Array last(backend(),
                     reduce_axes(Reducer::max, graph::tail(tallies.values(), 0, k, ""), across_rows));
    const Array anchors(backend(), reordered(data_.values(), 1, last));
    run(ClusteringStep::add_members, data_, anchors, sums);
    const Shape shape{data_.rows, k};
    const Expression shifts = graph::reshaped(reduce_axes(Reducer::sum, sums.values(), across_rows), shape) /
                              stretched(adjoint(cast(sizes.values(), data_.type)), shape);
    return {{backend(), anchors.values() + shifts}, sizes, last};
  }

 private:
  // The tables of sums are at most a quarter of the data, beside that of the last part. But a GPU thread
  // waits for memory at each point of its part, so there parts are shorter as long as their tables stay
  // small.
  [[nodiscard]] uword part_length(uword k) const {
    const uword thrifty = std::max<uword>(256, 4 * k);
    if (backend().is_host()) return thrifty;
    constexpr uword spare_bytes = 32 << 20;
    const uword table_bytes = k * (data_.rows * size_of(data_.type) + 2 * sizeof(uword));
    return std::clamp<uword>(divide_up(count(), std::max<uword>(spare_bytes / table_bytes, 1)), 32, thrifty);
  }

  [[nodiscard]] Expression tiled(const Expression& columns) const {
    const uword count = columns.shape().cols / tile_points;
    const Expression turned =
        graph::transpose(graph::reshaped(columns, {data_.rows, tile_points, count}), false);
    return graph::reshaped(turned * number(data_.type, scale_), {tiles_.rows, count});
  }

  void run(ClusteringStep step, const Block& points, const Block& means, const Block& results) const {
    backend().algorithms().cluster(
        {step,
         data_.type,
         points.handle,
         means.handle,
         labels_.handle,
         results.handle,
         {0, points.offset, count(), data_.rows, means.cols, part_length(means.cols)}});
  }

  const Contiguous& data_;
  double scale_;
  Array tiles_;
  Array labels_;
  Array distances_;
};

// Each is the point whose squared distances from those before it have the greatest sum, and none of which is
// 0. As in Armadillo the last such point wins, and with plenty of points only every tenth takes part.
Expression spread_indices(const Points& points, uword k, bool is_random) {
  const uword count = points.count();
  const uword step = count / 100 > k ? 10 : 1;
  const ElementType type = points.distances().type();
  const Array indices(points.backend(), filled(ElementType::u64, {k, 1},
                                               {is_random ? index_below(count, nullptr) : count / 2}));
  const Array totals(points.backend(), filled(type, {count, 1}));
  for (uword next = 1; next < k; ++next) {
    points.find_nearest(points.chosen(graph::box(indices.values(), {next - 1, 0, 0}, {1, 1}, "")));
    assign(totals,
           totals.values() + graph::where(points.distances(), points.distances(), number(type, -HUGE_VAL)));
    const uword first = is_random && step != 1 ? index_below(step, nullptr) : next % step;
    const uword candidates = divide_up(count - first, step);
    const uword last = first + (candidates - 1) * step;
    const Expression backwards = window(totals.values(), {candidates, 1},
                                        {.origin = {static_cast<std::int64_t>(last), 0, 0},
                                         .step = {-static_cast<std::int64_t>(step), 1, 1}});
    const Expression place = graph::reduce(graph::Statistic::index_max, backwards, graph::whole, 2);
    assign(indices.part(next, 0, 1, 1), index_number(last) - place * index_number(step));
  }
  return indices.values();
}

Expression seed_indices(const Points& points, uword k, gmm_seed_mode mode) {
  if (mode == static_subset)
    return graph::linspace(ElementType::u64, 0, static_cast<double>(points.count() - 1), k);
  if (mode == random_subset) return permutation(ElementType::u64, points.count(), k, nullptr);
  return spread_indices(points, k, mode == random_spread);
}

// A mean without members moves to the last member of a cluster that has several, or when those run out to any
// point. Returns false if no cluster has several.
bool revive_dead_means(const Points& points, const Points::Clusters& clusters,
                       const std::vector<uword>& sizes, Rng& rng) {
  if (std::ranges::max(sizes) < 2) return false;
  std::vector<uword> members = indices_of(clusters.last_members.values());
  std::vector<uword> spares;
  for (uword cluster = 0; cluster < sizes.size(); ++cluster) {
    if (sizes[cluster] >= 2) spares.push_back(members[cluster]);
  }
  for (uword cluster = 0; cluster < sizes.size(); ++cluster) {
    if (sizes[cluster] != 0) continue;
    members[cluster] = spares.empty() ? index_below(points.count(), &rng) : spares.back();
    if (!spares.empty()) spares.pop_back();
  }
  const Expression& means = clusters.means.values();
  assign(clusters.means, graph::where(stretched(adjoint(clusters.sizes.values()), means.shape()), means,
                                      points.chosen(indices_on(points.backend(), members).values())));
  return true;
}

linalg::Results iterate_means(const Points& points, Array means, uword most_iterations, bool prints) {
  Rng rng;  // Its own, so that the static modes repeat.
  for (uword iteration = 1; iteration <= most_iterations; ++iteration) {
    points.find_nearest(means.values());
    const Points::Clusters clusters = points.clusters(means.cols);
    const std::vector<uword> sizes = indices_of(clusters.sizes.values());
    if (std::ranges::min(sizes) == 0) {
      if (prints) standard_output() << "kmeans(): recovering from dead means\n";
      if (!revive_dead_means(points, clusters, sizes, rng))
        return clustering_failure("there are too few points for so many means");
    }
    const double movement = real_of(graph::norm(clusters.means.values() - means.values(), "fro"));
    if (std::isnan(movement)) return clustering_failure("the means overflow");
    means = clusters.means;
    if (prints) {
      standard_output() << "kmeans(): iteration: " << iteration
                        << "   delta: " << movement * movement / static_cast<double>(means.cols) << std::endl;
    }
    // The means depend on the members alone, so they come to rest exactly.
    if (movement == 0) break;
  }
  if (std::isnan(largest_magnitude(means.values()))) return clustering_failure("the means overflow");
  return {means.values()};
}

}  // namespace

linalg::Results kmeans(const Expression& existing, const Expression& data, uword k, gmm_seed_mode seed_mode,
                       uword most_iterations, bool prints) {
  require(seed_mode <= random_spread, "kmeans()", "unknown seed_mode");
  const bool keeps = seed_mode == keep_existing;
  Backend& backend = keeps ? device_of({data, existing}) : device_of({data});
  if (data.shape().count() == 0) return clustering_failure("given matrix is empty");
  const Contiguous stored(backend, data);
  double largest = largest_magnitude(stored.values());
  if (std::isnan(largest)) return clustering_failure("given matrix has non-finite values");
  if (k == 0) return {filled(data.type(), {})};
  if (keeps) {
    if (existing.shape().count() == 0) return clustering_failure("there are no existing means");
    if (existing.shape().rows != stored.rows)
      return clustering_failure("the existing means and the points differ in length");
    largest = std::max(largest_magnitude(existing), largest);
    if (std::isnan(largest)) return clustering_failure("the existing means have non-finite values");
    k = existing.shape().cols;
  } else if (k > stored.cols) {
    return clustering_failure("there are fewer points than means");
  }
  if (data.type() == ElementType::f32 && k > UINT32_MAX)
    throw std::length_error("kmeans(): floats cannot have 2^32 means or more");

  const Points points(stored, largest);
  if (prints && !keeps) standard_output() << "kmeans(): generating initial means\n";
  const Array means(backend, keeps ? existing : points.chosen(seed_indices(points, k, seed_mode)));
  return iterate_means(points, means, most_iterations, prints);
}

}  // namespace tatu::detail
