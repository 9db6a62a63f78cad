"""Hand freed memory back to the system."""

import pyarrow as pa


def release_unused() -> None:
    """Call this between two stages of a large job, or the first one's peak stays resident."""
    pa.default_memory_pool().release_unused()
    pa.system_memory_pool().release_unused()  # This is the allocator of numpy and numba too.
