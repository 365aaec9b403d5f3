#pragma once

#include "task.hpp"

namespace benchmark {

/// The whole of a benchmark program. Returns its exit status.
int run(Task task, int argc, char** argv);

}  // namespace benchmark
