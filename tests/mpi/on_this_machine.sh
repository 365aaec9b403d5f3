#!/usr/bin/env bash
# Runs an mpirun command over shared memory alone, with more ranks than cores if need be, and in a container
# whose only user is root. Usage: on_this_machine.sh mpirun -n RANKS PROGRAM...

export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_pml=ob1 OMPI_MCA_btl_vader_single_copy_mechanism=none
# That leaves smcuda, which a CUDA-aware build needs for device pointers.
export OMPI_MCA_btl=${OMPI_MCA_btl:-^tcp,openib,ofi,uct,usnic,portals4,ugni}
export OMPI_MCA_mpi_yield_when_idle=1
# Open MPI 4, and then 5.
export OMPI_MCA_oob_tcp_if_include=lo
export OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe PRTE_MCA_hwloc_default_binding_policy=none
exec "$@"
