#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace tatu::detail {

/// Compiled kernels, kept between runs. It only ever saves time, so whatever goes wrong is a miss.
class DiskCache {
 public:
  /// An empty path turns the cache off.
  explicit DiskCache(std::filesystem::path directory, std::uintmax_t capacity = std::uintmax_t{256} << 20)
      : directory_(std::move(directory)), capacity_(capacity) {}

  /// `TATU_CACHE_DIR`, or else `tatu` in the user's cache directory.
  static std::filesystem::path default_directory();

  [[nodiscard]] std::optional<std::string> find(std::string_view key) const;
  void store(std::string_view key, std::string_view binary) const;

 private:
  [[nodiscard]] std::filesystem::path path_of(std::string_view key) const;
  void evict_oldest() const;

  std::filesystem::path directory_;
  std::uintmax_t capacity_;
};

}  // namespace tatu::detail
