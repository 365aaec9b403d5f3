// Running statistics of vectors. Samples wait in a batch, so that each costs only a copy, and the covariance
// comes from a matrix product.

#include <algorithm>
#include <cstring>
#include <mutex>

#include "linalg/input.hpp"
#include "matrix/storage.hpp"
#include "statistics/moments.hpp"
#include "tatu/running_stat.hpp"

namespace tatu::detail {
namespace {

// The columns that have only finite elements.
Expression finite_samples(Backend& backend, const Expression& samples) {
  const std::vector<uword> flags =
      indices_of(graph::reduce(graph::Statistic::all, graph::map(Function::is_finite, samples), 0, 2));
  std::vector<uword> kept;
  for (uword col = 0; col < flags.size(); ++col) {
    if (flags[col] != 0) kept.push_back(col);
  }
  return Array(backend, reordered(samples, 1, indices_on(backend, kept))).values();
}

// Of a vector, or of a regular view. Even a direct statement takes half as long again for a short one.
bool try_copy_on_host(const Block& target, const Node& sample) {
  const auto* const selection = sample.as<Window>();
  const Node& whole = selection != nullptr ? sample.operand(0) : sample;
  const auto* const leaf = whole.as<Leaf>();
  if (leaf == nullptr || !target.backend->is_host() || sample.type != target.type) return false;
  const Storage& storage = *leaf->storage;
  if (!storage.is_computed() || storage.backend() != target.backend || storage.shape != whole.shape)
    return false;
  const auto* const elements = static_cast<const std::byte*>(storage.handle());
  const std::size_t size = size_of(target.type);
  std::int64_t first = 0;
  std::int64_t step = selection != nullptr ? 0 : 1;
  std::int64_t stride = 1;
  for (std::size_t k = 0; selection != nullptr && k < 3; ++k) {
    first += selection->origin[k] * stride;
    if (selection->axis[k] == (sample.shape.cols == 1 ? 0 : 1)) step += selection->step[k] * stride;
    stride *= static_cast<std::int64_t>(whole.shape[k]);
  }
  if (step == 1) {
    std::memcpy(target.pointer(), elements + static_cast<std::size_t>(first) * size, target.rows * size);
  } else {
    with_field(target.type, [&]<class T>(T) {
      const T* const source = reinterpret_cast<const T*>(elements) + first;
      for (uword k = 0; k < target.rows; ++k)
        target.pointer<T>()[k] = source[static_cast<std::int64_t>(k) * step];
    });
  }
  return true;
}

}  // namespace

double degrees_of_freedom(uword count, uword norm_type) {
  require(norm_type < 2, "running statistics", "parameter 'norm_type' must be 0 or 1");
  return count < 2 ? 1 : static_cast<double>(count - 1 + norm_type);
}

class RunningMoments::State {
 public:
  State(ElementType type, Form form, bool with_covariance)
      : type_(type), form_(form), with_covariance_(with_covariance), shape_(empty_shape()) {}
  /// The copy gets a batch of its own when it needs one.
  State(State& other) : State(other.type_, other.form_, other.with_covariance_) {
    moments_ = other.moments();
    shape_ = other.shape_;
    backend_ = other.backend_;
  }

  void add(const Expression& sample) {
    const Shape& shape = sample.shape();
    if (shape.count() == 0) return;
    if (backend_ == nullptr) start(sample);
    if (shape != shape_) throw_incompatible(who, shape_, shape);
    if (batch_.is_empty()) batch_ = batch_for(*backend_, shape);
    if (waiting_ == batch_.cols) merge_batch();
    const Block place = batch_.part(0, waiting_, batch_.rows, 1);
    if (!try_copy_on_host(place, node_of(sample))) {
      device_of({sample, batch_.values()});  // Throws if they differ.
      const Contiguous values(*backend_, cast(sample, type_));
      backend_->copy(place.address(), values.address(), place.rows * size_of(type_));
    }
    ++waiting_;
  }

