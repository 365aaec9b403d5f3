// The element-wise functions and casts, for every type. Part of steps.cpp.

template <class Mask>
TATU_FN Mask flag_of(Mask mask) {
  return mask & 1;
}

// The lanes of a flag, whatever type it was loaded as.
template <class V>
TATU_FN auto is_set(V flag) {
  using Mask = decltype(flag < V{});
  return reinterpret<Mask>(flag) != 0;
}

#define TATU_FLAG flag_of
#define TATU_IS_SET is_set

enum class Types : std::uint8_t { all, wrapping, reals };

#define TATU_FUNCTOR(name, count, which, expression)                                           \
  struct name##_functor {                                                                      \
    static constexpr int operands = count;                                                     \
    static constexpr Types types = Types::which;                                               \
    template <class V>                                                                         \
    TATU_FN static auto of([[maybe_unused]] V a, [[maybe_unused]] V b, [[maybe_unused]] V c) { \
      return expression;                                                                       \
    }                                                                                          \
  };
#define TATU_FUNCTOR_OF_ONE(name, accuracy) \
  TATU_FUNCTOR(name, 1, reals, completed<Function::name>(sleef_##name(a), a))
#define TATU_FUNCTOR_OF_TWO(name, accuracy) TATU_FUNCTOR(name, 2, reals, sleef_##name(a, b))
TATU_ARITHMETIC(TATU_FUNCTOR)
TATU_MATH_FUNCTIONS(TATU_FUNCTOR_OF_ONE)
TATU_MATH_FUNCTIONS_OF_TWO(TATU_FUNCTOR_OF_TWO)

template <class Functor, class T>
void apply(void* result, const void* a, const void* b, const void* c, std::size_t count) {
  using V = Vector<T>;
  const auto compute = [&](const auto& get) __attribute__((always_inline)) {
    return Functor::of(get(a), Functor::operands > 1 ? get(b) : V{}, Functor::operands > 2 ? get(c) : V{});
  };
  const std::size_t whole = count / lanes_of<V>;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < whole; ++i)
    store(result, i, compute([&](const void* from) { return load<V>(from, i); }));
  const std::size_t rest = count % lanes_of<V> * sizeof(T);
  if (rest == 0) return;
  // Ones are safe to divide by, and quick for every function.
  store_partly(result, whole, rest,
               compute([&](const void* from) { return load_partly(from, whole, rest, V{} + 1); }));
}

/// The type in which a functor works on `T`.
template <class Functor, class T>
using Working = typename std::conditional_t<Functor::types == Types::wrapping && std::is_integral_v<T>,
                                            std::make_unsigned<T>, std::type_identity<T>>::type;

template <class Functor, class T>
consteval Apply* routine() {
  if constexpr (Functor::types == Types::reals && std::is_integral_v<T>) {
    return nullptr;
  } else {
    return apply<Functor, Working<Functor, T>>;
  }
}

// In the order of ElementType.
#define TATU_FOR_TYPES(entry, first)                                                            \
  {entry<first, std::uint8_t>(),  entry<first, std::int8_t>(),   entry<first, std::uint16_t>(), \
   entry<first, std::int16_t>(),  entry<first, std::uint32_t>(), entry<first, std::int32_t>(),  \
   entry<first, std::uint64_t>(), entry<first, std::int64_t>(),  entry<first, float>(),         \
   entry<first, double>()},
#define TATU_ROUTINES(name, ...) TATU_FOR_TYPES(routine, name##_functor)

constexpr Apply* functions[][plain_types] = {TATU_ARITHMETIC(TATU_ROUTINES) TATU_MATH_FUNCTIONS(TATU_ROUTINES)
                                                 TATU_MATH_FUNCTIONS_OF_TWO(TATU_ROUTINES)};

template <class To, class From>
void cast(void* result, const void* a, const void* /*b*/, const void* /*c*/, std::size_t count) {
  To* results = static_cast<To*>(result);
  const From* operands = static_cast<const From*>(a);
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i)
    results[i] = static_cast<To>(operands[i]);  // NOLINT(bugprone-signed-char-misuse)
}

template <class To, class From>
consteval Apply* cast_routine() {
  if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
    return cast<std::make_unsigned_t<To>, From>;
  } else if constexpr (std::is_floating_point_v<To>) {
    return cast<To, From>;
  } else {
    return nullptr;
  }
}

#define TATU_CASTS(To) TATU_FOR_TYPES(cast_routine, To)
constexpr Apply* casts[][plain_types] = {TATU_CASTS(u8) TATU_CASTS(s8) TATU_CASTS(u16) TATU_CASTS(s16)
                                             TATU_CASTS(u32) TATU_CASTS(s32) TATU_CASTS(u64) TATU_CASTS(s64)
                                                 TATU_CASTS(float) TATU_CASTS(double)};
