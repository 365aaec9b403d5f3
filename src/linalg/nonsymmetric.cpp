// Eigenproblems without symmetry, and the forms that lead to them.

#include "linalg/nonsymmetric.hpp"

#include "linalg/host_path.hpp"

namespace tatu::detail::linalg {
namespace {

/// The outputs of `eig_gen` and `eig_pair`, as LAPACK leaves them.
struct Eigensystem {
  Eigensystem(const Array& a, int sets)
      : values(*a.backend, complex_type(a.type), a.rows, 1),
        left(*a.backend, a.type, sets == 2 ? a.rows : 0, a.cols),
        right(*a.backend, a.type, sets >= 1 ? a.rows : 0, a.cols) {}

  [[nodiscard]] Results results(double scale) const {
    const Expression true_values = scaled(values.values(), 1 / scale);
    if (right.is_empty()) return {true_values};
    return left.is_empty() ? Results{true_values, unpacked(right)}
                           : Results{true_values, unpacked(left), unpacked(right)};
  }

  // The vectors of a real matrix's conjugate pair are its two columns, as real and imaginary part.
  [[nodiscard]] Expression unpacked(const Array& vectors) const {
    if (is_complex(vectors.type)) return vectors.values();
    const std::vector<cx_double> numbers = numbers_of(values.values());
    std::vector<uword> reals;
    std::vector<uword> imaginaries;
    while (reals.size() < numbers.size()) {
      const uword first = reals.size();
      const uword count = numbers[first].imag() != 0 && first + 1 < numbers.size() ? 2 : 1;
      reals.insert(reals.end(), count, first);
      imaginaries.insert(imaginaries.end(), count, first + count - 1);
    }
    const Array real_at = indices_on(*vectors.backend, reals);
    const Array imaginary_at = indices_on(*vectors.backend, imaginaries);
    // 1 for the first of a pair, -1 for the second, and 0 for a real vector.
    const Expression own = iota({vectors.cols, 1}, 0);
    const Expression signs =
        cast(imaginary_at.values() - own, vectors.type) - cast(own - real_at.values(), vectors.type);
    return graph::map(Function::complex, reordered(vectors.values(), 1, real_at),
                      scale_columns(reordered(vectors.values(), 1, imaginary_at), signs));
  }

