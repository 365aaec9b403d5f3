// The CPU backend beside Armadillo, on memory that has been touched. Armadillo has one thread. So has tatu
// for random fills, and for expressions it has OMP_NUM_THREADS.

#include <omp.h>

#include <armadillo>
#include <cmath>
#include <cstdio>

#include "statements.hpp"
#include "task.hpp"
#include "timing.hpp"

namespace {

using namespace benchmark;

constexpr std::size_t trials = 7;

template <class T>
void perform(Task task, arma::Mat<T>& matrix) {
  if (task == Task::randu) matrix.randu();
  if (task == Task::randn) matrix.randn();
  // There is no member for this, and the free function would be charged for fresh memory.
  if (task == Task::randi)
    arma::arma_rng::randi<T>::fill(matrix.memptr(), matrix.n_elem, lowest_integer, highest_integer);
}

double geometric_mean(const std::vector<double>& ratios) {
  return std::exp(arma::mean(arma::log(arma::vec(ratios))));
}

// The seconds for one fill. Small ones are repeated, so that the clock does not count.
template <class Matrix>
double seconds_for(Task task, std::size_t side) {
  Matrix matrix(side, side);
  const std::size_t repeats = 1 + 100000 / matrix.n_elem;
  const auto work = [&] {
    for (std::size_t i = 0; i < repeats; ++i) perform(task, matrix);
  };
  return median(time_trials(trials, work)) / static_cast<double>(repeats);
}

void compare_matrices(std::size_t side) {
  std::printf("\n%zux%zu      %14s %14s %9s\n", side, side, "Armadillo (us)", "tatu (us)", "speed-up");
  std::vector<double> ratios;
  for (const Task task : all_tasks) {
    for_default_types([&]<class T>(const char* type, T) {
      const double theirs = seconds_for<arma::Mat<T>>(task, side);
      const double ours = seconds_for<tatu::Mat<T>>(task, side);
      ratios.push_back(theirs / ours);
      std::printf("%s %-8s %14.2f %14.2f %9.1f\n", name_of(task), type, theirs * 1e6, ours * 1e6,
                  ratios.back());
    });
  }
  std::printf("geometric mean %.1f\n", geometric_mean(ratios));
}

template <class Matrix>
std::vector<std::pair<const char*, double>> time_statements(std::size_t rows, std::size_t cols) {
  std::vector<std::pair<const char*, double>> times;
  const std::size_t repeats = 1 + 1000000 / (rows * cols);
  for_each_statement<Matrix>(rows, cols, [&](const char* name, double, const auto& statement) {
    const auto work = [&] {
      for (std::size_t i = 0; i < repeats; ++i) {
        statement();
        asm volatile("" ::: "memory");  // Or the compiler would do it only once.
      }
    };
    times.emplace_back(name, median(time_trials(trials, work)) / static_cast<double>(repeats));
  });
  return times;
}

void compare_statements() {
  std::vector<double> ratios;
  for (const auto& [rows, cols] : {std::pair{4U, 4U},
                                   {317U, 317U},
                                   {1000U, 1000U},
                                   {5000U, 5000U},
                                   {3U, 8'000'000U},
                                   {8'000'000U, 3U}}) {
    std::printf("\n%ux%u floats\n", rows, cols);
    const auto theirs = time_statements<arma::fmat>(rows, cols);
    const auto ours = time_statements<tatu::fmat>(rows, cols);
    for (std::size_t i = 0; i < ours.size(); ++i) {
      const double ratio = theirs[i].second / ours[i].second;
      if (rows * cols >= 100000) ratios.push_back(ratio);
      std::printf("%-20s %14.3f %14.3f %9.2f\n", ours[i].first, theirs[i].second * 1e6, ours[i].second * 1e6,
                  ratio);
    }
  }
  std::printf("geometric mean from 10^5 elements %.2f\n", geometric_mean(ratios));
}

template <class Theirs, class Ours>
void compare_scalars(const char* name, const Theirs& theirs, const Ours& ours) {
  const auto nanoseconds = [](const auto& draw) {
    constexpr int calls = 1000000;
    [[maybe_unused]] volatile double sink = 0;
    const auto work = [&] {
      for (int i = 0; i < calls; ++i) sink = static_cast<double>(draw());
    };
    return median(time_trials(trials, work)) / calls * 1e9;
  };
  std::printf("scalar %s: Armadillo %.1f ns, tatu %.1f ns\n", name, nanoseconds(theirs), nanoseconds(ours));
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view subject = argc == 2 ? argv[1] : "";
  if (subject != "random" && subject != "expressions")
    throw std::invalid_argument("usage: versus_armadillo random|expressions");
  if (subject == "random") omp_set_num_threads(1);
  tatu::set_backend("cpu");
  std::printf("%s, Armadillo %s\n", tatu::current_device().model.c_str(),
              arma::arma_version::as_string().c_str());
  if (subject == "expressions") {
    compare_statements();
    return 0;
  }
  compare_scalars(
      "randu", [] { return arma::randu(); }, [] { return tatu::randu(); });
  compare_scalars(
      "randn", [] { return arma::randn(); }, [] { return tatu::randn(); });
  for (const std::size_t side : {10U, 301U, 5000U}) compare_matrices(side);
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
