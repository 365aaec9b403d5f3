#pragma once

#include "tatu/vectors.hpp"

namespace tatu {

using mat = Mat<double>;
using vec = Col<double>;
using colvec = Col<double>;
using rowvec = Row<double>;

using dmat = Mat<double>;
using dvec = Col<double>;
using dcolvec = Col<double>;
using drowvec = Row<double>;

using fmat = Mat<float>;
using fvec = Col<float>;
using fcolvec = Col<float>;
using frowvec = Row<float>;

using umat = Mat<uword>;
using uvec = Col<uword>;
using ucolvec = Col<uword>;
using urowvec = Row<uword>;

using imat = Mat<sword>;
using ivec = Col<sword>;
using icolvec = Col<sword>;
using irowvec = Row<sword>;

using uchar_mat = Mat<unsigned char>;
using uchar_vec = Col<unsigned char>;
using uchar_colvec = Col<unsigned char>;
using uchar_rowvec = Row<unsigned char>;

using u32_mat = Mat<u32>;
using u32_vec = Col<u32>;
using u32_colvec = Col<u32>;
using u32_rowvec = Row<u32>;

using s32_mat = Mat<s32>;
using s32_vec = Col<s32>;
using s32_colvec = Col<s32>;
using s32_rowvec = Row<s32>;

}  // namespace tatu
