// Read before each stage of a kernel that has several, so that each has its own settings and functions.

#undef TATU_RANK
#undef TATU_GROUP
#undef TATU_STEP
#undef TATU_BATCH
#undef TATU_FOLLOWS_LINES
#undef TATU_PARAMETERS
#undef TATU_ARGUMENTS
#undef TATU_TERMS
#undef TATU_START
#undef TATU_SUM_BITS
#undef TATU_DIVISOR
#undef TATU_PLACE
#undef TATU_AS_VALUE
#undef tatu_join
#undef tatu_fold
#undef tatu_accumulate
#undef tatu_finish

#define tatu_point TATU_PASTE(tatu_point, TATU_STAGE)
#define tatu_divide TATU_PASTE(tatu_divide, TATU_STAGE)
#define tatu_place_group TATU_PASTE(tatu_place_group, TATU_STAGE)
#define tatu_index_of TATU_PASTE(tatu_index_of, TATU_STAGE)
#define tatu_first_of TATU_PASTE(tatu_first_of, TATU_STAGE)
#define tatu_arguments TATU_PASTE(tatu_arguments, TATU_STAGE)
#define tatu_value TATU_PASTE(tatu_value, TATU_STAGE)
#define tatu_value_chunk TATU_PASTE(tatu_value_chunk, TATU_STAGE)
#define tatu_combine TATU_PASTE(tatu_combine, TATU_STAGE)
#define tatu_totals TATU_PASTE(tatu_totals, TATU_STAGE)
#define tatu_start TATU_PASTE(tatu_start, TATU_STAGE)
#define tatu_merge TATU_PASTE(tatu_merge, TATU_STAGE)
#define tatu_take TATU_PASTE(tatu_take, TATU_STAGE)
#define tatu_evaluate TATU_PASTE(tatu_evaluate, TATU_STAGE)
#define tatu_run TATU_PASTE(tatu_run, TATU_STAGE)
