// The examples themselves. In a namespace, `main` is a function like any other.

namespace asian_option_example {
#include "../../../docs/examples/asian_option.cpp"
}
namespace conjugate_gradients_example {
#include "../../../docs/examples/conjugate_gradients.cpp"
}
namespace kmeans_example {
#include "../../../docs/examples/kmeans.cpp"
}
namespace logistic_regression_example {
#include "../../../docs/examples/logistic_regression.cpp"
}
namespace neural_network_example {
#include "../../../docs/examples/neural_network.cpp"
}
namespace randomised_svd_example {
#include "../../../docs/examples/randomised_svd.cpp"
}

// The rows are the program's argument. Each has a type of its own, and checks its own answer.
template <class T>
void time_programs(const Request& r) {
  std::string argument = std::to_string(r.rows);
  char* arguments[] = {argument.data(), argument.data(), nullptr};
  const auto time = [&](const char* name, int (*program)(int, char**)) {
    const auto run = [&] {
      arma_rng::set_seed(1);  // With about one seed in 400, k-means ends in a local minimum.
      if (program(2, arguments) != 0) throw std::runtime_error("the program's own check failed");
    };
    r.run(name, {}, run, [] { return Digest{}; });
  };
  time("asian_option", asian_option_example::main);
  time("conjugate_gradients", conjugate_gradients_example::main);
  time("kmeans", kmeans_example::main);
  time("logistic_regression", logistic_regression_example::main);
  time("neural_network", neural_network_example::main);
  time("randomised_svd", randomised_svd_example::main);
}
