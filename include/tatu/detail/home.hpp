// The namespace in which matrices, cubes and views are defined. It is another library's if one of the folders
// in compat/ is on the include path, so that a program's `namespace arma { template <class> class Mat; }`
// declares our class, whichever header comes first. libtatu itself never names these classes.

#pragma once

#include "tatu/size.hpp"

#if __has_include(<tatu_as_armadillo.hpp>)
#define TATU_HOME arma
#elif __has_include(<tatu_as_bandicoot.hpp>)
#define TATU_HOME coot
// Bandicoot takes a bare pointer for CUDA memory, so those constructors are refused.
#define TATU_REFUSES_BARE_POINTERS
#endif

#ifdef TATU_HOME
#define TATU_AT_HOME(Name) \
  namespace TATU_HOME {    \
  template <class T>       \
  class Name;              \
  }                        \
  namespace tatu {         \
  using TATU_HOME::Name;   \
  }

namespace tatu::fill {}
namespace TATU_HOME {
using namespace tatu;
// The classes use these, and a program's global names must not compete with them.
namespace detail = tatu::detail;
namespace fill = tatu::fill;
using tatu::SizeCube, tatu::SizeMat, tatu::span, tatu::uword;
}  // namespace TATU_HOME
#else
#define TATU_HOME tatu
#define TATU_AT_HOME(Name) \
  namespace tatu {         \
  template <class T>       \
  class Name;              \
  }
#endif

TATU_AT_HOME(Mat)
TATU_AT_HOME(Col)
TATU_AT_HOME(Row)
TATU_AT_HOME(Cube)
TATU_AT_HOME(subview)
TATU_AT_HOME(subview_col)
TATU_AT_HOME(subview_row)
TATU_AT_HOME(diagview)
TATU_AT_HOME(subview_cube)
#undef TATU_AT_HOME
