"""Migrations and queries: the only place with SQL. Internal."""
