// The reducers, for every type. Part of steps.cpp.

/// A reducer that is one function, applied again and again.
template <class Functor, class T>
struct Repeated {
  using V = Vector<Working<Functor, T>>;
  using Limits = std::numeric_limits<T>;
  static constexpr int terms = 1;
  static constexpr bool has_carry = false;
  static constexpr auto greatest = Limits::has_infinity ? Limits::infinity() : Limits::max();
  static constexpr auto least = Limits::has_infinity ? -Limits::infinity() : Limits::min();
  static constexpr auto neutral = static_cast<Working<Functor, T>>(
      std::is_same_v<Functor, min_functor>   ? greatest
      : std::is_same_v<Functor, max_functor> ? least
                                             : std::is_same_v<Functor, multiply_functor>);

  // With the value first, min and max skip NaN.
  TATU_FN static V fold(V folded, V x, int /*term*/) { return Functor::of(x, folded, V{}); }
  TATU_FN static V merge(V a, V b) { return fold(a, b, 0); }
  TATU_FN static void accumulate(V& total, V& /*carry*/, V folded) { total = merge(total, folded); }
  TATU_FN static V finish(const V* totals, V /*divisor*/) { return totals[0]; }
};

template <int term_count, class T>
struct Sums {
  using V = Vector<T>;
  static constexpr int terms = term_count;
  static constexpr bool has_carry = true;
  static constexpr T neutral = 0;

  TATU_FN static V fold(V folded, V x, int term) { return fold_sum(folded, x, terms, term); }
  TATU_FN static V merge(V a, V b) { return a + b; }
  TATU_FN static void accumulate(V& total, V& carry, V folded) { accumulate_sum(&total, &carry, folded); }
  TATU_FN static V finish(const V* totals, V divisor) { return finish_sum(totals, terms, divisor); }
};

template <class R>
struct Reducing {
  using V = typename R::V;
  using T = LaneOf<V>;
  static constexpr std::size_t lanes = lanes_of<V>;
  static constexpr std::size_t chains = 4;
  static constexpr std::size_t batch = 8 * chains * lanes;  // Values that are folded plainly.
  static constexpr V neutral = R::neutral - V{};
  enum Plane : std::uint8_t { total, carry };

  TATU_FN static V repeated(Bits bits) {
    T value;
    __builtin_memcpy(&value, &bits, sizeof(T));
    return broadcast<V>(value);
  }
  TATU_FN static std::byte* plane(const Totals& totals, int term, Plane which) {
    return totals.planes + static_cast<std::size_t>(2 * term + which) * totals.plane_bytes;
  }
  /// The last `count` values, with lanes beyond them that change nothing.
  TATU_FN static V load_rest(const void* values, std::size_t vector, std::size_t count) {
    return load_partly(values, vector, count * sizeof(T), neutral);
  }
  TATU_FN static void accumulate(const Totals& totals, int term, V folded) {
    V sum = load<V>(plane(totals, term, total), 0);
    V error = load<V>(plane(totals, term, carry), 0);
    R::accumulate(sum, error, folded);
    store(plane(totals, term, total), 0, sum);
    store(plane(totals, term, carry), 0, error);
  }

  static void start(const Totals& totals) {
    for (int term = 0; term < R::terms; ++term) {
      for (const Plane which : {total, carry}) store(plane(totals, term, which), 0, neutral);
    }
  }

  /// Of up to a batch.
  TATU_FN static V fold_all(const T* values, std::size_t count, int term) {
    const std::size_t whole = count / lanes;
    V folded[chains] = {neutral, neutral, neutral, neutral};
    std::size_t i = 0;
    for (; i + chains <= whole; i += chains) {
      TATU_UNROLL
      for (std::size_t k = 0; k < chains; ++k) folded[k] = R::fold(folded[k], load<V>(values, i + k), term);
    }
    TATU_UNROLL
    for (std::size_t k = 0; k + 1 < chains; ++k) {
      if (i + k < whole) folded[0] = R::fold(folded[0], load<V>(values, i + k), term);
    }
    if (count % lanes != 0) folded[1] = R::fold(folded[1], load_rest(values, whole, count % lanes), term);
    return R::merge(R::merge(folded[0], folded[1]), R::merge(folded[2], folded[3]));
  }

  [[gnu::noinline]] static void along(const Totals& totals, const void* values, std::size_t count) {
    for (std::size_t first = 0; first < count; first += batch) {
      const T* const from = static_cast<const T*>(values) + first;
      TATU_UNROLL
      for (int term = 0; term < R::terms; ++term)
        accumulate(totals, term, fold_all(from, count - first < batch ? count - first : batch, term));
    }
  }

