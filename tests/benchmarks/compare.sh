#!/usr/bin/env bash
# The comparison's results, checks and report, at the least size. Usage: compare.sh PROGRAM_DIR
source "$(dirname "$0")/../scripts/common.sh"
script=$(cd "$(dirname "$0")/../../benchmarks/compare" && pwd)/compare.py
programs=$1
for python in python3 /usr/bin/python3 ""; do
  [[ $python ]] || { echo "skipped: there is no NumPy" && exit 77; }
  "$python" -c 'import numpy' 2>/dev/null && break
done
compare() { "$python" -B "$script" --programs "$programs" --device cpu --seconds 0 "$@"; }
expect_line() { grep -qE -- "$1" "$2" || fail "$2 has no line like '$1'"; }
cd "$scratch"

compare --libraries cpu,numpy --sizes tiny --output all
expect_equal "$(head -n 1 all/times.csv)" 'task, device, backend, element type, rows, cols, trial number, time'
expect_line '^"reductions/sum\(A,0\)", cpu, numpy, double, 4, 4, 0, 0\.[0-9]{9}$' all/times.csv
expect_line '^programs/kmeans, [a-z0-9-]+, cpu, float, 1000, 1, cold call, ' all/facts.csv
device=$(grep -m 1 '^library, .*, cpu, , ' all/facts.csv | cut -d, -f2)
expect_line "^startup/warm cache,$device, cpu, " all/times.csv
expect_line '^2[0-9]{2} cases were compared, and 0 differ' all/report.txt

# A later run of tatu alone stands beside the earlier peers.
compare --libraries cpu --sizes tiny --families matvec --operations '^A\*x' --types float --output one --beside all
expect_equal "$(tail -n +2 one/times.csv | cut -d, -f1 | sort -u)" 'matvec/A*x'
expect_line '^matvec/A\*x float 4x4( +[0-9.]+){3}$' one/report.txt

# The copy moves 2 GB/s. So 4 kB need 2 µs, a quarter of tatu's time, and the peer takes three times that.
mkdir known
cat >known/facts.csv <<END
$(head -n 1 all/facts.csv)
library, x, cpu, , 0, 0, kind, cpu
library, x, numpy, , 0, 0, kind, cpu
library, , jax, , 0, 0, absent, no such module
limits/copy, x, cpu, float, 9, 9, cost, 2000 0
matvec/A*x, x, cpu, float, 9, 9, cost, 4000 0
matvec/A*x, x, cpu, float, 9, 9, digest, 2 1.5 0.5 1 2
matvec/A*x, x, numpy, float, 9, 9, digest, 2 1.5 0.5 1 2.0001
END
cat >known/times.csv <<END
$(head -n 1 all/times.csv)
limits/copy, x, cpu, float, 9, 9, 0, 0.000001
matvec/A*x, x, cpu, float, 9, 9, 0, 0.000008
matvec/A*x, x, numpy, float, 9, 9, 0, 0.000024
END
printf 'matvec/A*x, x, nu' >>known/times.csv # As a run that was killed may leave it.
compare --report known
expect_line '^matvec/A\*x float 9x9 +8.000 +3.00 +25% copy +24.0$' known/report.txt
expect_line '^jax is absent: no such module' known/report.txt
for wrong in '2 1.5 0.5 1 2.001' '2 1.5 0.5 nan 2' '3 1.5 0.5 1 2'; do
  sed -i "/numpy.*digest/s/digest, .*/digest, $wrong/" known/facts.csv
  expect_error 'MISMATCH matvec/A*x float 9x9: numpy' compare --report known
done

expect_error 'is not one of' compare --families nothing
expect_error 'File exists' compare --libraries cpu --output all
expect_error 'No such file' compare --report nowhere
expect_error 'kmeans() failed' compare --libraries cpu --families clustering --sizes 2x3 --output few
