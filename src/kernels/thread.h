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

#define TATU_UNROLL _Pragma("unroll")
#define TATU_FOR(i, count) TATU_UNROLL for (int i = 0; i < (count); ++i)

// A group's elements, which also travel as chunks of up to 16 bytes.
#define TATU_GROUP_OF(type, chunk_type)                           \
  union {                                                         \
    type at[TATU_GROUP];                                          \
    chunk_type chunk[sizeof(type) * TATU_GROUP / sizeof(chunk_type)]; \
  }

#define TATU_CHUNKS(values) ((int)(sizeof(values.chunk) / sizeof(values.chunk[0])))

// For use in tatu_evaluate. The buffer may end inside the last group.
#define TATU_LOAD(values, chunk_type, buffer)                                                \
  if (group < scalars.count / TATU_GROUP) {                                                                       \
    TATU_FOR(c, TATU_CHUNKS(values)) values.chunk[c] = ((TATU_GLOBAL const chunk_type*)(buffer + first))[c]; \
  } else {                                                                                                 \
    TATU_FOR(i, TATU_GROUP) values.at[i] = first + i < scalars.count ? buffer[first + i] : 0;                      \
  }

#define TATU_STORE(values, chunk_type, buffer)                                           \
  if (group < scalars.count / TATU_GROUP) {                                                                   \
    TATU_FOR(c, TATU_CHUNKS(values))((TATU_GLOBAL chunk_type*)(buffer + first))[c] = values.chunk[c];  \
  } else {                                                                                             \
    TATU_FOR(i, TATU_GROUP) if (first + i < scalars.count) buffer[first + i] = values.at[i];                   \
  }
