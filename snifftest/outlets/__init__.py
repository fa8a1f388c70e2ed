"""Who published it: an address in, the outlet's standing out."""

from snifftest.outlets.lookup import Outlets
from snifftest.outlets.store import stored_outlets

__all__ = ["Outlets", "stored_outlets"]
