#include "backend/jit/disk_cache.hpp"

#include <unistd.h>

#include <chrono>
#include <fstream>

#include "support/catch.hpp"

namespace tatu::test {
namespace {

namespace fs = std::filesystem;
using detail::DiskCache;

struct Scratch {
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { fs::remove_all(path); }

  [[nodiscard]] fs::path only_file() const { return fs::directory_iterator(path)->path(); }

  fs::path path = fs::temp_directory_path() / ("tatu-cache-test-" + std::to_string(getpid()));
};

TEST_CASE("the disk cache returns what was stored under the same key", "[disk-cache]") {
  const Scratch scratch;
  const std::string binary("a\0\nb", 4);
  DiskCache(scratch.path).store("key", binary);
  CHECK(DiskCache(scratch.path).find("key") == binary);
  CHECK_FALSE(DiskCache(scratch.path).find("ke"));
  CHECK(fs::status(scratch.path).permissions() == fs::perms::owner_all);
  CHECK(fs::status(scratch.only_file()).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("a damaged or foreign entry is a miss", "[disk-cache]") {
  const Scratch scratch;
  const DiskCache cache(scratch.path);
  cache.store("key", "binary");
  const fs::path file = scratch.only_file();
  SECTION("truncated") { fs::resize_file(file, fs::file_size(file) - 1); }
  SECTION("empty") { fs::resize_file(file, 0); }
  SECTION("changed") { std::fstream(file).seekp(-1, std::ios::end) << 'Y'; }
  SECTION("writable by others") { fs::permissions(file, fs::perms::others_write, fs::perm_options::add); }
  CHECK_FALSE(cache.find("key"));
  cache.store("key", "binary");
  CHECK(cache.find("key") == "binary");
}

TEST_CASE("a cache that cannot be written keeps nothing", "[disk-cache]") {
  for (const char* directory : {"/dev/null/cache", ""}) {
    DiskCache(directory).store("key", "binary");
    CHECK_FALSE(DiskCache(directory).find("key"));
  }
}

TEST_CASE("a full cache drops the entry unused for longest, and none of the user's files", "[disk-cache]") {
  const Scratch scratch;
  const DiskCache cache(scratch.path, 2500);
  const std::string binary(1000, 'x');
  cache.store("used", binary);
  cache.store("unused", binary);
  std::ofstream(scratch.path / "notes.txt") << binary;
  for (const auto& entry : fs::directory_iterator(scratch.path)) {
    fs::last_write_time(entry, entry.last_write_time() - std::chrono::hours(1));
  }
  CHECK(cache.find("used"));
  cache.store("new", binary);
  CHECK(cache.find("used"));
  CHECK(cache.find("new"));
  CHECK_FALSE(cache.find("unused"));
  CHECK(fs::exists(scratch.path / "notes.txt"));
}

}  // namespace
}  // namespace tatu::test
