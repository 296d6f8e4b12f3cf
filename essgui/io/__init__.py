"""Files in and out: readers, writers, the catalogue and the disk cache."""
