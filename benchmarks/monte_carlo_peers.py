"""Times the Monte Carlo call of expressions.cpp in PyTorch, JAX and CuPy, each with its result on the host."""

import os
import statistics
import time
from collections.abc import Callable
from typing import Any

PATHS = 25_000_000


def microseconds(price: Callable[[], float]) -> float:
    for _ in range(20):
        assert abs(price() - 10.986) < 0.05
    times = []
    for _ in range(101):
        start = time.perf_counter()
        price()
        times.append(time.perf_counter() - start)
    return 1e6 * statistics.median(times)


def with_torch() -> Callable[[], float]:
    import torch

    def payoff() -> Any:
        normals = torch.randn(PATHS, device="cuda")
        return (100 * torch.exp(0.03 + 0.2 * normals) - 100).clamp(min=0).mean()

    compiled = torch.compile(payoff)
    return lambda: float(compiled())


def with_jax() -> Callable[[], float]:
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    import jax

    def payoff(key: Any) -> Any:
        normals = jax.random.normal(key, (PATHS,))
        return (100 * jax.numpy.exp(0.03 + 0.2 * normals) - 100).clip(min=0).mean()

    compiled = jax.jit(payoff)
    key = jax.random.key(0)
    return lambda: float(compiled(key))


def with_cupy() -> Callable[[], float]:
    import cupy

    payoff = "fmaxf(100 * expf(0.03f + 0.2f * z) - 100, 0)"
    fused = cupy.ElementwiseKernel("float32 z", "float32 y", f"y = {payoff}")
    return lambda: float(fused(cupy.random.standard_normal(PATHS, dtype="float32")).mean())


if __name__ == "__main__":
    for name, make in (("torch.compile", with_torch), ("JAX", with_jax), ("CuPy", with_cupy)):
        print(f"{name}: {microseconds(make()):.1f} us")
