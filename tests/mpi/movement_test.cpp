#include <filesystem>

#include "backend/trace.hpp"
#include "mpi/ranks.hpp"

namespace {
tatu::test::Traffic traffic;

tatu::uword bytes_in(int count, MPI_Datatype type) {
  int each = 0;
  MPI_Type_size(type, &each);
  return static_cast<tatu::uword>(count) * static_cast<tatu::uword>(each);
}
}  // namespace

// MPI's profiling interface lets these see the library's calls.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int MPI_Iallreduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm ranks,
                   MPI_Request* request) {
  ++traffic.agreements;
  return PMPI_Iallreduce(in, out, count, type, op, ranks, request);
}

int MPI_Allreduce(const void* in, void* out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm ranks) {
  traffic.summed_bytes += bytes_in(count, type);
  return PMPI_Allreduce(in, out, count, type, op, ranks);
}

int MPI_Allgatherv(const void* in, int count, MPI_Datatype type, void* out, const int* counts,
                   const int* places, MPI_Datatype out_type, MPI_Comm ranks) {
  traffic.gathered_bytes += bytes_in(count, type);
  return PMPI_Allgatherv(in, count, type, out, counts, places, out_type, ranks);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace tatu::test {

Traffic traffic_of(const std::function<void()>& work) {
  traffic = {};
  work();
  return traffic;
}

namespace {

template <class T>
void check_round_trip(const Mat<T>& A, const mpi::Partition& partition) {
  CAPTURE(size(A), partition.dim, partition.bounds);
  const int last = world().size() - 1;
  const mpi::Mat<T> X = mpi::scatter(is_last_rank() ? A : Mat<T>(), last, partition);
  CHECK(have_same_bits(X.local(), mpi::Mat<T>(mpi::split(A, partition)).local()));
  CHECK(have_same_bits(mpi::gather(X), A));
  CHECK(have_same_bits(mpi::gather(X, 0), world().rank() == 0 ? A : Mat<T>()));
}

template <class T>
void check_broadcast(const Mat<T>& A) {
  Mat<T> copy = is_last_rank() ? A : Mat<T>(2, 2);
  mpi::broadcast(copy, world().size() - 1);
  CHECK(have_same_bits(copy, A));
}

TEST_CASE("scatter, gather and broadcast move every element") {
  world();
  const Seeded seeded(6);
  for (const SizeMat shape : {size(0, 0), size(0, 2), size(1, 1), size(2, 5), size(23, 7)}) {
    const cx_mat Z(shape, fill::randn);
    const uchar_mat bytes = randi<uchar_mat>(shape, distr_param(0, 255));
    for (const mpi::Partition& partition : partitions_of(shape)) {
      check_round_trip(Z, partition);
      check_round_trip(bytes, partition);
    }
    check_broadcast(Z);
  }
}

TEST_CASE("what is too large for one call of MPI goes in several", "[staging]") {
  world();
  const Seeded seeded(7);
  const fmat A(1500001, 3, fill::randu);
  check_round_trip(A, mpi::by_rows());
  check_broadcast(A);
  CHECK(are_close<float>(sum(mpi::split(A, mpi::by_cols()), 1), sum(A, 1)));
  const fmat wide(2, 4200000, fill::randu);
  CHECK(are_close<float>(sum(mpi::split(wide)), sum(wide)));
}

TEST_CASE("a block and its results stay on the rank's device", "[staging]") {
  world();
  const Seeded seeded(8);
  const fmat A(40, 3, fill::randu);
  const mpi::fmat X = mpi::scatter(A.to("cpu"));
  const fmat gram = X.t() * X;
  const frowvec largest = max(X);
  CHECK((X.local().device() == current_device() && gram.device() == current_device() &&
         largest.device() == current_device()));
  CHECK(are_close<float>(gram, A.t() * A));
  CHECK(have_same_bits<float>(largest, max(A)));
  CHECK(are_close(as_matrix(accu(X)), as_matrix(accu(A))));
}

TEST_CASE("ranks take the devices of their machine in turn", "[staging]") {
  world();
  std::vector<Device> peers = devices();
  const Device own = current_device();
  std::erase_if(peers, [&](const Device& device) {
    return device.backend != own.backend || device.is_gpu != own.is_gpu;
  });
  CHECK(own == peers[static_cast<std::size_t>(world().rank()) % peers.size()]);
}

TEST_CASE("the ranks' own blocks join into a matrix") {
  // Rank r has r rows of r.
  const auto block_of = [](int rank) {
    return rank == 0 ? mat() : mat(static_cast<uword>(rank), 2, fill::value(rank));
  };
  mat expected;
  for (int rank = 0; rank < world().size(); ++rank) expected = join_cols(expected, block_of(rank));
  const mpi::mat X = mpi::join_blocks(block_of(world().rank()));
  CHECK(have_same_bits(mpi::gather(X), expected));
  CHECK(have_same_bits<double>(mpi::gather(mpi::join_blocks(block_of(world().rank()).t(), mpi::by_cols())),
                               expected.t()));
  const mpi::mat ones(X.n_rows, X.n_cols, fill::ones, X.partition());
  CHECK(accu(X + ones) == accu(expected + 1));
}

TEST_CASE("a matrix can be copied, moved and read back as Armadillo's can") {
  world();
  mpi::rowvec a = regspace<rowvec>(1, 5);
  mpi::rowvec b = a;
  b += 1;
  mpi::rowvec c = std::move(a);
  CHECK((a.n_elem == 0 && size(a) == size(1, 0) && accu(a) == 0));  // NOLINT(bugprone-use-after-move)
  a = std::move(b);
  CHECK((sum(a) == 20 && sum(c) == 15 && c.partition().dim == 1));
  rowvec ordinary;
  ordinary = a - c;
  CHECK(have_same_bits<double>(ordinary, ones<rowvec>(5)));
  CHECK(accu(mpi::fvec(7, fill::ones)) + accu(mpi::fvec(7).fill(2)) == 21);
  static_assert(!std::is_convertible_v<mpi::mat, mat>, "a stored matrix is gathered only on request");
}

TEST_CASE("groups of ranks work apart") {
  MPI_Comm half = MPI_COMM_NULL;
  const int parity = world().rank() % 2;
  MPI_Comm_split(MPI_COMM_WORLD, parity, 0, &half);
  const mpi::Communicator group(half);
  MPI_Comm_free(&half);
  const uword length = 5 + static_cast<uword>(parity);
  const mpi::mat X(3, length, fill::ones, mpi::by_cols(group));
  const mpi::vec sums = sum(X, 1);
  CHECK(accu(sums) == 3 * static_cast<double>(length));
  CHECK(throws<std::logic_error>("two communicators",
                                 [&] { return accu(X + mpi::mat(3, length, mpi::by_cols())); }));
}

TEST_CASE("operations send the bytes that the manual gives") {
  world();
  const uword k = 5;
  const uword row = k * sizeof(double);
  const mpi::mat X(100, k, fill::randn);
  const mpi::vec y(100, fill::randn);
  const mat W(k, 2, fill::randn);
  mpi::mat Y;
  mat result;
  CHECK(traffic_of([&] { Y = exp(X * W).each_col() % sum(X, 1) + 1; }).agreements == 0);
  const Traffic of_mean = traffic_of([&] { return mean(exp(mpi::split(randn<vec>(1000)))); });
  CHECK((of_mean.agreements == 2 && of_mean.summed_bytes == sizeof(double)));
  CHECK(traffic_of([&] { result = mean(X); }).summed_bytes == row);
  CHECK(traffic_of([&] { result = max(X); }).gathered_bytes == row);
  const Traffic of_var = traffic_of([&] { result = var(X); });
  CHECK((of_var.summed_bytes == 2 * row && of_var.gathered_bytes == (world().rank() == 0 ? row : 0)));
  CHECK(traffic_of([&] { result = X.t() * y; }).summed_bytes == row);
  CHECK(traffic_of([&] { result = cov(X); }).summed_bytes == row + k * row + (world().size() < 3 ? 0 : 8));
}

TEST_CASE("a CUDA-aware MPI moves elements without a copy on the host", "[.direct]") {
  world();
  const Seeded seeded(10);
  const fmat A(3000, 200, fill::randu);
  const auto copies = [] {
    return detail::trace::count(detail::trace::Event::download) +
           detail::trace::count(detail::trace::Event::upload);
  };
  const std::uint64_t before = copies();
  const mpi::fmat X = mpi::scatter(A);
  const fmat gathered = mpi::gather(X);
  const frowvec sums = sum(X);
  CHECK(copies() == before);
  CHECK(have_same_bits<float>(gathered, A));
  CHECK(are_close<float>(sums, sum(A)));
}

// It takes several GB, so it has a test of its own.
TEST_CASE("more than 2^31 elements move, and are counted", "[.large]") {
  world();
  const uword count = (uword{1} << 31) + 1001;
  const auto sample = [](const Col<u8>& a) {
    return std::pair(accu(conv_to<uvec>::from(a) % regspace<uvec>(1, 1, a.n_elem)), a.n_elem);
  };
  Col<u8> whole;
  if (Rng rng(9); world().rank() == 0) whole = randi<Col<u8>>(count, distr_param(0, 255), rng);
  const auto expected = sample(whole);
  std::vector<uword> bounds(static_cast<uword>(world().size()) + 1, 10);
  bounds.front() = 0;
  bounds.back() = count;
  mpi::Col<u8> x = mpi::scatter(whole, 0, {world(), 0, bounds});
  whole.reset();
  const std::string name = std::filesystem::temp_directory_path() / "tatu-mpi-large.npy";
  CHECK((x.save(name, npy_binary) && x.zeros().load(name)));
  CHECK(accu(x == x) == count);
  whole = mpi::gather(x, 0);
  CHECK(sample(whole) == expected);
  if (world().rank() == 0) std::filesystem::remove(name);
}

}  // namespace
}  // namespace tatu::test