  Array values;
  Array left;
  Array right;
};

// Copies of the two matrices of a generalised problem. Nothing if an element is not finite.
std::optional<std::pair<Array, Array>> pencil_of(const Expression& a, const Expression& b,
                                                 std::string_view who) {
  require_square(a, who);
  require(a.shape() == b.shape(), who, "given matrices must have the same size");
  const Array first(device_of({a, b}), a);
  const Array second(*first.backend, b);
  if (!is_finite(first.values()) || !is_finite(second.values())) return std::nullopt;
  return {{first, second}};
}

}  // namespace

Results eig_gen(const Expression& a, int sets, std::string_view balance) {
  is_option(balance, "nobalance", "balance", "eig_gen()");
  require_square(a, "eig_gen()");
  const Array work(device_of({a}), a);
  const std::optional<double> scale = scale_to_safety(work);
  if (!scale) return {};
  const Eigensystem system(work, sets);
  if (!work.is_empty() && !work.backend->lapack().eig_gen(work, system.values, system.left, system.right))
    return {};
  return system.results(*scale);
}

Results eig_pair(const Expression& a, const Expression& b, int sets) {
  const auto pencil = pencil_of(a, b, "eig_pair()");
  if (!pencil) return {};
  const auto& [first, second] = *pencil;
  const Eigensystem system(first, sets);
  if (!first.is_empty() &&
      !ask_host(
          "ggev",
          {reads(first), reads(second), writes(system.values), writes(system.left), writes(system.right)},
          [](HostLapack& host, HostBlocks on) { return host.eig_pair(on[0], on[1], on[2], on[3], on[4]); }))
    return {};
  if (!is_finite(system.values.values())) warn("eig_pair()", "given matrices appear ill-conditioned");
  return system.results(1);
}

Results hess(const Expression& a, bool with_vectors) {
  require_square(a, "hess()");
  const Array h(device_of({a}), a);
  if (!is_finite(h.values())) return {};
  const Array u = identity(*h.backend, h.type, with_vectors ? h.rows : 0, h.cols);
  if (h.rows > 2) {
    const Array tau(*h.backend, h.type, h.rows - 1, 1);
    run_on_host("gehrd", {changes(h), writes(tau)},
                [](HostLapack& host, HostBlocks on) { host.hessenberg(on[0], on[1]); });
    const Block below = h.from(1, 0).left(tau.rows);
    if (with_vectors) {
      assign(u.from(1, 1), values_of(below));
      h.backend->lapack().form_q(u.from(1, 1), tau);
    }
    keep_triangle(below, Triangle::upper);
  }
  return {h.values(), u.values()};
}

std::optional<Schur> schur_of(Backend& backend, const Expression& a, bool with_vectors) {
  const Schur schur{Array(backend, a),
                    Array(backend, a.type(), with_vectors ? a.shape().rows : 0, a.shape().cols)};
  if (!is_finite(schur.form.values())) return std::nullopt;
  const bool has_converged =
      schur.form.is_empty() ||
      ask_host("gees", {changes(schur.form), writes(schur.vectors)},
               [](HostLapack& host, HostBlocks on) { return host.schur(on[0], on[1]); });
  return has_converged ? std::optional(schur) : std::nullopt;
}

Results schur(const Expression& a, bool with_vectors) {
  require_square(a, "schur()");
  const auto schur = schur_of(device_of({a}), a, with_vectors);
  return schur ? Results{schur->form.values(), schur->vectors.values()} : Results();
}

Results qz(const Expression& a, const Expression& b, std::string_view first) {
  // The options' first letters, in the order of `Leading`.
  const std::size_t option =
      first.empty() ? std::string_view::npos : std::string_view("nlrio").find(first[0]);
  require(option != std::string_view::npos, "qz()",
          R"(the option must be "none", "lhp", "rhp", "iuc" or "ouc")");
  const auto pencil = pencil_of(a, b, "qz()");
  if (!pencil) return {};
  const auto& [aa, bb] = *pencil;
  const Array q(*aa.backend, aa.type, aa.rows, aa.cols);
  const Array z(*aa.backend, aa.type, aa.rows, aa.cols);
  if (!aa.is_empty() && !ask_host("gges", {changes(aa), changes(bb), writes(q), writes(z)},
                                  [&](HostLapack& host, HostBlocks on) {
                                    return host.qz(on[0], on[1], on[2], on[3], static_cast<Leading>(option));
                                  }))
    return {};
  return {aa.values(), bb.values(), adjoint(q.values()), z.values()};
}

Results balance(const Expression& a, std::string_view method) {
  const bool scales = !method.starts_with('p');
  const bool permutes = !method.starts_with('s');
  require(scales != permutes || method.starts_with('b'), "balance()",
          R"(the option must be "both", "scal" or "perm")");
  require_square(a, "balance()");
  const Array balanced(device_of({a}), a);
  if (!is_finite(balanced.values())) return {};
  const Array factors(*balanced.backend, part_type(a.type()), balanced.rows, 1);
  const auto order = balanced.is_empty() ? std::vector<uword>()
                                         : ask_host("gebal", {changes(balanced), writes(factors)},
                                                    [&](HostLapack& host, HostBlocks on) {
                                                      return host.balance(on[0], on[1], permutes, scales);
                                                    });
  return {balanced.values(), factors.values(), indices_on(*balanced.backend, order).values()};
}

// Bartels and Stewart's method.
Results sylvester(const Expression& a, const Expression& b, const Expression& c) {
  require_square(a, "sylvester()");
  require_square(b, "sylvester()");
  require(c.shape() == Shape{a.shape().rows, b.shape().cols}, "sylvester()", "matrices are not conformant");
  Backend& backend = device_of({a, b, c});
  if (c.shape().count() == 0) return {filled(a.type(), {})};
  const auto first = schur_of(backend, a);
  const auto second = first ? schur_of(backend, b) : std::nullopt;
  if (!first || !second) return {};
  const Expression& u = first->vectors.values();
  const Expression& v = second->vectors.values();
  const Array y(backend, scaled(graph::multiply(graph::multiply(adjoint(u), c), v), -1));
  if (!ask_host("trsyl", {reads(first->form), reads(second->form), changes(y)},
                [](HostLapack& host, HostBlocks on) { return host.sylvester(on[0], on[1], on[2]); }))
    return {};
  return {graph::multiply(graph::multiply(u, y.values()), adjoint(v))};
}

}  // namespace tatu::detail::linalg
