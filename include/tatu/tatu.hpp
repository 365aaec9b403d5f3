#pragma once

#include "tatu/device.hpp"
#include "tatu/generators.hpp"
#include "tatu/mat.hpp"
#include "tatu/random.hpp"
#include "tatu/typedefs.hpp"
#include "tatu/vectors.hpp"
