#pragma once

#include <string_view>

#include "backend/backend.hpp"

namespace tatu::detail {

/// Starts the device on first use. Backends live until the process ends.
Backend& backend_named(std::string_view name);

/// Where new matrices go.
Backend& current_backend();

Backend& host_backend();

}  // namespace tatu::detail
