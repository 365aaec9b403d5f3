#include "linalg/spectra.hpp"

#include "linalg/factored.hpp"
#include "linalg/multiply.hpp"
#include "linalg/tall_qr.hpp"

namespace tatu::detail::linalg {
namespace {

struct ThinSvd {
  Array values;
  Array u;
  Array v_adjoint;
};

std::optional<ThinSvd> thin_svd(Backend& backend, const Expression& a, bool with_vectors, bool is_careful) {
  const auto [rows, cols, slices] = a.shape();
  const ThinSvd svd{Array(backend, part_type(a.type()), cols, 1),
                    Array(backend, a.type(), with_vectors ? rows : 0, cols),
                    Array(backend, a.type(), with_vectors ? cols : 0, cols)};
  if (backend.lapack().svd(Array(backend, a), svd.values, svd.u, svd.v_adjoint, is_careful)) return svd;
  return is_careful ? std::nullopt : thin_svd(backend, a, with_vectors, true);
}

}  // namespace

std::optional<Spectrum> hermitian_spectrum(Backend& backend, const Expression& a, bool with_vectors) {
  const Array work = triangle_of(backend, a, Triangle::upper);
  const Array values(backend, part_type(a.type()), work.rows, 1);
  const std::optional<double> scale = scale_to_safety(work);
  if (!scale) return std::nullopt;
  if (!work.is_empty() && !backend.lapack().eig_sym(work, values, with_vectors)) return std::nullopt;
  const Expression vectors = with_vectors ? work.values() : Expression();
  return {{scaled(values.values(), 1 / *scale), vectors, vectors}};
}

std::optional<Spectrum> singular_spectrum(Backend& backend, const Expression& a, Vectors left, Vectors right,
                                          bool is_careful) {
  const auto [rows, cols, slices] = a.shape();
  if (rows < cols) {
    auto spectrum = singular_spectrum(backend, adjoint(a), right, left, is_careful);
    if (spectrum) std::swap(spectrum->left, spectrum->right);
    return spectrum;
  }
  const ElementType type = a.type();
  const uword left_count = left == Vectors::full ? rows : cols;
  if (cols == 0) {
    return {{filled(part_type(type), {0, 1}),
             left == Vectors::none ? Expression() : identity(backend, type, rows, left_count).values(),
             right == Vectors::none ? Expression() : filled(type, {0, 0})}};
  }
  const std::optional<double> scale = safe_scale(a);
  if (!scale) return std::nullopt;

  // A tall matrix has the singular values and the right vectors of its R.
  const bool takes_qr =
      left_count > cols || (2 * rows >= 3 * cols && (is_careful || !backend.lapack().svd_suits_tall(type)));
  Expression core = scaled(a, *scale);
  std::optional<Householder> qr;
  const auto tall = takes_qr && left_count == cols ? try_tall_qr(backend, core) : std::nullopt;
  if (tall) {
    core = tall->r.values();
  } else if (takes_qr) {
    core = graph::triangle(qr.emplace(backend, core).top(), true, 0);
  }
  const auto svd = thin_svd(backend, core, left != Vectors::none || right != Vectors::none, is_careful);
  if (!svd) return std::nullopt;

  Spectrum spectrum{scaled(svd->values.values(), 1 / *scale), {}, {}};
  if (right != Vectors::none) spectrum.right = adjoint(svd->v_adjoint.values());
  if (left != Vectors::none) spectrum.left = svd->u.values();
  if (left != Vectors::none && tall) {
    const Array u(backend, type, rows, cols);
    multiply({u, {tall->q}, {svd->u}});
    spectrum.left = u.values();
  } else if (left != Vectors::none && qr) {
    const Array u = identity(backend, type, rows, left_count);
    assign(u.part(0, 0, cols, cols), svd->u.values());
    qr->apply_q(u, false);
    spectrum.left = u.values();
  }
  return spectrum;
}

Results eig_sym(const Expression& a, bool with_vectors, std::string_view method) {
  is_option(method, "dc", "std", "eig_sym()");
  require_square(a, "eig_sym()");
  Backend& backend = device_of({a});
  const Expression matrix = settled(backend, a);
  warn_unless_hermitian(matrix, "eig_sym()");
  const auto spectrum = hermitian_spectrum(backend, matrix, with_vectors);
  return spectrum ? Results{spectrum->values, spectrum->right} : Results();
}

Results svd(const Expression& a, Vectors left, Vectors right, std::string_view method) {
  const bool is_careful = is_option(method, "std", "dc", "svd()");
  Backend& backend = device_of({a});
  const auto spectrum = singular_spectrum(backend, settled(backend, a), left, right, is_careful);
  return spectrum ? Results{spectrum->values, spectrum->left, spectrum->right} : Results();
}

Results svd_econ(const Expression& a, std::string_view sides, std::string_view method) {
  require(sides.find_first_of("blr") == 0, "svd_econ()", R"(the mode must be "both", "left" or "right")");
  return svd(a, sides[0] == 'r' ? Vectors::none : Vectors::thin,
             sides[0] == 'l' ? Vectors::none : Vectors::thin, method);
}

}  // namespace tatu::detail::linalg
