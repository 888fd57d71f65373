"""The compiled code. Cards are bits of an int64 (see `Card.bit`), and a net is one flat array (see `net`)."""

import os

# On Windows, numba colours its messages by swapping sys.stdout. A thread that compiles could so misdirect a review.
os.environ["NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING"] = "1"
