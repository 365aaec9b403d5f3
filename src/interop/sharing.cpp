// Matrices in a user's memory, and a user's kernels in ours.

#include <span>
#include <stdexcept>

#include "backend/registry.hpp"
#include "core/element_type.hpp"
#include "interop/waiting.hpp"
#include "matrix/storage.hpp"
#include "tatu/interop.hpp"

namespace tatu::detail {
namespace {

Backend& device_of_family(const char* family, std::string_view name) {
  if (name.empty()) {
    const bool may_be_current = std::string_view(family) != "cpu";
    return may_be_current && current_backend().device().backend == family ? current_backend()
                                                                          : backend_named(family);
  }
  Backend& backend = backend_named(name);
  if (backend.device().backend != family)
    throw std::invalid_argument(std::string(name) + " is not a device of the " + family + " backend");
  return backend;
}

/// Holds a user's memory for as long as a matrix, or work that it has queued, may need it.
class Lender {
 public:
  Lender(Backend& backend, std::shared_ptr<void> reference)
      : backend_(backend), reference_(std::move(reference)) {}
  Lender(const Lender&) = delete;
  Lender& operator=(const Lender&) = delete;
  ~Lender() {
    wait_before_release(backend_);
    if (release) release();
  }

  std::function<void()> release;

 private:
  Backend& backend_;
  std::shared_ptr<void> reference_;
};

}  // namespace

void Sharing::adopt(Matrix& target, const Shape& shape, Backend& backend, void* memory,
                    std::function<void()> release) {
  const Shape fitted = target.checked(shape);
  const std::size_t bytes = fitted.count() * size_of(target.type_);
  if (bytes != 0 && memory == nullptr) throw std::invalid_argument("Mat: the memory is a null pointer");
  if (backend.has_pointers() &&
      reinterpret_cast<std::uintptr_t>(memory) % size_of(part_type(target.type_)) != 0)
    throw std::invalid_argument("Mat: the memory is not aligned for its elements");
  const auto lender = std::make_shared<Lender>(backend, bytes == 0 ? nullptr : backend.admit(memory, bytes));
  backend.share_queue();
  backend.wait_for_all_queues();
  if (bytes != 0) target.ensure_storage().share(Buffer(backend, memory, bytes), lender);
  target.set_shape(fitted);
  lender->release = std::move(release);
}

void Sharing::wrap(Matrix& target, const Shape& shape, void* memory, const char* backend,
                   std::string_view device) {
  adopt(target, shape, device_of_family(backend, device), memory, {});
}

void* Sharing::queue(const char* backend, std::string_view device) {
  void* found = nullptr;
  Backend& place = device_of_family(backend, device);
  place.share_queue();
  place.with_queue([&](void* queue) { found = queue; });
  return found;
}

void Sharing::hand_over(const Matrix& matrix, bool is_written) {
  if (matrix.empty()) return;
  Storage& storage = matrix.storage();
  storage.open_to_others(matrix.region(), is_written);
  storage.backend()->share_queue();
  storage.backend()->wait_for_all_queues();
  if (is_written) storage.note_write_by_others(matrix.region());
}

void Sharing::call(const char* backend, Argument* arguments, std::size_t count,
                   const std::function<void(void*)>& work) {
  const std::span all(arguments, count);
  const auto misuse = [&](const std::string& reason) {
    return std::logic_error("with_" + std::string(backend) + "(): " + reason);
  };
  Backend* place = nullptr;
  for (const Argument& argument : all) {
    const Matrix& matrix = *argument.matrix;
    if (matrix.empty()) continue;
    const Device& device = matrix.backend().device();
    if (device.backend != backend)
      throw misuse("a matrix is on " + device.name + "; copy it across with .to()");
    if (place != nullptr && place != &matrix.backend())
      throw misuse("the matrices are on two devices, " + place->device().name + " and " + device.name);
    place = &matrix.backend();
    if (matrix.offset_ != 0 && !place->has_pointers())
      throw misuse("a slice or a column has no buffer of its own; pass the whole");
  }
  if (place == nullptr) place = &device_of_family(backend, {});

  for (Argument& argument : all) {
    const Matrix& matrix = *argument.matrix;
    if (matrix.empty()) continue;
    matrix.storage().open_to_others(matrix.region(), argument.is_written);
    argument.memory = Address{matrix.storage().handle(), matrix.region().first}.pointer();
  }
  // Work that throws may have queued a kernel all the same.
  std::exception_ptr failure;
  place->share_queue();
  place->with_queue([&](void* queue) {
    try {
      work(queue);
    } catch (...) {
      failure = std::current_exception();
    }
  });
  for (const Argument& argument : all) {
    const Matrix& matrix = *argument.matrix;
    if (argument.is_written && !matrix.empty()) matrix.storage().note_write_by_others(matrix.region());
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace tatu::detail
