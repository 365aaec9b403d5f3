#include "linalg/host_path.hpp"

#include <algorithm>
#include <optional>

#include "backend/registry.hpp"
#include "backend/trace.hpp"
#include "linalg/array.hpp"

namespace tatu::detail {
namespace {

constexpr uword least_for_device = uword{64} * 64;

std::size_t bytes_of(const Block& block) { return block.rows * block.cols * size_of(block.type); }

void download(const Block& copy, const Block& source) {
  if (!source.is_contiguous()) return download(copy, Array(*source.backend, values_of(source)));
  source.backend->download(copy.handle, source.address(), bytes_of(copy));
}

void upload(const Block& target, const Block& copy) {
  if (target.is_contiguous()) return target.backend->upload(target.address(), copy.handle, bytes_of(copy));
  const Array packed(*target.backend, target.type, target.rows, target.cols);
  upload(packed, copy);
  assign(target, packed.values());
}

}  // namespace

HostLapack& host_lapack() { return static_cast<HostLapack&>(host_backend().lapack()); }

void run_on_host(std::string_view routine, std::initializer_list<Staged> arguments,
                 const std::function<void(HostLapack&, HostBlocks)>& work) {
  HostLapack& lapack = host_lapack();
  const Block& first = arguments.begin()->block;
  Backend& device = *first.backend;
  std::vector<Buffer> memory;
  std::vector<Block> copies;
  for (const auto& [block, is_read, is_written] : arguments) {
    copies.push_back(block);
    if (device.is_host() || block.is_empty()) continue;
    memory.emplace_back(host_backend(), device.staging_pool(bytes_of(block)), bytes_for_lapack(block));
    copies.back() = Block::packed(host_backend(), block.type, memory.back().handle(), block.rows, block.cols);
    if (is_read) download(copies.back(), block);
  }
  if (device.is_host()) return work(lapack, copies);
  const auto subject = [&] { return std::string(routine) + " of " + text_of({first.rows, first.cols}); };
  trace::record(trace::Event::host, device, subject, [&] { work(lapack, copies); });
  for (const Block* copy = copies.data(); const auto& [block, is_read, is_written] : arguments) {
    if (is_written && !block.is_empty()) upload(block, *copy);
    ++copy;
  }
}

bool is_quicker_on_host(const Backend& backend, std::initializer_list<Expression> operands) {
  return !backend.is_host() && std::ranges::all_of(operands, [](const Expression& operand) {
    const uword count = operand.shape().count();
    return count != 0 && count < least_for_device && structure_of(operand) == Structure::general;
  });
}

Expression compute_on_host(std::string_view routine, Backend& backend, const Expression& first,
                           const Expression& second, const Shape& shape,
                           const std::function<Expression(Backend& host, HostBlocks)>& work) {
  const Contiguous a(backend, first);
  const auto b = second ? std::optional(Contiguous(backend, second)) : std::nullopt;
  const Array result(backend, a.type, shape.rows, shape.cols);
  const bool has_result = ask_host(routine, {reads(a), reads(b ? Block(*b) : Block()), writes(result)},
                                   [&](HostLapack&, HostBlocks on) {
                                     const Expression values = work(host_backend(), on);
                                     if (values) fill(on[2], values);
                                     return static_cast<bool>(values);
                                   });
  return has_result ? result.values() : Expression();
}

}  // namespace tatu::detail
