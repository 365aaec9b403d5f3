// The slow way to read a row, which takes all that a table may hold and says what is wrong with the rest.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/failure.hpp"
#include "files/layout.hpp"

namespace tatu::detail::files {

/// A field that a message may have to name.
struct Sighting {
  Position position;
  std::string text;
};

/// What only the whole table can settle. Each is the first of its kind.
struct Sightings {
  std::optional<Sighting> point;
  std::optional<Sighting> comma;
  std::optional<Sighting> tiny;
  /// Marks that cannot separate thousands.
  bool has_sure_point = false;
  bool has_sure_comma = false;

  void add_later(const Sightings& later);
};

struct AnyRow {
  /// `step` is in bytes, from one element of the row to the next.
  void read(std::string_view row, uword line, std::byte* target, uword step, Sightings& seen) const;
  /// Fails or warns about what all the rows have shown.
  void settle(const Sightings& seen, std::vector<std::string>& warnings) const;

  const Layout& layout;
  ElementType type;
  bool is_lenient;
  uword width;
};

/// For two counts of fields that should be equal.
std::string advice_on_counts(uword one, uword other, char separator);

}  // namespace tatu::detail::files