  void reset() {
    backend_ = nullptr;
    shape_ = empty_shape();
    batch_ = {};
    waiting_ = 0;
    moments_ = {};
  }

  const Moments& moments() {
    const std::scoped_lock lock(mutex_);  // To the user, asking changes nothing.
    if (waiting_ != 0) merge_batch();
    return moments_;
  }

  Expression result(Result which, uword norm_type) {
    const Moments& now = moments();
    const ElementType real = part_type(type_);
    const Expression divisor = number(real, degrees_of_freedom(now.count, norm_type));
    if (which == Result::cov) {
      if (now.products.is_empty()) return filled(type_, {});
      return graph::map(Function::conj, now.products.values()) / divisor;  // As `cov` has it.
    }
    if (now.count == 0) return filled(which >= Result::var ? real : type_, empty_shape());
    const auto column = [&] {
      switch (which) {
        case Result::mean: return now.origin.values() + now.mean.values();
        case Result::min: return now.min.values();
        case Result::max: return now.max.values();
        case Result::range: return now.max.values() - now.min.values();
        case Result::var: return now.squares.values() / divisor;
        default: return graph::map(Function::sqrt, now.squares.values() / divisor);
      }
    };
    return graph::reshaped(column(), shape_);
  }

 private:
  static constexpr std::string_view who = "running_stat_vec()";

  [[nodiscard]] Shape empty_shape() const {
    return {form_ == Form::row ? 1U : 0U, form_ == Form::column ? 1U : 0U};
  }

  // Enough to pay for a merge. With a covariance, that is as large as many samples.
  [[nodiscard]] Array batch_for(Backend& backend, const Shape& sample) const {
    return {backend, type_, sample.count(),
            std::clamp<uword>(65536 / sample.count(), with_covariance_ ? 256 : 8, 4096)};
  }

  void start(const Expression& sample) {
    const Shape& shape = sample.shape();
    require(is_vector(shape), who, "the sample must be a vector");
    require(form_ != Form::column || shape.cols == 1, who, "the sample must be a column");
    require(form_ != Form::row || shape.rows == 1, who, "the sample must be a row");
    Backend& backend = device_of({sample});
    batch_ = batch_for(backend, shape);
    backend_ = &backend;
    shape_ = shape;
  }

  [[nodiscard]] Moments merged_with(const Expression& samples) const {
    if (samples.shape().cols == 0) return moments_;
    if (moments_.count != 0) return moments_.with(samples);
    return Moments(*backend_, samples, with_covariance_).with(samples);
  }

  // A sample that is not finite is rare, and shows in the mean.
  void merge_batch() {
    const Expression samples = graph::head(batch_.values(), 1, waiting_, "");
    const Moments next = merged_with(samples);
    moments_ = linalg::is_finite(next.mean.values()) ? next : merged_with(finite_samples(*backend_, samples));
    waiting_ = 0;
  }

  ElementType type_;
  Form form_;
  bool with_covariance_;
  Shape shape_;                 // Of a sample.
  Backend* backend_ = nullptr;  // Null until the first sample.
  Array batch_;
  uword waiting_ = 0;
  Moments moments_;
  std::mutex mutex_;
};

RunningMoments::RunningMoments(ElementType type, Form form, bool with_covariance)
    : state_(std::make_unique<State>(type, form, with_covariance)) {}
RunningMoments::RunningMoments(const RunningMoments& other)
    : state_(std::make_unique<State>(*other.state_)) {}
RunningMoments::~RunningMoments() = default;

RunningMoments& RunningMoments::operator=(const RunningMoments& other) {
  if (this != &other) state_ = std::make_unique<State>(*other.state_);
  return *this;
}

void RunningMoments::add(const Expression& sample) { state_->add(sample); }
void RunningMoments::reset() { state_->reset(); }
uword RunningMoments::count() const { return state_->moments().count; }
Expression RunningMoments::result(Result which, uword norm_type) const {
  return state_->result(which, norm_type);
}

}  // namespace tatu::detail
