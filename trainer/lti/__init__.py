"""LTI 1.3, as a tool speaks it: checking a launch, and calling a platform's services.

joserfc and httpx are imported where they are used, so that a school with no platform never loads them.
"""
