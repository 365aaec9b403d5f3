// An Rng as text. Users keep these, so version 1 must stay readable.

#include <charconv>
#include <istream>
#include <ostream>
#include <stdexcept>

#include "core/text.hpp"
#include "random/engine.hpp"

namespace tatu {
namespace {

constexpr std::string_view tag = "tatu-rng:";
constexpr std::size_t longest_text = 256;

[[noreturn]] void reject(const std::string& reason) {
  throw std::invalid_argument("not a saved Rng: " + reason);
}

/// Reads the fields between colons, in order.
class Fields {
 public:
  explicit Fields(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] bool has(const std::string& name) const { return rest_.starts_with(name + '='); }

  std::string_view next() {
    const std::string_view field = rest_.substr(0, rest_.find(':'));
    rest_.remove_prefix(std::min(rest_.size(), field.size() + 1));
    return field;
  }
  std::string_view text(const std::string& name) {
    if (!has(name)) reject("the " + name + " is missing");
    return next().substr(name.size() + 1);
  }
  u64 number(const std::string& name) {
    const std::string_view digits = text(name);
    u64 value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error != std::errc() || end != digits.end()) reject("the " + name + " is no 64-bit whole number");
    return value;
  }

 private:
  std::string_view rest_;
};

}  // namespace

std::string Rng::to_string() const {
  std::string text = std::string(tag) + "1:" + std::string(engine()) + ":seed=" + std::to_string(seed()) +
                     ":stream=" + std::to_string(stream());
  if (substream_) text += ":substream=" + std::to_string(*substream_);
  text += ":position=" + std::to_string(position());
  if (cursor_.offset != 0) text += ":offset=" + std::to_string(cursor_.offset);
  if (cursor_.ordering != detail::Ordering::standard)
    text.append(":ordering=").append(detail::ordering_names[static_cast<std::size_t>(cursor_.ordering)]);
  return text + ';';
}

Rng Rng::from_string(std::string_view text) {
  if (text.starts_with(detail::byte_order_mark)) text.remove_prefix(detail::byte_order_mark.size());
  text = detail::trimmed(text);
  if (!text.starts_with(tag)) reject("it must start with \"" + std::string(tag) + '"');
  Fields fields(text.substr(tag.size(), text.size() - tag.size() - 1));
  if (const std::string version(fields.next()); version != "1" && !fields.empty())
    reject("this release reads version 1, not " + version);
  // A text that was cut short would otherwise give another position.
  if (!text.ends_with(';')) reject("it must end with \";\"");
  const std::string_view engine = fields.next();
  const u64 seed = fields.number("seed");
  Rng rng(engine, seed, fields.number("stream"));
  if (fields.has("substream")) rng = rng.substream(fields.number("substream"));
  rng.set_position(fields.number("position"));
  if (fields.has("offset")) rng.set_curand_offset(fields.number("offset"));
  if (fields.has("ordering")) rng.set_curand_ordering(fields.text("ordering"));
  if (text.ends_with(":;")) reject("its last field is empty");
  if (!fields.empty()) reject("\"" + std::string(fields.next()) + "\" is unknown");
  return rng;
}

std::ostream& operator<<(std::ostream& out, const Rng& rng) { return out << rng.to_string(); }

std::istream& operator>>(std::istream& in, Rng& rng) {
  std::string word;
  for (char next = 0; word.size() < longest_text && !word.ends_with(';');) {
    if (word.empty() || word == detail::byte_order_mark) in >> std::ws;
    if (!in.get(next)) break;
    word += next;
  }
  try {
    if (in) rng = Rng::from_string(word);
  } catch (const std::invalid_argument&) {
    in.setstate(std::ios::failbit);
  }
  return in;
}

}  // namespace tatu
