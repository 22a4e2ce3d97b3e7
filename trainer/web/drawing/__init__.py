"""Boards, the table and other parts, laid out for their templates."""
