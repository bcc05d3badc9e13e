"""Pure streaming readers and writers over plain records."""