  static void segments(void* results, const void* values, std::size_t length, std::size_t count,
                       Bits divisor) {
    const T* from = static_cast<const T*>(values);
    if (length > batch) {
      V planes[2 * R::terms];
      const Totals totals{reinterpret_cast<std::byte*>(planes), sizeof(V), divisor};
      for (std::size_t k = 0; k < count; ++k) {
        start(totals);
        along(totals, from + k * length, length);
        finish_along(static_cast<T*>(results) + k, totals);
      }
      return;
    }
    // A vector of results is finished at a time, since that may take a division or roots.
    const auto lane = lane_numbers<decltype(V{} < V{})>();
    for (std::size_t i = 0; i * lanes < count; ++i) {
      const std::size_t width = count - i * lanes < lanes ? count - i * lanes : lanes;
      V sums[R::terms] = {};
      auto place = lane;
      for (std::size_t k = 0; k < width; ++k, from += length, place -= 1) {
        // Short runs take so many instructions that the processor would not look far enough ahead.
        __builtin_prefetch(reinterpret_cast<const char*>(from) + 4096);
        TATU_UNROLL
        for (int term = 0; term < R::terms; ++term) {
          const V folded = length < lanes ? R::fold(neutral, load_rest(from, 0, length), term)
                                          : fold_all(from, length, term);
          sums[term] = place == 0 ? merge_lanes<lanes / 2>(folded) : sums[term];
        }
      }
      store_within(results, count * sizeof(T), i, R::finish(sums, repeated(divisor)));
    }
  }

  static void finish_along(void* result, const Totals& totals) {
    V merged[R::terms];
    for (int term = 0; term < R::terms; ++term)
      merged[term] = merge_lanes<lanes / 2>(load<V>(plane(totals, term, total), 0));
    store<T>(result, 0, R::finish(merged, repeated(totals.divisor))[0]);
  }

  template <std::size_t distance>
  TATU_FN static V merge_lanes(V v) {
    if constexpr (distance == 0) {
      return v;
    } else {
      constexpr auto partner = [](std::size_t i) { return i ^ distance; };
      return merge_lanes<distance / 2>(
          R::merge(v, shuffle<partner>(v, v, std::make_index_sequence<lanes>())));
    }
  }

  static void across(const Totals& shared, const Rounds& given, std::size_t count) {
    const Totals totals = shared;  // Copies, which the stores cannot alias.
    const Rounds rounds = given;
    const auto take = [&](std::size_t vector, const auto& get, const auto& put)
        __attribute__((always_inline)) {
      V sums[R::terms];
      TATU_UNROLL
      for (int term = 0; term < R::terms; ++term) {
        V folded = neutral;
        TATU_UNROLL
        for (std::size_t k = 0; k < Rounds::most; ++k) {
          if (k >= rounds.count) break;
          folded = R::fold(folded, get(rounds.values[k]), term);
        }
        sums[term] = rounds.done == 0 ? neutral : load<V>(plane(totals, term, total), vector);
        V error = rounds.done == 0 ? neutral : load<V>(plane(totals, term, carry), vector);
        R::accumulate(sums[term], error, folded);
        if (rounds.results != nullptr) continue;
        store(plane(totals, term, total), vector, sums[term]);
        if (R::has_carry) store(plane(totals, term, carry), vector, error);
      }
      if (rounds.results != nullptr) put(R::finish(sums, repeated(totals.divisor)));
    };
    const std::size_t whole = count / lanes;
    for (std::size_t i = 0; i < whole; ++i) {
      take(
          i, [&](const void* from) { return load<V>(from, i); },
          [&](V sum) { store(rounds.results, i, sum); });
    }
    if (const std::size_t rest = count % lanes; rest != 0) {
      take(
          whole, [&](const void* from) { return load_rest(from, whole, rest); },
          [&](V sum) { store_partly(rounds.results, whole, rest * sizeof(T), sum); });
    }
  }

  static constexpr ReduceSteps steps = {start, along, finish_along, segments, across};
};

/// The first place of an extreme. Each lane keeps its best as its total, and that one's place as its carry.
template <class Functor, class T>
struct Locating {
  using Values = Reducing<Repeated<Functor, T>>;
  using V = Vector<T>;
  using Place = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  using Places = Vector<Place>;
  static constexpr std::size_t lanes = Values::lanes;

  struct Lanes {
    V best = Values::neutral;
    Places place = {};

