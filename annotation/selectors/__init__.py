"""Every read that is more than a look-up."""
