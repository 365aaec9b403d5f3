#include "tatu/detail/matrix.hpp"

#include <algorithm>
#include <stdexcept>

#include "backend/registry.hpp"
#include "expr/build.hpp"
#include "expr/generators.hpp"
#include "matrix/storage.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

[[noreturn]] void reject_size(const Shape& shape, const char* reason) {
  throw std::logic_error(std::string("Mat::init(): ") + reason + ": " + text_of(shape));
}

// Has the recipe's owner computed before any matrix that it reads changes. Returns whether that is possible.
bool watch_operands(const Node& node, const std::shared_ptr<Storage>& owner) {
  if (const auto* leaf = node.as<Leaf>()) return leaf->storage->notify_before_change(owner);
  return std::ranges::all_of(node.operands, [&](const Expression& operand) {
    return !operand || watch_operands(node_of(operand), owner);
  });
}

}  // namespace

Matrix::~Matrix() = default;

Device Matrix::device() const { return backend().device(); }

Expression Matrix::nothing() const { return filled(type_, shape_); }

void Matrix::reset() {
  const Shape shape = checked(empty_shape());
  if (host_ != nullptr && !is_alias()) ensure_storage().adopt(Buffer());
  set_shape(shape);
}

Shape Matrix::checked(Shape shape) const {
  if (shape == shape_) return shape;
  if (shape == Shape{} && form_ != Form::cube) shape = empty_shape();
  if (form_ == Form::column && shape.cols != 1)
    reject_size(shape, "requested size is not compatible with column vector layout");
  if (form_ == Form::row && shape.rows != 1)
    reject_size(shape, "requested size is not compatible with row vector layout");
  require_countable(shape, type_);
  if (lock_ == Lock::shape || (lock_ == Lock::count && shape.count() != count_))
    reject_size(shape, "size is fixed and hence cannot be changed");
  return shape;
}

void Matrix::generate(Shape shape, const Generator& generator) {
  shape = checked(shape);
  if (generator.kind != Generator::Kind::none) {
    Backend& place = backend();
    with_generated(generator, type_, shape, place, [&](const Expression& values) {
      if (is_alias()) return graph::update(node_, Function::assign, values);
      overwrite(ensure_storage(), values, &place);
    });
  } else if (shape.count() != count_) {
    ensure_storage().adopt(shape.count() == 0 ? Buffer() : Buffer(backend(), shape.count() * size_of(type_)));
  } else if (host_ != nullptr && shape != shape_) {
    ensure_storage().materialise();
  }
  set_shape(shape);
}

void Matrix::defer(Shape shape, const Generator& generator) {
  with_generated(generator, type_, checked(shape), current_backend(), [&](const Expression& values) {
    if (values.shape().count() != 0) ensure_storage().defer(values, current_backend());
    set_shape(values.shape());
  });
}

void Matrix::defer(Expression recipe) {
  // What needs more than one kernel gains nothing by waiting, and may fail, which must happen here.
  const Shape shape = checked(recipe.shape());
  if (!node_of(recipe).is_ready || shape.count() == 0) return assign(std::move(recipe));
  Backend& place = Planner(node_of(recipe)).backend();
  ensure_storage().defer(recipe, place);
  if (!watch_operands(node_of(recipe), node_of(node_).as<Leaf>()->storage)) storage().materialise();
  set_shape(shape);
}

Expression Matrix::give_up_recipe() {
  Expression recipe = host_ != nullptr ? storage().recipe() : Expression();
  if (!recipe || node_of(node_).references > 1) return expression();
  node_ = {};
  host_ = nullptr;
  set_shape(empty_shape());
  return recipe;
}

void Matrix::assign(Expression source) {
  const Shape shape = checked(source.shape());
  if (is_alias()) return graph::update(node_, Function::assign, std::move(source));
  overwrite(ensure_storage(), source, nullptr);
  set_shape(shape);
}

void Matrix::assign_cube(Expression source) {
  assign(is_vector(form_) ? graph::as_vector(std::move(source), form_ == Form::row)
                          : graph::flattened(std::move(source)));
}

void Matrix::copy_to(const Matrix& source, std::string_view device_name) {
  Backend& place = backend_named(device_name);
  Buffer copy(place, source.count_ * size_of(type_));
  if (!source.empty() && &source.backend() == &place) {
    evaluate(source.expression(), place, copy.handle());
  } else if (place.is_host()) {
    source.read_all(copy.handle());
  } else if (!source.empty() && source.backend().is_host()) {
    place.upload({copy.handle()}, Address{source.fetch(false), source.offset_ * size_of(type_)}.pointer(),
                 copy.bytes());
  } else if (!source.empty()) {
    const Buffer staging(host_backend(), copy.bytes());
    source.read_all(staging.handle());
    place.upload({copy.handle()}, staging.handle(), copy.bytes());
  }
  ensure_storage().adopt(std::move(copy));
  set_shape(source.shape_);
}

void Matrix::take(Matrix& source) {
  if (&source == this) return;
  const Shape shape = checked(source.shape_);
  // The user's pointers into this matrix must stay good. But one tensor that follows another into a matrix
  // must not overwrite it.
  const auto is_shared = [](const Matrix& matrix) {
    return matrix.host_ != nullptr && matrix.storage().is_shared();
  };
  const bool must_stay =
      lock_ != Lock::none || (source.count_ == count_ && host_ != nullptr && storage().is_exposed() &&
                              !(is_shared(*this) && is_shared(source)));
  if (must_stay || source.lock_ != Lock::none || source.host_ == nullptr) return assign(source.expression());
  if (const Expression recipe = source.storage().recipe()) {
    // The source goes first, or a change to this matrix might have it computed for nothing.
    Backend& place = source.backend();
    const Expression values = source.give_up_recipe();
    overwrite(ensure_storage(), values, &place);
  } else {
    ensure_storage().swap_contents(source.ensure_storage());
  }
  set_shape(shape);
  source.reset();
}

