target_sources(tatu PRIVATE
  find.cpp
  histograms.cpp
  quantiles.cpp
  scans.cpp
  sets.cpp
  sort.cpp
  subscripts.cpp)