    TATU_FN static Lanes at(const Totals& totals, std::size_t vector) {
      return {load<V>(Values::plane(totals, 0, Values::total), vector),
              load<Places>(Values::plane(totals, 0, Values::carry), vector)};
    }
    TATU_FN void put(const Totals& totals, std::size_t vector) const {
      store(Values::plane(totals, 0, Values::total), vector, best);
      store(Values::plane(totals, 0, Values::carry), vector, place);
    }
    TATU_FN void take(V x, Places here) {
      const V before = best;
      best = Repeated<Functor, T>::fold(best, x, 0);
      place = best != before ? here : place;
    }
    TATU_FN void take_run(const void* values, std::size_t count, std::uint64_t first) {
      Places here = lane_numbers<Places>() + static_cast<Place>(first);
      for (std::size_t i = 0; i < count / lanes; ++i, here += lanes) take(load<V>(values, i), here);
      if (count % lanes != 0) take(Values::load_rest(values, count / lanes, count % lanes), here);
    }
    [[nodiscard]] TATU_FN Place first_of_all() const {
      const Places candidates = best == Values::template merge_lanes<lanes / 2>(best) ? place : ~Places{};
      return Reducing<Repeated<min_functor, Place>>::template merge_lanes<lanes / 2>(candidates)[0];
    }
  };

  static void start(const Totals& totals) { Lanes{}.put(totals, 0); }

  static void along(const Totals& totals, const void* values, std::size_t count) {
    Lanes state = Lanes::at(totals, 0);
    state.take_run(values, count, totals.place);
    state.put(totals, 0);
  }

  static void finish_along(void* result, const Totals& totals) {
    store<Place>(result, 0, Lanes::at(totals, 0).first_of_all());
  }

  static void segments(void* results, const void* values, std::size_t length, std::size_t count,
                       Bits /*divisor*/) {
    const T* from = static_cast<const T*>(values);
    for (std::size_t k = 0; k < count; ++k, from += length) {
      Lanes state;
      state.take_run(from, length, 0);
      store<Place>(results, k, state.first_of_all());
    }
  }

  static void across(const Totals& shared, const Rounds& given, std::size_t count) {
    const Totals totals = shared;  // Copies, which the stores cannot alias.
    const Rounds rounds = given;
    for (std::size_t i = 0; i * lanes < count; ++i) {
      Lanes state = rounds.done == 0 ? Lanes{} : Lanes::at(totals, i);
      const bool is_whole = (i + 1) * lanes <= count;
      for (std::size_t k = 0; k < rounds.count; ++k) {
        const void* const values = rounds.values[k];
        state.take(is_whole ? load<V>(values, i) : Values::load_rest(values, i, count % lanes),
                   broadcast<Places>(static_cast<Place>(rounds.done + k)));
      }
      rounds.results != nullptr ? store_within(rounds.results, count * sizeof(T), i, state.place)
                                : state.put(totals, i);
    }
  }

  static constexpr ReduceSteps steps = {start, along, finish_along, segments, across};
};

template <Reducer reducer, class T>
consteval ReduceSteps reducer_steps() {
  if constexpr (gives_places(reducer) && sizeof(T) < 4) {
    return {};
  } else if constexpr (gives_places(reducer)) {
    return Locating<std::conditional_t<reducer == Reducer::place_of_min, min_functor, max_functor>, T>::steps;
  } else if constexpr (reducer == Reducer::min) {
    return Reducing<Repeated<min_functor, T>>::steps;
  } else if constexpr (reducer == Reducer::max) {
    return Reducing<Repeated<max_functor, T>>::steps;
  } else if constexpr (reducer == Reducer::product) {
    return Reducing<Repeated<multiply_functor, Working<multiply_functor, T>>>::steps;
  } else if constexpr (std::is_integral_v<T>) {
    return Reducing<Repeated<add_functor, Working<add_functor, T>>>::steps;  // Integers have only the sum.
  } else {
    return Reducing<Sums<static_cast<int>(reducer) + 1, T>>::steps;
  }
}

#define TATU_REDUCERS(name) TATU_FOR_TYPES(reducer_steps, Reducer::name)
constexpr ReduceSteps reducers[][plain_types] = {
    TATU_REDUCERS(sum) TATU_REDUCERS(mean) TATU_REDUCERS(norm) TATU_REDUCERS(product) TATU_REDUCERS(min)
        TATU_REDUCERS(max) TATU_REDUCERS(place_of_min) TATU_REDUCERS(place_of_max)};
