#!/usr/bin/env bash
# Runs a command, unless Open MPI lacks CUDA support or has it switched off. Usage: if_cuda_aware.sh COMMAND...

if ! ompi_info --parsable --all | grep -q ':opal_cuda_support:value:true'; then
  echo "skipped: this MPI is not CUDA-aware"
  exit 77
fi
exec "$@"
