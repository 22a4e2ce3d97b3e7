"""Learning platforms, through LTI 1.3."""
