#include "docs/example.hpp"

#include <algorithm>
#include <filesystem>
#include <regex>

namespace tatu::test {
namespace {

/// Numbers, words and marks. A NaN loses its sign.
std::vector<std::string> tokens_of(const std::string& text) {
  static const std::regex token(R"((?!-nan)(?:-?\d+(\.\d+)?(e[-+]?\d+)?|\w+|\S))");
  return {std::sregex_token_iterator(text.begin(), text.end(), token), {}};
}

/// A whole number allows only for rounding errors, and any other for half of its last digit.
bool rounds_to(const std::string& token, const std::string& stated) {
  static const std::regex number(R"(-?\d+(?:\.(\d+))?(?:e([-+]?\d+))?)");
  std::smatch parts;
  if (!std::regex_match(token, number) || !std::regex_match(stated, parts, number)) return token == stated;
  const double exponent = parts[2].matched ? std::stod(parts[2]) : 0;
  const double unit = std::pow(10, exponent - static_cast<double>(parts[1].length()));
  return std::abs(std::stod(token) - std::stod(stated)) <= (parts[1].matched ? unit / 2 : 1e-9);
}

/// While it lives, the standard streams go to `text` and files to `folder`.
class Sandbox {
 public:
  Sandbox(std::ostream& text, const std::filesystem::path& folder)
      : out_(std::cout.rdbuf(text.rdbuf())), errors_(std::cerr.rdbuf(text.rdbuf())) {
    std::filesystem::create_directories(folder);
    std::filesystem::current_path(folder);
  }
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() {
    std::error_code ignored;
    std::filesystem::current_path(home_, ignored);
    std::cout.rdbuf(out_);
    std::cerr.rdbuf(errors_);
  }

 private:
  std::filesystem::path home_ = std::filesystem::current_path();
  std::streambuf* out_;
  std::streambuf* errors_;
};

}  // namespace

bool reads_as(const std::string& text, const std::string& stated) {
  return std::ranges::equal(tokens_of(text), tokens_of(stated), rounds_to);
}

void run_example(void (*example)(), const char* output) {
  static const Device device = current_device();
  set_backend(device);
  rng::set_engine("philox");
  rng::set_seed(0);
  rng::set_state(Rng());
  std::ostringstream printed;
  {
    const Sandbox sandbox(printed, "example-files-" + device.backend);
    example();
  }
  INFO("it printed:\n" << printed.str());
  if (output != nullptr) CHECK(reads_as(printed.str(), output));
}

TEST_CASE("a stated result must be right to its last digit") {
  CHECK(reads_as("[ 0.333333 -nan; 2.0000000000001 1e-17]", "[0.333 nan; 2 0]"));
  CHECK_FALSE(reads_as("0.3336", "0.333"));
  CHECK_FALSE(reads_as("2.001", "2"));
  CHECK_FALSE(reads_as("1.3e-16", "1.2e-16"));
  CHECK_FALSE(reads_as("[1 2]", "[1; 2]"));
  CHECK_FALSE(reads_as("-inf", "inf"));
}

}  // namespace tatu::test
