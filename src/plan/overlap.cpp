// Writing to a matrix that the statement may also read.

#include "backend/footprint.hpp"
#include "matrix/storage.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

Region written_region(const Program& program) {
  const Instruction& last = program.code.back();
  return Region::of(program, program.accesses.back(), size_of(last.type), last.op == Op::scatter);
}

bool overlaps(const Program& program, const Lowering::Read& read, bool has_pointers) {
  const Access& in = program.accesses[read.access];
  const Access& out = program.accesses.back();
  const std::size_t out_bytes = size_of(program.code.back().type);
  if (in.handle != out.handle && !overlap({in.handle, 0, in.reach * read.element_bytes},
                                          {out.handle, 0, out.reach * out_bytes}, has_pointers))
    return false;
  const bool is_regular = !read.is_indexed && program.code.back().op == Op::store;
  if (is_regular && in.handle == out.handle && read.element_bytes == out_bytes && in.stride == out.stride) {
    if (in.offset == out.offset) return false;  // Each point reads what it alone then writes.
    if (program.rank() == 1 && out.stride[0] != 0 && (in.offset - out.offset) % out.stride[0] != 0)
      return false;
  }
  const Region source = Region::of(program, in, read.element_bytes, read.is_indexed);
  const Region target = written_region(program);
  return overlap({in.handle, source.first, source.end()}, {out.handle, target.first, target.end()},
                 has_pointers);
}

}  // namespace

// Launches unless the kernel reads what it would overwrite. Then `conflict` is the node to compute first:
// a small view, or null for the whole source.
bool Planner::try_write(Lowering& kernel, Storage& target, const Node*& conflict) {
  Program& program = kernel.program;
  for (const Lowering::Read& read : kernel.reads) {
    if (program.is_serial || !overlaps(program, read, backend_->has_pointers())) continue;
    conflict = read.view != nullptr && 2 * read.view->shape.count() <= program.count() ? read.view : nullptr;
    return false;
  }
  if (backend_->is_host()) {
    backend_->run(program);
  } else {
    admit(kernel);
    target.write(written_region(program), [&] { launch(&program); });
  }
  return true;
}

bool Planner::try_overwrite(const Node& whole, Storage& target) {
  const Node& source = without_reshape(whole);
  if (is_zero(source) || unfused_draw(source) != nullptr) {
    target.write(target.whole(), [&] { fill(source, target.handle()); });
    return true;
  }
  if (!source.is_ready && try_multiply(source, nullptr, target)) return true;
  if (!source.is_ready && source.is_boundary()) return false;  // A fresh buffer costs these nothing.
  prepare(source);
  for (const Node* conflict = nullptr;; keep(*conflict)) {
    const bool is_done = with_kernel(source, source.is_linear, [&](Lowering& kernel) {
      kernel.store(source.shape, {0, 0, 0}, target.handle());
      if (!source.is_linear || needs_coordinates_) kernel.arrange({0, 1, 2});
      return try_write(kernel, target, conflict);
    });
    if (is_done || conflict == nullptr) return is_done;
  }
}

void Planner::store(const Node& source, const Node& view, Storage& target, bool is_serial) {
  for (const Node* conflict = nullptr;; keep(conflict != nullptr ? *conflict : source)) {
    const bool is_done = with_kernel(source, source.is_linear && view.is_linear, [&](Lowering& kernel) {
      kernel.store(view, target.handle());
      kernel.arrange(kernel.order_of(kernel.program.accesses.back()));
      kernel.program.is_serial = is_serial;
      return try_write(kernel, target, conflict);
    });
    if (is_done) return;
  }
}

}  // namespace tatu::detail
