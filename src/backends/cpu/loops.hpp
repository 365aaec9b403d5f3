// How a program's domain is walked, and shared among threads.
#pragma once

#include "backend/program.hpp"
#include "backends/cpu/steps.hpp"

namespace tatu::detail::cpu {

void run_map(const Program& program, const Steps& steps);

/// The division depends on the sizes alone, so a result does not depend on the number of threads.
void divide_reduction(Reduction& reduction);
void run_reduction(const Program& program, const Steps& steps);

}  // namespace tatu::detail::cpu
