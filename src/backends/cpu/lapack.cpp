// The host's factorisations, by LAPACKE.

#include "backend/lapack.hpp"

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "backend/registry.hpp"
#include "backends/cpu/blas_threads.hpp"
#include "backends/cpu/fortran.hpp"

#define TATU_LAPACK_AS(real, complex) \
  form_for<T>(LAPACKE_s##real, LAPACKE_d##real, LAPACKE_c##complex, LAPACKE_z##complex)
#define TATU_LAPACK(name) TATU_LAPACK_AS(name, name)

namespace tatu::detail::cpu {
namespace {

constexpr int by_columns = LAPACK_COL_MAJOR;

// A negative status is no numerical failure.
bool succeeded(lapack_int status) {
  if (status == LAPACK_WORK_MEMORY_ERROR) throw std::bad_alloc();
  if (status < 0) throw std::runtime_error("LAPACK refused its argument number " + std::to_string(-status));
  return status == 0;
}

// Threads meet at every few columns, which takes such a matrix longer than the work does.
bool is_quicker_alone(const Block& a) {
  return a.rows * a.cols <= (a.cols <= 128 ? uword{1} << 20 : uword{1} << 16);
}

template <class Call>
decltype(auto) with_library(const Block& largest, const Call& call) {
  const BlasThreads threads(largest,
                            is_quicker_alone(largest) ? BlasThreads::Use::single : BlasThreads::Use::shared);
  return with_field(largest.type, call);
}

char flag_of(Triangle triangle) { return triangle == Triangle::upper ? 'U' : 'L'; }
char job_for(const Block& vectors) { return vectors.is_empty() ? 'N' : 'V'; }

/// From the pool, since the first touch of fresh memory is slow.
template <class T>
class Workspace {
 public:
  // OpenBLAS 0.3.21's complex gemv reads up to a column past the end. Memory that stays untouched is free.
  explicit Workspace(uword count)
      : count_(count), buffer_(host_backend(), (is_cx<T> ? 2 : 1) * count * sizeof(T)) {}
  [[nodiscard]] T* data() const { return static_cast<T*>(buffer_.handle()); }
  [[nodiscard]] lapack_int size() const { return as_int(count_); }

 private:
  uword count_;
  Buffer buffer_;
};

// LAPACK reports a size as an element, and a float may have rounded it down.
template <class T>
Workspace<T> workspace_for(T reported) {
  return Workspace<T>(static_cast<uword>(static_cast<double>(std::real(reported)) * (1 + 0x1p-22)) + 1);
}

// `routine` takes a workspace and its size. These forms of LAPACKE's also let NaN through.
template <class T, class Routine>
bool with_workspace(const Routine& routine) {
  T size{};
  succeeded(routine(&size, -1));
  const Workspace<T> work = workspace_for(size);
  return succeeded(routine(work.data(), work.size()));
}

// The same, where a complex `routine` then takes a workspace of so many reals.
template <class T, class Routine>
bool with_workspaces(uword real_count, const Routine& routine) {
  if constexpr (is_cx<T>) {
    const Workspace<Pod<T>> reals(real_count);
    return with_workspace<T>([&](auto... work) { return routine(work..., reals.data()); });
  } else {
    return with_workspace<T>(routine);
  }
}

std::vector<uword> from_one_based(const std::vector<lapack_int>& indices) {
  std::vector<uword> result(indices.size());
  std::ranges::transform(indices, result.begin(),
                         [](lapack_int index) { return static_cast<uword>(index) - 1; });
  return result;
}

// Has `routine` write eigenvalues, which LAPACK gives for a real matrix as two arrays of parts.
template <class T, class Routine>
bool with_eigenvalues(std::complex<Pod<T>>* values, uword count, const Routine& routine) {
  if constexpr (is_cx<T>) {
    return routine(values);
  } else {
    std::vector<T> parts(2 * count);
    const bool has_converged = routine(parts.data(), parts.data() + count);
    for (uword k = 0; k < count; ++k) values[k] = {parts[k], parts[count + k]};
    return has_converged;
  }
}

// Of the eigenvalue alpha / beta, which is infinite if only beta is 0.
bool is_leading(Leading leading, cx_double alpha, cx_double beta) {
  if (leading == Leading::inside_circle) return std::abs(alpha) < std::abs(beta);
  if (leading == Leading::outside_circle) return std::abs(alpha) > std::abs(beta);
  const double real = beta == 0.0 ? 0 : (alpha / beta).real();
  return leading == Leading::left_half_plane ? real < 0 : real > 0;
}

// LAPACK passes its test nothing but the eigenvalue, so each choice needs a function of its own.
template <class T, Leading leading>
auto test_of_eigenvalues() {
  if constexpr (is_cx<T>) {
    return +[](const T* alpha, const T* beta) -> lapack_logical {
      return is_leading(leading, *alpha, *beta);
    };
  } else {
    return +[](const T* real, const T* imag, const T* beta) -> lapack_logical {
      return is_leading(leading, {*real, *imag}, *beta);
    };
  }
}

class Lapacke final : public HostLapack {
 public:
  void cholesky(const Block& a) override { cholesky(a, Triangle::lower); }

  void cholesky(const Block& a, Triangle triangle) override {
    with_library(a, [&]<class T>(T) {
      if (!succeeded(TATU_LAPACK(potrf_work)(by_columns, flag_of(triangle), as_int(a.rows), TATU_MEMORY(a))))
        *a.pointer<T>() = std::numeric_limits<Pod<T>>::quiet_NaN();
    });
  }

  Pivots lu(const Block& a) override {
    std::vector<lapack_int> swaps(std::min(a.rows, a.cols));
    const bool is_regular = with_library(a, [&]<class T>(T) {
      return succeeded(
          TATU_LAPACK(getrf_work)(by_columns, as_int(a.rows), as_int(a.cols), TATU_MEMORY(a), swaps.data()));
    });
    return {from_one_based(swaps), !is_regular};
  }

  void qr(const Block& a, const Block& tau) override {
    with_library(a, [&]<class T>(T) {
      with_workspace<T>([&](auto... work) {
        return TATU_LAPACK(geqrf_work)(by_columns, as_int(a.rows), as_int(a.cols), TATU_MEMORY(a),
                                       tau.pointer<T>(), work...);
      });
    });
  }

  void apply_q(const Block& reflectors, const Block& tau, const Block& c, bool adjoint) override {
    with_library(c.cols > reflectors.cols ? c : reflectors, [&]<class T>(T) {
      with_workspace<T>([&](auto... work) {
        return TATU_LAPACK_AS(ormqr_work, unmqr_work)(
            by_columns, 'L', adjoint ? (is_cx<T> ? 'C' : 'T') : 'N', as_int(c.rows), as_int(c.cols),
            as_int(tau.rows), TATU_MEMORY(reflectors), tau.pointer<T>(), TATU_MEMORY(c), work...);
      });
    });
  }

  void form_q(const Block& q, const Block& tau) override {
    with_library(q, [&]<class T>(T) {
      with_workspace<T>([&](auto... work) {
        return TATU_LAPACK_AS(orgqr_work, ungqr_work)(by_columns, as_int(q.rows), as_int(q.cols),
                                                      as_int(tau.rows), TATU_MEMORY(q), tau.pointer<T>(),
                                                      work...);
      });
    });
  }

  void invert_triangle(const Block& a, Triangle triangle, bool has_unit_diagonal) override {
    with_library(a, [&]<class T>(T) {
      succeeded(TATU_LAPACK(trtri_work)(by_columns, flag_of(triangle), has_unit_diagonal ? 'U' : 'N',
                                        as_int(a.rows), TATU_MEMORY(a)));
      for (uword k = 0; has_unit_diagonal && k < a.rows; ++k) *a.from(k, k).pointer<T>() = 1;
    });
  }

  void invert_from_cholesky(const Block& a) override {
    with_library(a, [&]<class T>(T) {
      succeeded(TATU_LAPACK(potri_work)(by_columns, 'L', as_int(a.rows), TATU_MEMORY(a)));
    });
    mirror(a, true);
  }

  bool eig_sym(const Block& a, const Block& values, bool with_vectors) override {
    // Divide and conquer needs more workspace than LAPACK can count.
    const bool is_huge = 2 * (a.rows + 2) * (a.rows + 2) > INT_MAX - 1024;
    const char job = with_vectors ? 'V' : 'N';
    const int n = as_int(a.rows);
    return with_library(a, [&]<class T>(T) {
      auto* const w = values.pointer<Pod<T>>();
      if (is_huge) {
        return with_workspaces<T>(3 * a.rows, [&](auto... work) {
          return TATU_LAPACK_AS(syev_work, heev_work)(by_columns, job, 'U', n, TATU_MEMORY(a), w, work...);
        });
      }
      const Workspace<lapack_int> integers(3 + 5 * a.rows);
      const Workspace<Pod<T>> reals(is_cx<T> ? 1 + (5 + (with_vectors ? 2 * a.rows : 0)) * a.rows : 0);
      return with_workspace<T>([&](auto... work) {
        const auto routine = TATU_LAPACK_AS(syevd_work, heevd_work);
        if constexpr (is_cx<T>) {
          return routine(by_columns, job, 'U', n, TATU_MEMORY(a), w, work..., reals.data(), reals.size(),
                         integers.data(), integers.size());
        } else {
          return routine(by_columns, job, 'U', n, TATU_MEMORY(a), w, work..., integers.data(),
                         integers.size());
        }
      });
    });
  }

  bool svd(const Block& a, const Block& values, const Block& u, const Block& v_adjoint,
           bool is_careful) override {
    const bool is_huge = 5 * (a.cols + 2) * (a.cols + 2) > INT_MAX;  // As for `eig_sym`.
    const char job = u.is_empty() ? 'N' : 'S';
    const int m = as_int(a.rows);
    const int n = as_int(a.cols);
    return with_library(a, [&]<class T>(T) {
      auto* const s = values.pointer<Pod<T>>();
      if (is_careful || is_huge) {
        return with_workspaces<T>(5 * a.cols, [&](auto... work) {
          return TATU_LAPACK(gesvd_work)(by_columns, job, job, m, n, TATU_MEMORY(a), s, TATU_MEMORY(u),
                                         TATU_MEMORY(v_adjoint), work...);
        });
      }
      const Workspace<lapack_int> integers(8 * a.cols);
      const uword reals = (7 + (u.is_empty() ? 0 : 2 * a.rows + 5 * a.cols)) * a.cols;
      return with_workspaces<T>(reals, [&](auto... work) {
        return TATU_LAPACK(gesdd_work)(by_columns, job, m, n, TATU_MEMORY(a), s, TATU_MEMORY(u),
                                       TATU_MEMORY(v_adjoint), work..., integers.data());
      });
    });
  }

  bool eig_gen(const Block& a, const Block& values, const Block& left, const Block& right) override {
    return with_library(a, [&]<class T>(T) {
      return with_eigenvalues<T>(values.pointer<std::complex<Pod<T>>>(), a.rows, [&](auto... w) {
        return with_workspaces<T>(2 * a.rows, [&](auto... work) {
          return TATU_LAPACK(geev_work)(by_columns, job_for(left), job_for(right), as_int(a.rows),
                                        TATU_MEMORY(a), w..., TATU_MEMORY(left), TATU_MEMORY(right), work...);
        });
      });
    });
  }

  std::vector<uword> pivoted_cholesky(const Block& a, Triangle triangle) override {
    std::vector<lapack_int> order(a.rows);
    lapack_int rank = 0;
    const bool is_full = with_library(a, [&]<class T>(T) {
      return succeeded(TATU_LAPACK(pstrf)(by_columns, flag_of(triangle), as_int(a.rows), TATU_MEMORY(a),
                                          order.data(), &rank, -1));
    });
    return is_full ? from_one_based(order) : std::vector<uword>();
  }

  std::vector<uword> pivoted_qr(const Block& a, const Block& tau) override {
    std::vector<lapack_int> order(a.cols);
    with_library(a, [&]<class T>(T) {
      with_workspaces<T>(2 * a.cols, [&](auto... work) {
        return TATU_LAPACK(geqp3_work)(by_columns, as_int(a.rows), as_int(a.cols), TATU_MEMORY(a),
                                       order.data(), tau.pointer<T>(), work...);
      });
    });
    return from_one_based(order);
  }

  Pivots band_lu(const Block& a, Band band) override {
    std::vector<lapack_int> swaps(a.cols);
    const bool is_regular = with_library(a, [&]<class T>(T) {
      return succeeded(TATU_LAPACK(gbtrf_work)(by_columns, as_int(a.cols), as_int(a.cols), as_int(band.below),
                                               as_int(band.above), TATU_MEMORY(a), swaps.data()));
    });
    return {from_one_based(swaps), !is_regular};
  }

  void band_solve(const Block& factors, Band band, std::span<const uword> swaps, const Block& b,
                  bool adjoint) override {
    std::vector<lapack_int> one_based(swaps.size());
    std::ranges::transform(swaps, one_based.begin(), [](uword row) { return as_int(row + 1); });
    with_library(b, [&]<class T>(T) {
      succeeded(TATU_LAPACK(gbtrs_work)(by_columns, adjoint ? 'C' : 'N', as_int(b.rows), as_int(band.below),
                                        as_int(band.above), as_int(b.cols), TATU_MEMORY(factors),
                                        one_based.data(), TATU_MEMORY(b)));
    });
  }

  void hessenberg(const Block& a, const Block& tau) override {
    with_library(a, [&]<class T>(T) {
      with_workspace<T>([&](auto... work) {
        return TATU_LAPACK(gehrd_work)(by_columns, as_int(a.rows), 1, as_int(a.rows), TATU_MEMORY(a),
                                       tau.pointer<T>(), work...);
      });
    });
  }

  bool schur(const Block& a, const Block& vectors) override {
    return with_library(a, [&]<class T>(T) {
      std::vector<std::complex<Pod<T>>> values(a.rows);
      lapack_int selected = 0;
      return with_eigenvalues<T>(values.data(), a.rows, [&](auto... w) {
        return with_workspaces<T>(a.rows, [&](auto... work) {
          return TATU_LAPACK(gees_work)(by_columns, job_for(vectors), 'N', nullptr, as_int(a.rows),
                                        TATU_MEMORY(a), &selected, w..., TATU_MEMORY(vectors), work...,
                                        nullptr);
        });
      });
    });
  }

  bool qz(const Block& a, const Block& b, const Block& q, const Block& z, Leading leading) override {
    return with_library(a, [&]<class T>(T) {
      using enum Leading;
      const std::array tests = {test_of_eigenvalues<T, any>(), test_of_eigenvalues<T, left_half_plane>(),
                                test_of_eigenvalues<T, right_half_plane>(),
                                test_of_eigenvalues<T, inside_circle>(),
                                test_of_eigenvalues<T, outside_circle>()};
      std::vector<std::complex<Pod<T>>> values(a.rows);
      std::vector<T> divisors(a.rows);
      std::vector<lapack_logical> flags(a.rows);
      lapack_int selected = 0;
      return with_eigenvalues<T>(values.data(), a.rows, [&](auto... w) {
        return with_workspaces<T>(8 * a.rows, [&](auto... work) {
          return TATU_LAPACK(gges_work)(by_columns, 'V', 'V', leading == any ? 'N' : 'S',
                                        tests[static_cast<std::size_t>(leading)], as_int(a.rows),
                                        TATU_MEMORY(a), TATU_MEMORY(b), &selected, w..., divisors.data(),
                                        TATU_MEMORY(q), TATU_MEMORY(z), work..., flags.data());
        });
      });
    });
  }

  std::vector<uword> balance(const Block& a, const Block& scales, bool permutes, bool does_scale) override {
    std::vector<uword> order(a.rows);
    std::iota(order.begin(), order.end(), 0);
    with_library(a, [&]<class T>(T) {
      auto* const factors = scales.pointer<Pod<T>>();
      lapack_int first = 0;
      lapack_int last = 0;
      succeeded(TATU_LAPACK(gebal)(by_columns, does_scale ? (permutes ? 'B' : 'S') : 'P', as_int(a.rows),
                                   TATU_MEMORY(a), &first, &last, factors));
      // Outside that range a factor is the row that its own changed places with. Those at the end came first.
      const auto note_swap = [&](uword row) {
        std::swap(order[row], order[static_cast<uword>(std::exchange(factors[row], Pod<T>(1))) - 1]);
      };
      for (uword row = a.rows; row > static_cast<uword>(last); --row) note_swap(row - 1);
      for (uword row = 0; row + 1 < static_cast<uword>(first); ++row) note_swap(row);
    });
    return order;
  }

  bool eig_pair(const Block& a, const Block& b, const Block& values, const Block& left,
                const Block& right) override {
    return with_library(a, [&]<class T>(T) {
      auto* const ratios = values.pointer<std::complex<Pod<T>>>();
      std::vector<T> divisors(a.rows);
      const bool has_converged = with_eigenvalues<T>(ratios, a.rows, [&](auto... w) {
        return with_workspaces<T>(8 * a.rows, [&](auto... work) {
          return TATU_LAPACK(ggev_work)(by_columns, job_for(left), job_for(right), as_int(a.rows),
                                        TATU_MEMORY(a), TATU_MEMORY(b), w..., divisors.data(),
                                        TATU_MEMORY(left), TATU_MEMORY(right), work...);
        });
      });
      for (uword k = 0; k < a.rows; ++k) {
        // A real eigenvalue stays real even if it is infinite, since that says how the vectors are stored.
        ratios[k] =
            !is_cx<T> && ratios[k].imag() == 0 ? ratios[k].real() / divisors[k] : ratios[k] / divisors[k];
      }
      return has_converged;
    });
  }

  bool sylvester(const Block& a, const Block& b, const Block& c) override {
    return with_library(a, [&]<class T>(T) {
      Pod<T> scale = 1;  // Less if the solution overflows.
      return succeeded(TATU_LAPACK(trsyl_work)(by_columns, 'N', 'N', 1, as_int(c.rows), as_int(c.cols),
                                               TATU_MEMORY(a), TATU_MEMORY(b), TATU_MEMORY(c), &scale)) &&
             scale == 1;
    });
  }
};

}  // namespace
}  // namespace tatu::detail::cpu

tatu::detail::Lapack* tatu::detail::tatu_open_lapack(Backend& /*backend*/) { return new cpu::Lapacke; }
