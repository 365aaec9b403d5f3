// Random expressions over random shapes, views and aliases, beside Armadillo computing them step by step.
// Only correctly rounded operations occur, so the results must be equal.

#include <algorithm>
#include <armadillo>
#include <random>

#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

using Expr = detail::Expr<double, detail::Form::matrix>;

struct Twin {
  template <class Ours>
  Twin(const Ours& recipe, arma::mat values, std::string words)
      : ours(recipe.expression()), theirs(std::move(values)), text(std::move(words)) {}

  Expr ours;
  arma::mat theirs;
  std::string text;
};

class Trial {
 public:
  explicit Trial(unsigned seed) : random_(seed), side_(seed % 4 == 0 ? 150 : 9) {
    for (std::size_t k = 0; k < 2; ++k) {
      theirs_[k].set_size(side_, side_);
      theirs_[k].imbue([&] {
        return pick(60) != 0 ? static_cast<double>(pick(17)) / 4 - 2
                             : std::array{HUGE_VAL, -HUGE_VAL, std::nan("")}[pick(3)];
      });
      ours_[k] = mat(theirs_[k].memptr(), side_, side_);
    }
  }

  void run() {
    const uword rows = pick(side_ + 1);
    const uword cols = pick(4) == 0 ? 1 : pick(side_ + 1);
    const Twin source = expression(rows, cols, 3);
    const uword row = pick(std::min(side_, side_ - rows + 1));
    const uword col = pick(std::min(side_, side_ - cols + 1));
    const uword how = pick(4);
    INFO(rows << 'x' << cols << " at " << row << ',' << col << " by " << how << ": " << source.text);
    auto our_view = ours_[0](row, col, size(rows, cols));
    auto their_view = theirs_[0](row, col, arma::size(rows, cols));
    if (how == 0) {
      ours_[0] = source.ours;
      theirs_[0] = source.theirs;
    } else if (how == 1) {
      our_view -= source.ours;
      their_view -= source.theirs;
    } else {
      our_view = source.ours;
      their_view = source.theirs;
    }
    REQUIRE(size(ours_[0]) == size(theirs_[0].n_rows, theirs_[0].n_cols));
    CHECK(std::ranges::equal(elements(ours_[0]), theirs_[0],
                             [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }));
  }

 private:
  uword pick(uword count) { return random_() % count; }

  Twin view(uword rows, uword cols) {
    const uword k = pick(2);
    const uword row = pick(std::min(side_, side_ - rows + 1));
    const uword col = pick(std::min(side_, side_ - cols + 1));
    return {ours_[k](row, col, size(rows, cols)), theirs_[k](row, col, arma::size(rows, cols)),
            k == 0 ? "A" : "B"};
  }

  Twin indexed(uword rows, uword cols) {
    std::vector<uword> indices(cols);
    for (uword& index : indices) index = pick(side_);
    return {ours_[0].head_rows(rows).cols(uvec(indices)),
            theirs_[0].head_rows(rows).eval().cols(arma::uvec(indices)), "A.cols(list)"};
  }

  Twin expression(uword rows, uword cols, int depth) {
    if (depth == 0) return pick(8) == 0 ? indexed(rows, cols) : view(rows, cols);
    const auto sub = [&](uword r, uword c) { return expression(r, c, depth - 1); };
#define UNARY(operand, formula)                                                  \
  {                                                                              \
    const Twin x = operand;                                                      \
    const auto apply = [&](const auto& a) { return formula; };                   \
    return {apply(x.ours), apply(x.theirs), "(" #formula " of " + x.text + ")"}; \
  }
#define BINARY(first, second, formula)                                                         \
  {                                                                                            \
    const Twin x = first;                                                                      \
    const Twin y = second;                                                                     \
    const auto apply = [&](const auto& a, const auto& b) { return arma::mat(formula); };       \
    return {[&](const Expr& a, const Expr& b) { return formula; }(x.ours, y.ours),             \
            apply(x.theirs, y.theirs), "(" #formula " of " + x.text + " and " + y.text + ")"}; \
  }
    const uword part = pick(rows + 1);
    switch (pick(14)) {
      case 0: BINARY(sub(rows, cols), sub(rows, cols), a + b)
      case 1: BINARY(sub(rows, cols), sub(rows, cols), a % b)
      case 2: BINARY(sub(rows, cols), sub(cols, rows), a / b.t())
      case 3: BINARY(sub(rows, cols), sub(rows, 1), a - repmat(b, 1, cols))
      case 4: BINARY(sub(rows, cols), sub(1, cols), a % repmat(b, rows, 1))
      case 5: BINARY(sub(part, cols), sub(rows - part, cols), reshape(join_cols(a, b), rows, cols))
      case 6: BINARY(sub(rows, cols), view(rows, 1 + pick(side_)), a + repmat(sum(b, 1), 1, cols))
      case 7: BINARY(sub(rows, cols), view(1 + pick(side_), cols), a - repmat(max(b, 0), rows, 1))
      case 8: UNARY(sub(cols, rows), a.t())
      case 9: UNARY(sub(cols, rows), reshape(a, rows, cols))
      case 10: UNARY(sub(rows, cols), flipud(a))
      case 11: UNARY(sub(pick(side_), pick(side_)), resize(a, rows, cols))
      case 12: UNARY(sub(rows, cols), 1.5 * a)
      default: return view(rows, cols);
    }
  }

  std::mt19937 random_;
  uword side_;
  std::array<mat, 2> ours_;
  std::array<arma::mat, 2> theirs_;
};

TEST_CASE("random statements give Armadillo's results", "[property]") {
  // Elsewhere each new statement costs a compilation.
  const unsigned trials = current_device().backend == "cpu" ? 3000 : (current_device().is_gpu ? 120 : 40);
  for (unsigned seed = 0; seed < trials; ++seed) {
    CAPTURE(seed);
    Trial(seed).run();
  }
}

}  // namespace
}  // namespace tatu::test
