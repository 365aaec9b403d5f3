#include "random/parameters.hpp"

#include <limits>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "expr/build.hpp"

namespace tatu::detail {
namespace {

using enum Generator::Kind;

/// The values that a parameter may have.
struct Domain {
  const char* name;
  double lowest;
  double highest;
};

struct Domains {
  Domain a;
  std::optional<Domain> b = {};
};

Domains domains_of(Generator::Kind kind, ElementType real) {
  const bool is_float = real == ElementType::f32;
  const double greatest = is_float ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  const auto finite = [&](const char* name) { return Domain{name, -greatest, greatest}; };
  // These leave half of such a number normal, and its reciprocal too.
  const auto positive = [&](const char* name) {
    return is_float ? Domain{name, 1e-37, 1e37} : Domain{name, 1e-307, 1e307};
  };
  switch (kind) {
    case randu: return {finite("a"), finite("b")};
    case randg: return {positive("the shape"), positive("the scale")};
    case rande: return {positive("the rate")};
    case rand_poisson: return {{"the mean", 0, 1e15}};
    case rand_bernoulli: return {{"the probability", 0, 1}};
    case chi2rnd: return {positive("the degrees of freedom")};
    default: return {finite("the mean"), positive("the standard deviation")};
  }
}

[[noreturn]] void reject_outside(Generator::Kind kind, const Domain& domain) {
  std::ostringstream reason;
  reason.imbue(std::locale::classic());
  reason << domain.name << " must be ";
  if (domain.lowest < 0) {
    reason << "finite, and at most " << domain.highest << " in magnitude";
  } else {
    reason << (domain.lowest > 0 ? "> 0: " : "") << "from " << domain.lowest << " to " << domain.highest;
  }
  reject_parameters(name_of(kind), reason.str());
}

Expression is_inside(const Expression& values, const Domain& domain) {
  return graph::map(Function::logical_and,
                    graph::map(Function::greater_equal, values, number(values.type(), domain.lowest)),
                    graph::map(Function::less_equal, values, number(values.type(), domain.highest)));
}

}  // namespace

std::string_view name_of(Generator::Kind kind) {
#define TATU_NAME(name, Default) #name,
  constexpr std::array names = {TATU_DRAWS(TATU_NAME) "chi2rnd"};
#undef TATU_NAME
  return names[static_cast<std::size_t>(kind) - static_cast<std::size_t>(randu)];
}

void reject_parameters(std::string_view function, const std::string& reason) {
  throw std::invalid_argument(std::string(function) + "(): incorrect distribution parameters; " + reason);
}

void require_parameter_count(Generator::Kind kind, int given) {
  const bool is_needed = kind == rand_poisson || kind == rand_bernoulli;
  if (is_needed || kind == rande) {
    if (given == 1 || (given == 0 && !is_needed)) return;
    reject_parameters(name_of(kind),
                      "give " + std::string(domains_of(kind, {}).a.name) + " alone, as distr_param(x)");
  }
  if (given == 1 && kind != randg && kind != chi2rnd) reject_parameters(name_of(kind), "give two, or none");
}

void require_valid(Generator::Kind kind, ElementType real, double a, double b) {
  const auto require_inside = [&](double value, const Domain& domain) {
    if (!(value >= domain.lowest && value <= domain.highest)) reject_outside(kind, domain);
  };
  const Domains domains = domains_of(kind, real);
  require_inside(a, domains.a);
  if (domains.b) require_inside(b, *domains.b);
}

void require_valid(Generator::Kind kind, const Expression& a, const Expression& b) {
  const Domains domains = domains_of(kind, a.type());
  if (!domains.b) {
    if (!all_of(is_inside(a, domains.a))) reject_outside(kind, domains.a);
    return;
  }
  // One pass settles the usual case.
  const Expression first = is_inside(spread_scalar(a, b.shape()), domains.a);
  const Expression second = is_inside(spread_scalar(b, a.shape()), *domains.b);
  Expression is_valid = graph::map(Function::logical_and, first, second);
  if (kind == randu) {
    // The bounds are finite if their difference is.
    is_valid =
        graph::map(Function::logical_and, graph::map(Function::less, a, b), is_inside(b - a, domains.a));
  }
  if (all_of(is_valid)) return;
  if (!all_of(first)) reject_outside(kind, domains.a);
  if (!all_of(second)) reject_outside(kind, *domains.b);
  reject_parameters(name_of(kind), "a must be less than b, and b - a finite");
}

}  // namespace tatu::detail
