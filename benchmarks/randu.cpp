#include "suite.hpp"

int main(int argc, char** argv) { return benchmark::run(benchmark::Task::randu, argc, argv); }
