"""Classes: reading lists, building sets, reports. Internal."""
