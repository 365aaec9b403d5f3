// After each error the ranks must be in step again, which the next collective shows.

#include "mpi/ranks.hpp"

namespace tatu::test {
namespace {

std::string last_rank() { return "rank " + std::to_string(world().size() - 1); }
bool are_in_step() { return accu(mpi::vec(10, fill::ones)) == 10; }

TEST_CASE("the user's error on one rank is thrown on all") {
  const mpi::Communicator ranks = world();
  const auto fail_on_last = [] {
    if (is_last_rank()) throw std::invalid_argument("no such file");
  };
  CHECK(throws<mpi::Error>(last_rank() + ": no such file", [&] { ranks.together(fail_on_last); }));
  // The others are inside an operation by then.
  CHECK(throws<mpi::Error>(last_rank() + ": no such file", [&] {
    ranks.together([&] {
      fail_on_last();
      are_in_step();
    });
  }));
  CHECK(throws<mpi::Error>("rank 0: an exception of unknown type", [&] { ranks.together([] { throw 1; }); }));
  CHECK(are_in_step());
}

TEST_CASE("an error ends the same work on all ranks, even if some catch it further in") {
  const mpi::Communicator ranks = world();
  mpi::mat X;
  const auto careless_sum = [] { CHECK(throws<mpi::Error>("no input", are_in_step)); };
  for (const auto& inner : std::initializer_list<std::function<void()>>{
           careless_sum, [&] { CHECK(!X.load("absent")); }, [&] { ranks.together(careless_sum); }}) {
    CHECK(throws<mpi::Error>("rank 0: no input", [&] {
      ranks.together([&] {
        if (ranks.rank() == 0) throw std::runtime_error("no input");
        inner();
        careless_sum();
      });
    }));
    CHECK(are_in_step());
  }
  // One that all of them catch at the same place ends nothing more.
  ranks.together([&] {
    CHECK(!X.load("absent"));
    CHECK(are_in_step());
  });
}

TEST_CASE("a rank without memory fails the next collective on all", "[staging]") {
  const uword count = uword{1} << 55;
  mpi::fvec x(count, partitions_of(size(count, 1), {0}).back());
  const mpi::fvec y = 2 * x;
  mpi::fvec untouched(3, fill::ones);
  CHECK(throws<mpi::Error>(last_rank() + ": no room for", [&] { return accu(y); }));
  CHECK(throws<mpi::Error>(last_rank() + ": no room for", [&] { untouched = max(mpi::fmat(y)); }));
  CHECK(throws<std::bad_alloc>("", [&] { return y.local(); }) == is_last_rank());
  CHECK(accu(untouched) == 3);
  x = untouched;
  CHECK(accu(x) == 3);
}

TEST_CASE("a block of the wrong size fails every collective on all") {
  world();
  mpi::mat X(20, 2, fill::randn);
  if (is_last_rank()) X.local().shed_row(0);
  mpi::mat Q;
  mat R;
  for (const auto& work : std::initializer_list<std::function<void()>>{
           [&] { accu(X); }, [&] { mpi::gather(X); }, [&] { cov(X); }, [&] { qr_econ(Q, R, X); },
           [&] { solve(X, X); }, [&] { X.save("unwritten"); }}) {
    CHECK(throws<mpi::Error>(last_rank() + ": the block of a distributed matrix was changed", work));
  }
  CHECK(are_in_step());
}

TEST_CASE("ranks that disagree get an error") {
  if (world().size() == 1) return;
  const mpi::vec x(10, fill::randn);
  const uword more = is_last_rank() ? 1 : 0;
  for (const auto& work : std::initializer_list<std::function<void()>>{
           [&] { more == 1 ? accu(x) : max(x); }, [&] { more == 1 ? min(x) : max(x); },
           [&] { accu(mpi::vec(10 + more)); }, [&] { mpi::gather(x, static_cast<int>(more)); },
           [&] { mpi::scatter(vec(5), static_cast<int>(more)); }}) {
    CHECK(throws<mpi::Error>("different operations", work));
  }
  CHECK(throws<mpi::Error>("join_blocks()", [&] { return mpi::join_blocks(mat(2, 2 + more)); }));
  CHECK(are_in_step());
}

TEST_CASE("bad arguments are refused as in one process, with nothing sent") {
  world();
  mpi::mat X(8, 8, fill::ones);
  const mpi::mat Y(8, 8, mpi::by_cols());
  mat R;
  const Traffic traffic = traffic_of([&] {
    CHECK(throws<std::logic_error>("addition: incompatible matrix dimensions: 8x8 and 7x8",
                                   [&] { X += mpi::mat(7, 8); }));
    CHECK(throws<std::logic_error>("'dim'", [&] { X = sum(X, 2); }));
    CHECK(throws<std::logic_error>("column vector", [&] { return mpi::vec(X); }));
    CHECK(throws<std::out_of_range>("Mat::rows()", [&] { return X.rows(3, 8); }));
    CHECK(throws<std::logic_error>("would have to be divided by rows", [&] { X += Y; }));
    CHECK(throws<std::logic_error>("as in X.t() * Y", [&] { return X * X; }));
    CHECK(throws<std::logic_error>("must be divided by rows", [&] { qr_econ(X, R, Y); }));
    CHECK(throws<std::logic_error>("gather() it first", [] { return max(mpi::cx_vec(8)); }));
    CHECK(throws<std::logic_error>("bounds", [] { return mpi::vec(3, {world(), 0, {1, 3}}); }));
    CHECK(throws<std::out_of_range>("no rank 9", [&] { return mpi::gather(X, 9); }));
  });
  CHECK(traffic.agreements == 0);
  CHECK(accu(X) == 64);
}

TEST_CASE("a rank that leaves a communicator keeps no other waiting") {
  world();
  {
    const mpi::vec x(10, mpi::by_rows(mpi::Communicator(MPI_COMM_WORLD)));
    for (int attempt = 0; attempt < 2 && !is_last_rank(); ++attempt)
      CHECK(throws<mpi::Error>(last_rank() + " has left", [&] { return accu(x); }));
  }
  CHECK(are_in_step());
}

// It ends the world's communicator, so it runs by itself.
TEST_CASE("a rank that returns from main keeps no other waiting", "[.exit]") {
  CHECK(throws<std::logic_error>("init() first", are_in_step));
  world();
  CHECK(are_in_step());
  if (!is_last_rank()) CHECK(throws<mpi::Error>(last_rank() + " has left", are_in_step));
}

}  // namespace
}  // namespace tatu::test
