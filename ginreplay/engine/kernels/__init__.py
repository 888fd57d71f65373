"""The compiled code. Cards are bits of an int64 (see `Card.bit`), and a net is one flat array (see `net`)."""
