#include <algorithm>
#include <future>
#include <latch>
#include <stdexcept>

#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

TEST_CASE("one process switches between all devices, and the stream goes on", "[registry]") {
  const auto draw_on_each = [](const auto& place) {
    const Seeded seeded(1);
    std::vector<std::vector<float>> drawn;
    for (const Device& device : devices()) {
      const OnBackend switched(place(device));
      const fmat A(30, 7, fill::randn);
      CHECK(A.device().name == place(device));
      drawn.push_back(elements(A));
    }
    return drawn;
  };
  CHECK(draw_on_each([](const Device& device) { return device.name; }) ==
        draw_on_each([](const Device&) { return "cpu"; }));
}

TEST_CASE("threads use all devices at once, two to each", "[registry]") {
  const auto work = [](u64 stream) {
    Rng rng(1, stream);
    fmat A = randu<fmat>(100, 30, rng);
    for (int step = 0; step < 20; ++step) A = 0.5F * A + randu<fmat>(100, 30, rng);
    return A;
  };
  const Device home = current_device();
  const std::vector<Device> all = devices();
  std::latch all_in_scope(2 * std::ssize(all));
  std::vector<std::future<fmat>> results;
  for (u64 thread = 0; thread < 2 * all.size(); ++thread) {
    results.push_back(std::async(std::launch::async, [&, thread] {
      const DeviceScope scope(all[thread / 2]);
      { const DeviceScope inner("cpu"); }
      all_in_scope.arrive_and_wait();
      return work(thread);
    }));
  }
  for (u64 thread = 0; thread < results.size(); ++thread) {
    const fmat result = results[thread].get();
    CHECK(result.device() == all[thread / 2]);
    CHECK(elements(result) == elements(work(thread)));
  }
  CHECK(throws<std::invalid_argument>("no device cpu:1", [] { const DeviceScope scope("cpu:1"); }));
  CHECK(current_device() == home);
}

TEST_CASE("a wrong backend name is refused", "[registry]") {
  for (const char* name : {"", "CPU", "cpu:", "cpu:-1", "cpu:0x", "gpu:0", "cuda:99999999999999999999"}) {
    CAPTURE(name);
    CHECK(throws<std::invalid_argument>("use cuda, opencl or cpu", [&] { set_backend(name); }));
  }
  CHECK(throws<std::invalid_argument>("no device cpu:1", [] { set_backend("cpu:1"); }));
  CHECK(current_device().name == "cpu");
}

TEST_CASE("a backend that cannot start says why, and nothing stands in for it", "[registry]") {
  for (const std::string name : {"cuda", "opencl"}) {
    if (std::ranges::count(devices(), name, &Device::backend) == 0) {
      CHECK(
          throws<std::runtime_error>("the " + name + " backend cannot start: ", [&] { set_backend(name); }));
    } else {
      CHECK(throws<std::invalid_argument>("no device", [&] { set_backend(name + ":999"); }));
    }
  }
  CHECK(current_device().name == "cpu");
}

}  // namespace
}  // namespace tatu::test