// NOLINTNEXTLINE(bugprone-exception-escape)
void Matrix::steal(Matrix& source) noexcept {
  if (source.lock_ == Lock::shape) return assign(source.expression());
  node_ = std::move(source.node_);
  host_ = std::exchange(source.host_, nullptr);
  lock_ = std::exchange(source.lock_, Lock::none);
  note_shape(source.shape_);
  source.set_shape(source.empty_shape());
}

void Matrix::exchange(Matrix& other) {
  const Shape for_this = checked(other.shape_);
  const Shape for_other = other.checked(shape_);
  if (lock_ != Lock::none || other.lock_ != Lock::none)
    return graph::swap_contents(expression(), other.expression());
  ensure_storage().swap_contents(other.ensure_storage());
  set_shape(for_this);
  other.set_shape(for_other);
}

void Matrix::borrow(Shape shape, void* elements) {
  shape = checked(shape);
  if (shape.count() != 0) {
    if (elements == nullptr) throw std::invalid_argument("Mat: the memory is a null pointer");
    ensure_storage().borrow(current_backend(), elements, shape.count() * size_of(type_));
  }
  set_shape(shape);
}

void Matrix::alias(Expression view) {
  node_ = std::move(view);
  const Node& whole = node_of(node_).operand(0);
  const auto* leaf = whole.as<Leaf>();
  const Strides& origin = node_of(node_).as<Window>()->origin;
  host_ = leaf != nullptr ? leaf->storage.get() : nullptr;
  offset_ =
      static_cast<uword>(origin[0]) +
      (static_cast<uword>(origin[1]) + static_cast<uword>(origin[2]) * whole.shape.cols) * whole.shape.rows;
  note_shape(node_.shape());
  lock_ = Lock::shape;
}

bool Matrix::is_alias_into(const Matrix& whole) const {
  return is_alias() && node_of(node_).operands[0].header() == whole.node_.header();
}

void Matrix::write_all(Shape shape, const void* elements) {
  shape = checked(shape);
  const std::size_t bytes = shape.count() * size_of(type_);
  if (bytes == 0) return generate(shape, {});
  if (elements == nullptr) throw std::invalid_argument("Mat: the source is a null pointer");
  Backend& place = backend();
  if (is_alias() || ensure_storage().fits(place, bytes)) {
    write_bytes(offset_ * size_of(type_), elements, bytes);
  } else {
    Buffer fresh(place, bytes);
    place.upload({fresh.handle()}, elements, bytes);
    storage().adopt(std::move(fresh));
  }
  set_shape(shape);
}

void Matrix::read_all(void* elements) const {
  if (empty()) return;
  if (elements == nullptr) throw std::invalid_argument("Mat: the target is a null pointer");
  storage().read_bytes(elements, offset_ * size_of(type_), count_ * size_of(type_));
}

void Matrix::write_element(uword index, const void* element) {
  write_bytes((offset_ + index) * size_of(type_), element, size_of(type_));
}

void Matrix::append(const void* element) {
  const bool is_column = form_ != Form::row && (shape_.cols == 1 || shape_ == Shape{});
  require(is_column || shape_.rows == 1, "Mat::push_back()", "column or row vector layout required");
  const Shape shape = checked(is_column ? Shape{count_ + 1, 1} : Shape{1, count_ + 1});
  Storage& target = ensure_storage();
  target.materialise();
  target.append(backend(), element, size_of(type_));
  set_shape(shape);
}

void Matrix::write_bytes(std::size_t offset, const void* source, std::size_t bytes) {
  Storage& target = ensure_storage();
  target.materialise();
  target.write({offset, bytes}, [&] { backend().upload({target.handle(), offset}, source, bytes); });
}

void Matrix::read_element(uword index, void* element) const {
  storage().read_bytes(element, (offset_ + index) * size_of(type_), size_of(type_));
}

void* Matrix::expose(bool for_writing) const {
  return empty() ? nullptr : Address{storage().expose(for_writing), offset_ * size_of(type_)}.pointer();
}

void Matrix::throw_out_of_bounds() const {
  out_of_bounds(form_ == Form::cube ? "Cube::operator()" : "Mat::operator()");
}

void* Matrix::fetch(bool for_writing) const { return storage().fetch(for_writing); }

Backend& Matrix::backend() const {
  Backend* place = host_ != nullptr ? storage().backend() : nullptr;
  return place != nullptr ? *place : current_backend();
}

Storage& Matrix::storage() const { return static_cast<Storage&>(*host_); }

Region Matrix::region() const { return {offset_ * size_of(type_), count_ * size_of(type_)}; }

bool Matrix::is_alias() const { return node_ && node_of(node_).as<Window>() != nullptr; }

Storage& Matrix::ensure_storage() {
  if (host_ == nullptr) {
    auto fresh = std::make_shared<Storage>();
    fresh->shape = shape_;
    host_ = fresh.get();
    node_ = make(type_, shape_, Leaf{std::move(fresh)});
  }
  storage().prepare_change();
  return storage();
}

void Matrix::set_shape(const Shape& shape) {
  if (shape == shape_) return;
  if (host_ != nullptr) {
    storage().shape = shape;
    node_ = make(type_, shape, Leaf{node_of(node_).as<Leaf>()->storage});
  }
  note_shape(shape);
}

void Matrix::note_shape(const Shape& shape) noexcept {
  shape_ = shape;
  slice_count_ = shape.rows * shape.cols;
  count_ = shape.count();
}

}  // namespace tatu::detail
