"""What pages and exports ask of a run, always through a RunView."""
