// What generated kernels share. A thread has one lane, and computes TATU_GROUP neighbouring elements at a
// time.

typedef tatu_u32 tatu_uint;
typedef tatu_u64 tatu_size;
typedef tatu_u32 tatu_philox_word;
typedef tatu_u64 tatu_philox_product;

#define TATU_BROADCAST(type, x) ((type)(x))
#define TATU_CONVERT(type, x) ((type)(x))
#define tatu_high_half(x) ((tatu_u32)((x) >> 32))
#define tatu_low_half(x) ((tatu_u32)(x))

// Neither may be NaN, which the built-in for doubles spends time on.
#define tatu_fmin32 fmin
#define tatu_fmin64(a, b) ((a) < (b) ? (a) : (b))

// The high half of a product.
#define tatu_multiply_full32(a, b, low) \
  (*(low) = tatu_low_half(tatu_multiply_wide(a, b)), tatu_high_half(tatu_multiply_wide(a, b)))
#define tatu_multiply_full64(a, b, low) (*(low) = (a) * (b), tatu_multiply_high(a, b))

#define TATU_UNROLL _Pragma("unroll")
#define TATU_NO_UNROLL _Pragma("unroll 1")
#define TATU_FOR(i, count) \
  TATU_UNROLL              \
  for (int i = 0; i < (count); ++i)

// A group's elements, which also travel as chunks of up to 16 bytes.
#define TATU_GROUP_OF(type, chunk_type)                               \
  union {                                                             \
    type at[TATU_GROUP];                                              \
    chunk_type chunk[sizeof(type) * TATU_GROUP / sizeof(chunk_type)]; \
  }

#define TATU_CHUNKS(values) ((int)(sizeof(values.chunk) / sizeof(values.chunk[0])))

// The rest is for use in tatu_evaluate. The buffer ends inside the group unless `is_whole`.
#define TATU_CHUNK_AT(values, chunk_type, buffer) \
  ((TATU_GLOBAL chunk_type*)buffer + (tatu_size)group * TATU_CHUNKS(values))

#define TATU_LOAD(values, chunk_type, buffer)                                                              \
  if (is_whole) {                                                                                          \
    TATU_FOR(c, TATU_CHUNKS(values)) values.chunk[c] = TATU_CHUNK_AT(values, const chunk_type, buffer)[c]; \
  } else {                                                                                                 \
    TATU_FOR(i, TATU_GROUP) values.at[i] = first + i < scalars.count ? buffer[first + i] : 0;              \
  }

#define TATU_STORE(values, chunk_type, buffer)                                                       \
  if (TATU_CHUNKS(values) > 1 && TATU_CAN_INTERLEAVE && is_whole &&                                  \
      (group | 31) < scalars.count / TATU_GROUP) {                                                   \
    tatu_store_interleaved((TATU_GLOBAL uint4*)TATU_CHUNK_AT(values, chunk_type, buffer),            \
                           (const uint4*)values.chunk, TATU_CHUNKS(values), group % 32);             \
  } else if (is_whole) {                                                                             \
    TATU_FOR(c, TATU_CHUNKS(values)) TATU_CHUNK_AT(values, chunk_type, buffer)[c] = values.chunk[c]; \
  } else {                                                                                           \
    TATU_FOR(i, TATU_GROUP) if (first + i < scalars.count) buffer[first + i] = values.at[i];         \
  }
