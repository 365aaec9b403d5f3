#include "backend/jit/disk_cache.hpp"

#include <unistd.h>

#include <chrono>
#include <fstream>

#include "backend/jit/jit_backend.hpp"
#include "backend/registry.hpp"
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
  if (geteuid() == 0) {
    SECTION("another user's") { REQUIRE(chown(file.c_str(), 1, 1) == 0); }
  }
  CHECK_FALSE(cache.find("key"));
  cache.store("key", "binary");
  CHECK(cache.find("key") == "binary");
}

TEST_CASE("a cache that cannot be written keeps nothing", "[disk-cache]") {
  // Permissions would not stop root. The second exists, but takes no files.
  for (const char* directory : {"/dev/null/cache", "/proc", ""}) {
    DiskCache(directory).store("key", "binary");
    CHECK_FALSE(DiskCache(directory).find("key"));
  }
}

TEST_CASE("a binary that the driver refuses is compiled again, and replaced", "[foreign-binary]") {
  auto& backend = static_cast<detail::JitBackend&>(detail::current_backend());
  detail::KernelSource source =
      detail::Routine("put", {}).source(backend.target().dialect, backend.block_threads());
  source.text +=
      "TATU_KERNEL put(TATU_GLOBAL tatu_size* word, tatu_size value) { if (!TATU_THREAD) *word = value; }";
  const std::string key = backend.target().fingerprint + '\n' + source.text;
  const DiskCache cache(DiskCache::default_directory());
  const std::string foreign(1000, 'x');
  cache.store(key, foreign);
  REQUIRE(cache.find(key) == foreign);

  const detail::Buffer word(backend, sizeof(detail::Bits));
  std::array buffers = {word.handle()};
  std::array<detail::Bits, 1> value = {42};
  const auto kernel = backend.build(source);
  backend.with_queue([&](void*) { kernel->launch(backend.block_threads(), buffers, value, 1); });
  detail::Bits found = 0;
  backend.download(&found, {word.handle()}, sizeof(found));
  CHECK(found == 42);
  CHECK((cache.find(key).value_or(foreign) != foreign));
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
