"""Reading the files that admins bring: bytes in, checked values out, no I/O."""
