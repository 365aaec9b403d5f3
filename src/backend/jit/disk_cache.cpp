// An entry is a checksum, the whole key and the binary. Its name is a hash of the key.

#include "backend/jit/disk_cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <tuple>
#include <vector>

#include "core/environment.hpp"

namespace tatu::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".tatu-kernel";

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

std::string hash_of(std::string_view text) { return std::to_string(std::hash<std::string_view>()(text)); }

// A binary is code, so only one that nobody else could have written may run.
std::optional<std::string> read_private(const fs::path& path) {
  const File file(std::fopen(path.c_str(), "rbe"));
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0) return std::nullopt;
  if (!S_ISREG(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
    return std::nullopt;
  }
  std::string content(static_cast<std::size_t>(status.st_size), '\0');
  content.resize(std::fread(content.data(), 1, content.size(), file.get()));
  futimens(fileno(file.get()), nullptr);  // Eviction goes by last use.
  return content;
}

}  // namespace

fs::path DiskCache::default_directory() {
  if (const auto chosen = environment("TATU_CACHE_DIR"); !chosen.empty()) return chosen;
  if (const auto cache = environment("XDG_CACHE_HOME"); !cache.empty()) return fs::path(cache) / "tatu";
  if (const auto home = environment("HOME"); !home.empty()) return fs::path(home) / ".cache" / "tatu";
  return {};
}

std::optional<std::string> DiskCache::find(std::string_view key) const {
  if (directory_.empty()) return std::nullopt;
  const auto content = read_private(path_of(key));
  if (!content) return std::nullopt;
  const std::size_t line_end = content->find('\n');
  const std::string_view body = std::string_view(*content).substr(line_end + 1);
  if (content->substr(0, line_end) != hash_of(body) || !body.starts_with(std::string(key) + '\0')) {
    return std::nullopt;
  }
  return std::string(body.substr(key.size() + 1));
}

void DiskCache::store(std::string_view key, std::string_view binary) const {
  if (directory_.empty()) return;
  std::error_code error;
  if (fs::create_directories(directory_, error)) fs::permissions(directory_, fs::perms::owner_all, error);

  // Written aside and renamed, so that other processes see all of it or none.
  std::string temporary = directory_ / ("new-XXXXXX" + std::string(extension));
  const int descriptor = mkostemps(temporary.data(), extension.size(), O_CLOEXEC);
  if (descriptor < 0) return;
  const std::string body = std::string(key) + '\0' + std::string(binary);
  const std::string content = hash_of(body) + '\n' + body;
  const bool written = write(descriptor, content.data(), content.size()) == std::ssize(content);
  if (close(descriptor) == 0 && written) fs::rename(temporary, path_of(key), error);
  fs::remove(temporary, error);
  evict_oldest();
}

fs::path DiskCache::path_of(std::string_view key) const {
  return directory_ / (hash_of(key) + std::string(extension));
}

void DiskCache::evict_oldest() const {
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
  std::uintmax_t total = 0;
  std::error_code error;
  for (fs::directory_iterator entry(directory_, error), end; !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() != extension) continue;
    std::error_code gone;
    const std::uintmax_t size = entry->file_size(gone);
    if (gone) continue;
    entries.emplace_back(entry->last_write_time(gone), size, entry->path());
    total += size;
  }
  std::ranges::sort(entries);
  for (const auto& [time, size, path] : entries) {
    if (total <= capacity_) break;
    fs::remove(path, error);
    total -= size;
  }
}

}  // namespace tatu::detail
