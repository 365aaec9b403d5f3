// Statements that would read past the end of memory.

#include <sys/mman.h>

#include <algorithm>

#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

/// Ones, followed by more forbidden memory than any stride spans.
template <class T>
class OnesAtEdge {
 public:
  explicit OnesAtEdge(std::size_t count) {
    REQUIRE(mprotect(pages_, half, PROT_READ | PROT_WRITE) == 0);
    first_ = static_cast<T*>(pages_) + half / sizeof(T) - count;
    std::fill_n(first_, count, T{1});
  }
  OnesAtEdge(const OnesAtEdge&) = delete;
  OnesAtEdge& operator=(const OnesAtEdge&) = delete;
  ~OnesAtEdge() { munmap(pages_, 2 * half); }

  [[nodiscard]] T* data() const { return first_; }

 private:
  static constexpr std::size_t half = std::size_t{1} << 20;
  void* pages_ = mmap(nullptr, 2 * half, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  T* first_;
};

TEST_CASE("products and solvers read nothing past the end of borrowed memory", "[borrowed-edge]") {
  const auto check = []<class T>(T) {
    for (const uword n : {2U, 3U, 6U, 34U, 130U}) {
      CAPTURE(sizeof(T), n);
      const OnesAtEdge<T> square(n * n);
      const OnesAtEdge<T> column(n);
      const Mat<T> A(square.data(), n, n, false);
      Col<T> x(column.data(), n, false, true);
      const std::vector<T> sums(n, T(static_cast<float>(n)));
      CHECK(elements<T>(A * x) == sums);
      CHECK(elements<T>(A.t() * x) == sums);
      CHECK(elements<T>(A * A.row(n - 1).st()) == sums);
      CHECK(elements<T>(A.row(n - 1) * A.st()) == sums);
      x = solve(trimatu(A), x);
      CHECK(accu(x) == T{1});
    }
  };
  check(0.0);
  check(cx_float{});
  check(cx_double{});
}

TEST_CASE("indices may be overwritten by what they select", "[own-indices]") {
  constexpr uword far = uword{1} << 44;
  const uvec values(9, fill::value(far));
  uvec p(78, fill::ones);
  p.tail(77) = values.elem(p.tail(77));
  CHECK(accu(p) == 1 + 77 * far);
  umat P(70, 45, fill::ones);
  P = reshape(values.elem(vectorise(P)), 70, 45) + umat(45, 70, fill::ones).t();
  CHECK(accu(P) == P.n_elem * (far + 1));
}

}  // namespace
}  // namespace tatu::test
