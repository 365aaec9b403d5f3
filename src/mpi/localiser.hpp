// Rewrites the graph of a whole matrix as that of one rank's block. So each function is written only once, in
// src/expr, and a block's kernels fuse as any others do.
#pragma once

#include <forward_list>
#include <unordered_map>

#include "mpi/part.hpp"

namespace tatu::detail::ranks {

class Localiser {
 public:
  /// It reads nothing and sends nothing, so what it finds or throws is the same on all ranks.
  static Localiser rehearsal() { return Localiser(true); }
  /// It must run inside `Group::together` if its rehearsal `communicates`.
  static Localiser performance() { return Localiser(false); }

  /// The graph must outlive the localiser.
  Part lower(const Expression& whole);

  /// Whether there were any stand-ins so far. An empty operand may have dropped out of the graph.
  [[nodiscard]] bool is_distributed() const { return is_distributed_; }
  /// Theirs, or else all ranks.
  [[nodiscard]] const mpi::Communicator& communicator() const { return communicator_; }
  [[nodiscard]] Group& group() const { return communicator_.group(); }
  [[nodiscard]] bool communicates() const { return communicates_; }
  [[nodiscard]] Signature signature(std::string_view who) const { return Signature(signature_).add(who); }

 private:
  explicit Localiser(bool is_rehearsal) : is_rehearsal_(is_rehearsal) {}

  Part lower_once(const Expression& whole);
  Part unwrapped(const Shard& shard);
  Part windowed(const Part& a, const Shape& shape, Window selection);
  Part reduced(const Node& node, const Part& a);
  Part multiplied(const Node& node, const Part& a, const Part& b);
  Part replicated(const Part& a);
  /// The value on every rank that `compute` makes by communicating.
  Part shared(ElementType type, const Shape& shape, const std::function<Expression()>& compute);

  bool is_rehearsal_;
  mpi::Communicator communicator_;
  bool is_distributed_ = false;
  bool communicates_ = false;
  Signature signature_;
  std::unordered_map<const Node*, Part> known_;
  std::forward_list<Expression> rewritten_;  // They stay, so that an address identifies a node.
};

}  // namespace tatu::detail::ranks
