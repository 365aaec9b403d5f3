#pragma once

#include <cstddef>
#include <memory>
#include <mutex>

#include "backend/backend.hpp"
#include "expr/node.hpp"
#include "tatu/detail/matrix.hpp"

namespace tatu::detail {

/// A matrix's elements: a buffer or the recipe for one, and on a GPU their mirror on the host.
/// Any number of threads may read at once.
class Storage : public HostPointers {
 public:
  /// Null if there never were any elements.
  [[nodiscard]] Backend* backend() const { return backend_; }

  void defer(NodePtr recipe, Backend& backend);
  /// Null once the elements have been computed.
  [[nodiscard]] NodePtr recipe() const;

  /// The buffer, holding the current elements.
  Handle read_on_device();

  /// Replaces the elements with what `write` puts into the handle that it is given. The buffer is reused
  /// if it fits, and otherwise kept until `write` has returned.
  template <class Write>
  void overwrite(Backend& backend, std::size_t bytes, const Write& write) {
    const bool fits = buffer_.backend() == &backend && buffer_.bytes() == bytes;
    Buffer fresh = fits ? Buffer() : Buffer(backend, bytes);
    write((fits ? buffer_ : fresh).handle());
    if (!fits) replace_buffer(std::move(fresh));
    after_device_write();
  }

  /// The elements on the host, until the next device operation.
  void* fetch(bool for_writing);
  /// The elements on the host, for as long as their number stays the same.
  void* expose(bool for_writing);

  void read_bytes(void* target, std::size_t offset, std::size_t bytes);
  void write_bytes(std::size_t offset, const void* source, std::size_t bytes);

 private:
  enum class Exposure : std::uint8_t { none, reading, writing };

  void replace_buffer(Buffer fresh);
  void after_device_write();
  void materialise();
  void* fetch_locked(bool for_writing);

  mutable std::mutex mutex_;
  Backend* backend_ = nullptr;
  NodePtr recipe_;
  Buffer buffer_;
  Buffer mirror_;  // Current while `readable` is set, and ahead of `buffer_` while `writable` is.
  Exposure exposure_ = Exposure::none;
};

}  // namespace tatu::detail
