target_sources(tatu PRIVATE
  covariance.cpp
  kmeans.cpp
  moments.cpp
  running.cpp
  subsets.cpp)
