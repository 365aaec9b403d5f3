#include "backend/backend.hpp"

#include <stdexcept>

#include "backend/algorithms.hpp"
#include "backend/curand.hpp"
#include "backend/fourier.hpp"
#include "backend/lapack.hpp"
#include "backend/registry.hpp"
#include "backend/trace.hpp"
#include "core/element_type.hpp"

namespace tatu::detail {

Backend::Backend(Device device, bool is_host) : device_(std::move(device)), is_host_(is_host) {}

Backend::~Backend() = default;

Pool& Backend::staging_pool(std::size_t /*bytes*/) { return host_backend().pool(); }

void Backend::require(ElementType type) const {
  if (part_type(type) == ElementType::f64 && !has_doubles()) {
    throw std::runtime_error(device_.name + " (" + device_.model +
                             ") has no double precision, which this operation needs");
  }
}

void Backend::upload(Address target, const void* source, std::size_t bytes) {
  trace::record(trace::Event::upload, *this, bytes, [&] { do_upload(target, source, bytes); });
  note_queued();
}

void Backend::download(void* target, Address source, std::size_t bytes) {
  trace::record(trace::Event::download, *this, bytes, [&] { do_download(target, source, bytes); });
}

void Backend::copy(Address target, Address source, std::size_t bytes) {
  trace::record(trace::Event::copy, *this, bytes, [&] { do_copy(target, source, bytes); });
  note_queued();
}

void Backend::clear(Handle target, std::size_t bytes) {
  trace::record(trace::Event::clear, *this, bytes, [&] { do_clear(target, bytes); });
  note_queued();
}

void Backend::run(const Program& program) {
  trace::record(trace::Event::kernel, *this, program, [&] { do_run(program); });
  note_queued();
}

void Backend::run_in_turn(std::span<Program* const> programs) {
  for (const Program* program : programs) run(*program);
}

void Backend::synchronize() {
  const std::uint64_t queued = queued_;
  if (queued == finished_) return;
  wait();
  finished_ = queued;
}

Curand& Backend::curand() {
  const std::scoped_lock lock(curand_mutex_);
  if (!curand_) curand_ = open_curand();
  return *curand_;
}

Algorithms& Backend::algorithms() {
  const std::scoped_lock lock(libraries_mutex_);
  if (!algorithms_) algorithms_ = open_algorithms();
  return *algorithms_;
}

Blas& Backend::blas() {
  const std::scoped_lock lock(libraries_mutex_);
  if (!blas_)
    blas_.reset(open_module(libraries().blas).function<decltype(tatu_open_blas)>("tatu_open_blas")(*this));
  return *blas_;
}

Lapack& Backend::lapack() {
  const std::scoped_lock lock(libraries_mutex_);
  if (!lapack_) {
    const char* const name = libraries().lapack;
    lapack_.reset(name == nullptr
                      ? new Lapack
                      : open_module(name).function<decltype(tatu_open_lapack)>("tatu_open_lapack")(*this));
  }
  return *lapack_;
}

Fourier& Backend::fourier() {
  const std::scoped_lock lock(libraries_mutex_);
  if (!fourier_)
    fourier_.reset(
        open_module(libraries().fourier).function<decltype(tatu_open_fourier)>("tatu_open_fourier")(*this));
  return *fourier_;
}

void Backend::with_queue(const std::function<void(void*)>& work) {
  do_with_queue(work);
  note_queued();
}

std::unique_ptr<Curand> Backend::open_curand() {
  throw std::runtime_error("the cuRAND engines do not run on " + device_.name +
                           "; use the philox or xorwow engine, or the cuda or cpu backend");
}

}  // namespace tatu::detail
