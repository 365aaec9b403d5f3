#include "plan/direct.hpp"

#include <cstring>

#include "backends/cpu/cpu_backend.hpp"
#include "matrix/storage.hpp"

namespace tatu::detail {
namespace {

constexpr std::size_t most_bytes = 1024;

class Direct {
 public:
  Direct(const Backend& host, ElementType type, std::size_t count)
      : host_(host), steps_(static_cast<const cpu::CpuBackend&>(host).steps()), type_(type), count_(count) {}

  /// Where the values are, which is `result` if they had to be computed. Null if they cannot be.
  const void* values_of(const Node& node, void* result) const {
    if (const auto* leaf = node.as<Leaf>()) {
      const Storage& storage = *leaf->storage;
      return storage.is_computed() && storage.backend() == &host_ && storage.shape == node.shape
                 ? storage.handle()
                 : nullptr;
    }
    if (const auto* constant = node.as<Constant>()) {
      steps_.fill(result, count_ * size_of(type_), cpu::repeated(constant->value.real, size_of(type_)));
      return result;
    }
    const auto* map = node.as<Map>();
    return map != nullptr && node.type == type_ ? apply(node, map->function, result) : nullptr;
  }

 private:
  const void* apply(const Node& node, Function function, void* result) const {
    const bool is_square = function == Function::square;
    if (is_square) function = Function::multiply;
    if (function >= Function::greater || (function >= Function::less && function <= Function::select))
      return nullptr;
    alignas(cpu::widest_vector) std::byte first[most_bytes];
    alignas(cpu::widest_vector) std::byte second[most_bytes];
    const void* const a = values_of(node.operand(0), first);
    const void* const b = node.operands[1] ? values_of(node.operand(1), second) : a;
    if (a == nullptr || b == nullptr) return nullptr;
    steps_.functions[static_cast<std::size_t>(function)][static_cast<std::size_t>(type_)](result, a, b,
                                                                                          nullptr, count_);
    return result;
  }

  const Backend& host_;
  const cpu::Steps& steps_;
  ElementType type_;
  std::size_t count_;
};

}  // namespace

bool try_directly(const Node& source, Storage& target) {
  const std::size_t bytes = source.shape.count() * size_of(source.type);
  if (bytes - 1 >= most_bytes || !is_real(source.type) || !source.is_linear || !source.is_ready) return false;
  const Backend* const host = target.backend();
  if (host == nullptr || !host->is_host() || !target.fits(*host, bytes)) return false;
  // Through a copy, since two matrices may overlap in a user's memory.
  alignas(cpu::widest_vector) std::byte result[most_bytes];
  const void* const values = Direct(*host, source.type, source.shape.count()).values_of(source, result);
  if (values != nullptr) std::memmove(target.handle(), values, bytes);
  return values != nullptr;
}

}  // namespace tatu::detail
